//! The computer's moves and hints.

use std::time::Duration;

use crownhead_arena::Level;
use crownhead_rules::{History, Random};
use crownhead_search::{Limits, Playable, Searcher};

use crate::opponent::Opponent;

pub struct Computer<'a, G> {
    game: &'a G,
    opponent: &'a Opponent,
    searcher: Box<dyn Searcher<G>>,
    time: Duration,
    random: Random,
}

impl<'a, G: Playable> Computer<'a, G> {
    pub fn new(
        game: &'a G,
        opponent: &'a Opponent,
        level: Level,
        time: Duration,
        random: Random,
    ) -> Computer<'a, G> {
        Computer { game, opponent, searcher: opponent.searcher_at(game, level), time, random }
    }

    /// The most that it takes over a move.
    pub fn time(&self) -> Duration {
        self.time
    }

    pub fn choose(&mut self, history: &History<G>) -> G::Move {
        let verdict = self.searcher.search(history, &Limits::time(self.time), &mut self.random);
        verdict.expect("a game that goes on has a move").best
    }

    /// The best of the allowed moves, at full strength. It leaves the computer's own play as it
    /// would have been.
    pub fn hint(&self, history: &History<G>, allowed: &[G::Move]) -> G::Move {
        let legal = self.game.moves(history.position()).len();
        let best = if allowed.len() == legal {
            let mut searcher = self.opponent.searcher(self.game);
            let verdict = searcher.search(history, &Limits::time(self.time), &mut Random::new(0));
            verdict.map(|verdict| verdict.best)
        } else {
            let analyst = self.opponent.analyst(self.game, Limits::time(self.time / legal as u32));
            let ranked = analyst.rank_moves(history).into_iter().flatten();
            ranked.map(|candidate| candidate.line[0]).find(|played| allowed.contains(played))
        };
        best.expect("a game that goes on has a move")
    }
}
