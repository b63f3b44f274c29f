//! An outside engine that listens for DXP. Crownhead is the initiator.

use std::time::Duration;

use crownhead_protocols::dxp::{Claim, DxpError, GameRequest, Peer, Reply, reached_move_limit};
use crownhead_rules::{Game, History, Outcome, Side};
use crownhead_search::TimeControl;

use super::NoMove;
use crate::Arbiter;

/// How long to wait for an answer that needs no search, such as accepting a game.
const ANSWER_TIMEOUT: Duration = Duration::from_secs(30);

/// The connection to a DXP engine. It is kept from match to match, because engines accept one
/// connection and exit when it closes.
pub(crate) struct DxpEngine {
    address: String,
    control: TimeControl,
    peer: Option<Peer>,
    playing: Option<CurrentGame>,
    /// What made the last connection end.
    fault: Option<String>,
    /// Why no further game can begin.
    disconnection: Option<String>,
}

#[derive(Clone, Copy)]
struct CurrentGame {
    side: Side,
    opening_plies: usize,
}

impl DxpEngine {
    pub fn new(address: String, control: TimeControl) -> DxpEngine {
        DxpEngine { address, control, peer: None, playing: None, fault: None, disconnection: None }
    }

    pub fn disconnection(&self) -> Option<&str> {
        self.disconnection.as_deref()
    }

    pub fn connect(&mut self) -> Result<&mut Peer, DxpError> {
        let peer = self.peer.take().filter(|peer| !peer.wants_no_more() && self.playing.is_none());
        self.playing = None;
        Ok(self.peer.insert(peer.map_or_else(|| Peer::connect(&self.address), Ok)?))
    }

    /// Asks the engine to play `side` from the opening's last position, and returns whether it
    /// will.
    pub fn begin<G: Game>(&mut self, game: &G, opening: &History<G>, side: Side) -> bool {
        let terms =
            GameRequest { start: *opening.position(), side: !side, clock: Some(self.control) };
        let begun = self.connect().and_then(|peer| peer.request(game, &terms, ANSWER_TIMEOUT));
        self.disconnection = begun.err().map(|error| match self.fault.take() {
            Some(fault) => format!("{fault}, and now {error}"),
            None => error.to_string(),
        });
        self.fault = None;
        match self.disconnection {
            Some(_) => self.peer = None,
            None => self.playing = Some(CurrentGame { side, opening_plies: opening.moves().len() }),
        }
        self.disconnection.is_none()
    }

    pub fn choose<G: Game>(
        &mut self,
        game: &G,
        history: &History<G>,
        timeout: Duration,
        arbiter: &Arbiter<G>,
    ) -> Result<G::Move, NoMove> {
        let plies = history.moves().len() - self.playing.map_or(0, |playing| playing.opening_plies);
        let claim = match self.exchange(game, history, timeout) {
            Ok(Reply::Move(played)) => return Ok(played),
            Ok(Reply::End(claim)) => claim,
            Ok(Reply::TakeBack(_)) => {
                return Err(NoMove::Fault(self.hang_up("asked to take moves back".to_owned())));
            }
            Err(error) => return Err(NoMove::Fault(self.hang_up(error.to_string()))),
        };
        self.playing = None;
        Err(match (claim, reached_move_limit(self.control, plies)) {
            // An engine's claim of a win cannot be trusted, so no claim counts at the move limit.
            (_, Some(moves)) => NoMove::StopsAfter(moves, arbiter.judge(history)),
            (Claim::Loss, _) => NoMove::Resigns,
            _ => NoMove::Fault("ended a game that the rules had not".to_owned()),
        })
    }

    /// Tells the engine how the game has ended, unless the engine ended it.
    pub fn end<G: Game>(
        &mut self,
        game: &G,
        history: &History<G>,
        outcome: Option<Outcome>,
        timeout: Duration,
    ) {
        if let Err(error) = self.agree_on_end(game, history, outcome, timeout) {
            self.hang_up(error.to_string());
        }
        self.playing = None;
    }

    fn agree_on_end<G: Game>(
        &mut self,
        game: &G,
        history: &History<G>,
        outcome: Option<Outcome>,
        timeout: Duration,
    ) -> Result<(), DxpError> {
        let Some(CurrentGame { side, .. }) = self.playing else { return Ok(()) };
        // Only the side whose turn it is may end a game.
        let is_its_turn = game.to_move(history.position()) == side;
        if is_its_turn
            && history.outcome(game).is_some()
            && matches!(self.exchange(game, history, timeout)?, Reply::End(_))
        {
            return Ok(());
        }
        let peer = self.peer.as_mut().ok_or(DxpError::Disconnected)?;
        peer.end(Claim::from_outcome(outcome, !side), ANSWER_TIMEOUT)
    }

    /// Sends the opponent's last move, unless it was part of the opening, and waits for the reply.
    fn exchange<G: Game>(
        &mut self,
        game: &G,
        history: &History<G>,
        timeout: Duration,
    ) -> Result<Reply<G::Move>, DxpError> {
        let (Some(peer), Some(playing)) = (&mut self.peer, self.playing) else {
            return Err(DxpError::Disconnected);
        };
        if let Some(&played) = history.moves()[playing.opening_plies..].last() {
            let before = &history.positions()[history.moves().len() - 1];
            peer.send_move(game, before, played, Duration::ZERO)?;
        }
        peer.reply(game, history, timeout)
    }

    fn hang_up(&mut self, fault: String) -> String {
        self.peer = None;
        self.playing = None;
        self.fault.insert(fault).clone()
    }
}
