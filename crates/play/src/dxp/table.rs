//! A game against a DXP peer, which is the same for an initiator and a follower.

use std::io::{self, Write};
use std::path::Path;
use std::time::{Duration, Instant};

use crownhead_arena::{Arbiter, Level};
use crownhead_pdn::GameTree;
use crownhead_protocols::dxp::{Claim, DxpError, GameRequest, Peer, Reply, reached_move_limit};
use crownhead_rules::{Game, History, Outcome, Random, Side};
use crownhead_search::Clock;
use crownhead_search::{Limits, Searcher};

use crate::errors;
use crate::game_file::GameFile;

pub struct Table<'a, G: Game> {
    pub game: &'a G,
    pub searcher: Box<dyn Searcher<G>>,
    pub arbiter: Arbiter<G>,
    pub random: Random,
    pub most_time: Option<Duration>,
    pub grace: Duration,
    pub file: Option<&'a Path>,
    pub games: u64,
    pub has_lost_a_save: bool,
}

impl<G: Game> Table<'_, G> {
    /// Plays a game that has been agreed, and keeps it however it ends.
    pub fn play(&mut self, peer: &mut Peer, terms: &GameRequest<G>) -> Result<(), DxpError> {
        let mut history = History::new(self.game, terms.start);
        self.searcher.new_game();
        self.games += 1;
        let ending = self.play_out(peer, terms, &mut history);
        let mut record = GameTree::from_history(self.game, &history)
            .with_tag("Event", "DXP")
            .with_tag("Date", crownhead_pdn::today())
            .with_tag("Round", self.games)
            .with_tag(&terms.side.to_string(), "Crownhead")
            .with_tag(&(!terms.side).to_string(), peer.name());
        if record.result.is_none() {
            let (result, termination) = match &ending {
                Ok(claim) => self.rule_on(claim.unwrap_or(Claim::Unknown), terms, &history),
                Err(error) => (None, error.to_string()),
            };
            record.result = result;
            record.tags.set("Termination", format!("{} {termination}", peer.name()));
        }
        self.keep(&record);
        ending.map(drop)
    }

    /// The result of a game that the peer has ended before the rules did, and what the peer did.
    /// Only a resignation is taken at its word. At the move limit a claim of a loss is none, since a
    /// claim of a win would not count there.
    fn rule_on(
        &self,
        claim: Claim,
        terms: &GameRequest<G>,
        history: &History<G>,
    ) -> (Option<Outcome>, String) {
        let limit = terms.clock.and_then(|clock| reached_move_limit(clock, history.moves().len()));
        let deed = match (claim, limit) {
            (_, Some(moves)) => format!("ends the game after move {moves}"),
            (Claim::Loss, _) => return (Some(Outcome::Win(terms.side)), "resigns".to_owned()),
            (Claim::Draw, _) => "claims a draw".to_owned(),
            (Claim::Win, _) => "claims a win".to_owned(),
            (Claim::Unknown, _) => "ends the game".to_owned(),
        };
        let result = self.arbiter.judge(history);
        let ruling = if result.is_some() { "adjudicated by a search" } else { "unfinished" };
        (result, format!("{deed}: {ruling}"))
    }

    /// What the peer claimed, if it was the one to end the game.
    fn play_out(
        &mut self,
        peer: &mut Peer,
        terms: &GameRequest<G>,
        history: &mut History<G>,
    ) -> Result<Option<Claim>, DxpError> {
        let game = self.game;
        let mut own_clock = terms.clock.map(Clock::new);
        let mut peers_clock = own_clock;
        loop {
            let started = Instant::now();
            let is_own_turn = game.to_move(history.position()) == terms.side;
            let played = if is_own_turn {
                let Some(played) = self.think(history, own_clock) else {
                    let claim = Claim::of(history.outcome(game), terms.side);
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

    /// None, if the game is over.
    fn think(&mut self, history: &History<G>, clock: Option<Clock>) -> Option<G::Move> {
        history.turn(self.game).ok()?;
        let share = clock.map(|clock| clock.thinking_time());
        let time = self.most_time.into_iter().chain(share).min().unwrap_or(Level::THINKING_TIME);
        Some(self.searcher.search(history, &Limits::time(time), &mut self.random)?.best)
    }

    /// Neither a closed pipe nor a full disk is the peer's fault, so its games go on.
    fn keep(&mut self, record: &GameTree<G>) {
        if let Some(path) = self.file
            && let Err(error) = GameFile::new(path.to_owned()).save(record.to_pdn(self.game))
        {
            errors::complain(&error);
            self.has_lost_a_save = true;
        }
        let [white, black] = [Side::White, Side::Black]
            .map(|side| record.tags.get(&side.to_string()).unwrap_or_default());
        let result = record.result.map_or("no result".to_owned(), |outcome| outcome.to_string());
        let reason =
            record.tags.get("Termination").map(|reason| format!(" ({reason})")).unwrap_or_default();
        let _ = writeln!(
            io::stdout(),
            "Game {}, {white} against {black}: {result}{reason}",
            self.games
        );
    }
}
