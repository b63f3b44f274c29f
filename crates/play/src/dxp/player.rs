//! A game against a DXP peer, which is the same for an initiator and a follower.

use std::io::{self, Write};
use std::path::Path;
use std::time::{Duration, Instant};

use crownhead_arena::{Arbiter, Level};
use crownhead_pdn::GameTree;
use crownhead_protocols::dxp::{Claim, DxpError, GameRequest, Peer, Reply, reached_move_limit};
use crownhead_rules::{Game, History, Outcome, Random, Side};
use crownhead_search::{Clock, Limits, Searcher};

use crate::errors;
use crate::pdn_file::PdnFile;

/// Plays and records one DXP game after another.
pub struct DxpPlayer<'a, G: Game> {
    pub game: &'a G,
    pub searcher: Box<dyn Searcher<G>>,
    pub arbiter: Arbiter<G>,
    pub random: Random,
    /// The limit on the time for a move, whatever the clock allows.
    pub max_time: Option<Duration>,
    /// How long the peer may stay silent beyond the time on its clock.
    pub grace: Duration,
    pub file: Option<&'a Path>,
    pub games: u64,
    pub has_failed_to_save: bool,
}

impl<G: Game> DxpPlayer<'_, G> {
    /// Plays a game that has been agreed, and records it however it ends.
    pub fn play(&mut self, peer: &mut Peer, request: &GameRequest<G>) -> Result<(), DxpError> {
        let mut history = History::new(self.game, request.start);
        self.searcher.new_game();
        self.games += 1;
        let ending = self.play_out(peer, request, &mut history);
        let mut record = GameTree::from_history(self.game, &history)
            .with_tag("Event", "DXP")
            .with_tag("Date", crownhead_pdn::today())
            .with_tag("Round", self.games)
            .with_tag(&request.side.to_string(), "Crownhead")
            .with_tag(&(!request.side).to_string(), peer.name());
        if record.result.is_none() {
            let (result, termination) = match &ending {
                Ok(claim) => self.adjudicate(claim.unwrap_or(Claim::Unknown), request, &history),
                Err(error) => (None, error.to_string()),
            };
            record.result = result;
            record.tags.set("Termination", format!("{} {termination}", peer.name()));
        }
        self.save_and_report(&record);
        ending.map(drop)
    }

    /// Adjudicates a game that the peer has ended before the rules did. Returns the result, and a
    /// clause that says what the peer did. Only a resignation is taken at its word. At the move
    /// limit a claim of a loss is not a resignation, since a claim of a win would not count there
    /// either.
    fn adjudicate(
        &self,
        claim: Claim,
        request: &GameRequest<G>,
        history: &History<G>,
    ) -> (Option<Outcome>, String) {
        let limit =
            request.clock.and_then(|clock| reached_move_limit(clock, history.moves().len()));
        let action = match (claim, limit) {
            (_, Some(moves)) => format!("ends the game after move {moves}"),
            (Claim::Loss, _) => return (Some(Outcome::Win(request.side)), "resigns".to_owned()),
            (Claim::Draw, _) => "claims a draw".to_owned(),
            (Claim::Win, _) => "claims a win".to_owned(),
            (Claim::Unknown, _) => "ends the game".to_owned(),
        };
        let result = self.arbiter.judge(history);
        let ruling = if result.is_some() { "adjudicated by a search" } else { "unfinished" };
        (result, format!("{action}: {ruling}"))
    }

    /// Plays the moves. Returns what the peer claimed, if the peer ended the game.
    fn play_out(
        &mut self,
        peer: &mut Peer,
        request: &GameRequest<G>,
        history: &mut History<G>,
    ) -> Result<Option<Claim>, DxpError> {
        let game = self.game;
        let mut own_clock = request.clock.map(Clock::new);
        let mut peers_clock = own_clock;
        loop {
            let started = Instant::now();
            let is_own_turn = game.to_move(history.position()) == request.side;
            let played = if is_own_turn {
                let Some(played) = self.think(history, own_clock) else {
                    let claim = Claim::from_outcome(history.outcome(game), request.side);
                    return peer.end(claim, self.grace).map(|()| None);
                };
                peer.send_move(game, history.position(), played, started.elapsed())?;
                played
            } else {
                let left =
                    peers_clock.map(|clock| clock.remaining().available()).unwrap_or_default();
                match peer.reply(game, history, left + self.grace)? {
                    Reply::Move(played) => played,
                    Reply::End(claim) => return Ok(Some(claim)),
                    Reply::TakeBack(plies) => {
                        peer.answer_take_back(plies <= history.moves().len())?;
                        while history.moves().len() > plies {
                            history.undo();
                        }
                        continue;
                    }
                }
            };
            // There is no referee, so nobody loses on time.
            if let Some(clock) = if is_own_turn { &mut own_clock } else { &mut peers_clock } {
                clock.charge(started.elapsed());
            }
            history.play(game, played);
        }
    }

    /// Searches for a move, unless the game is over.
    fn think(&mut self, history: &History<G>, clock: Option<Clock>) -> Option<G::Move> {
        history.turn(self.game).ok()?;
        let share = clock.map(|clock| clock.thinking_time());
        let time = self.max_time.into_iter().chain(share).min().unwrap_or(Level::THINKING_TIME);
        Some(self.searcher.search(history, &Limits::time(time), &mut self.random)?.best)
    }

    /// Saves a game and prints its result. A failure to do so is not the peer's fault, so play goes
    /// on.
    fn save_and_report(&mut self, record: &GameTree<G>) {
        if let Some(path) = self.file
            && let Err(error) = PdnFile::new(path.to_owned()).save(record.to_pdn(self.game))
        {
            errors::print_error(&error);
            self.has_failed_to_save = true;
        }
        let [white, black] = [Side::White, Side::Black]
            .map(|side| record.tags.get(&side.to_string()).unwrap_or_default());
        let result = record.result.map_or("no result".to_owned(), |outcome| outcome.to_string());
        let reason =
            record.tags.get("Termination").map(|reason| format!(" ({reason})")).unwrap_or_default();
        let number = self.games;
        let _ = writeln!(io::stdout(), "Game {number}, {white} against {black}: {result}{reason}");
    }
}
