//! An outside engine that listens for DXP. Crownhead is the initiator.

use std::time::Duration;

use crownhead_protocols::dxp::{Claim, DxpError, GameRequest, Peer, Reply, reached_move_limit};
use crownhead_rules::{Game, History, Outcome, Side};
use crownhead_search::TimeControl;

use super::NoMove;
use crate::Arbiter;

/// For an answer that takes no thought.
const ANSWERING_TIME: Duration = Duration::from_secs(30);

/// Engines take one connection and end with it, so this lasts from match to match.
pub(crate) struct DxpEngine {
    address: String,
    control: TimeControl,
    peer: Option<Peer>,
    playing: Option<Playing>,
    /// What made the last connection end.
    fault: Option<String>,
    /// Why no further game can begin.
    absence: Option<String>,
}

#[derive(Clone, Copy)]
struct Playing {
    side: Side,
    opening_plies: usize,
}

impl DxpEngine {
    pub fn new(address: String, control: TimeControl) -> DxpEngine {
        DxpEngine { address, control, peer: None, playing: None, fault: None, absence: None }
    }

    pub fn absence(&self) -> Option<&str> {
        self.absence.as_deref()
    }

    pub fn connect(&mut self) -> Result<&mut Peer, DxpError> {
        let peer = self.peer.take().filter(|peer| !peer.wants_no_more() && self.playing.is_none());
        self.playing = None;
        Ok(self.peer.insert(peer.map_or_else(|| Peer::connect(&self.address), Ok)?))
    }

    /// Asks it to play `side` from the opening's last position, and says whether it will.
    pub fn begin<G: Game>(&mut self, game: &G, opening: &History<G>, side: Side) -> bool {
        let terms =
            GameRequest { start: *opening.position(), side: !side, clock: Some(self.control) };
        let begun = self.connect().and_then(|peer| peer.request(game, &terms, ANSWERING_TIME));
        self.absence = begun.err().map(|error| match self.fault.take() {
            Some(fault) => format!("{fault}, and now {error}"),
            None => error.to_string(),
        });
        self.fault = None;
        match self.absence {
            Some(_) => self.peer = None,
            None => self.playing = Some(Playing { side, opening_plies: opening.moves().len() }),
        }
        self.absence.is_none()
    }

    pub fn choose<G: Game>(
        &mut self,
        game: &G,
        history: &History<G>,
        patience: Duration,
        arbiter: &Arbiter<G>,
    ) -> Result<G::Move, NoMove> {
        let plies = history.moves().len() - self.playing.map_or(0, |playing| playing.opening_plies);
        let claim = match self.exchange(game, history, patience) {
            Ok(Reply::Move(played)) => return Ok(played),
            Ok(Reply::End(claim)) => claim,
            Ok(Reply::TakeBack(_)) => {
                return Err(NoMove::Fault(self.hang_up("asked to take moves back".to_owned())));
            }
            Err(error) => return Err(NoMove::Fault(self.hang_up(error.to_string()))),
        };
        self.playing = None;
        Err(match (claim, reached_move_limit(self.control, plies)) {
            // Its claim of a win cannot be trusted, so its claim of a loss must not count either.
            (_, Some(moves)) => NoMove::StopsAfter(moves, arbiter.judge(history)),
            (Claim::Loss, _) => NoMove::Resigns,
            _ => NoMove::Fault("ended a game that the rules had not".to_owned()),
        })
    }

    /// Tells it how the game has ended, unless it said so itself.
    pub fn end<G: Game>(
        &mut self,
        game: &G,
        history: &History<G>,
        outcome: Option<Outcome>,
        patience: Duration,
    ) {
        if let Err(error) = self.agree_on_end(game, history, outcome, patience) {
            self.hang_up(error.to_string());
        }
        self.playing = None;
    }

    fn agree_on_end<G: Game>(
        &mut self,
        game: &G,
        history: &History<G>,
        outcome: Option<Outcome>,
        patience: Duration,
    ) -> Result<(), DxpError> {
        let Some(Playing { side, .. }) = self.playing else { return Ok(()) };
        // Only the side whose turn it is may end a game.
        let is_its_turn = game.to_move(history.position()) == side;
        if is_its_turn
            && history.outcome(game).is_some()
            && matches!(self.exchange(game, history, patience)?, Reply::End(_))
        {
            return Ok(());
        }
        self.peer.as_mut().ok_or(DxpError::Vanished)?.end(Claim::of(outcome, !side), ANSWERING_TIME)
    }

    /// Sends its opponent's last move, unless that was part of the opening, and waits for its own.
    fn exchange<G: Game>(
        &mut self,
        game: &G,
        history: &History<G>,
        patience: Duration,
    ) -> Result<Reply<G::Move>, DxpError> {
        let (Some(peer), Some(playing)) = (&mut self.peer, self.playing) else {
            return Err(DxpError::Vanished);
        };
        if let Some(&played) = history.moves()[playing.opening_plies..].last() {
            let before = &history.positions()[history.moves().len() - 1];
            peer.send_move(game, before, played, Duration::ZERO)?;
        }
        peer.reply(game, history, patience)
    }

    fn hang_up(&mut self, fault: String) -> String {
        self.peer = None;
        self.playing = None;
        self.fault.insert(fault).clone()
    }
}
