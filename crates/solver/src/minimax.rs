//! Memoised minimax, for games whose positions all fit in memory and never recur.

use std::sync::{Mutex, PoisonError};

use crownhead_rules::Game;
use rustc_hash::FxHashMap;

use crate::Exact;

/// The values found so far, by the positions' keys. A position that is missing is solved on demand,
/// even one that cannot be reached from the start.
#[derive(Default)]
pub struct MinimaxCache(Mutex<FxHashMap<u64, Exact>>);

impl MinimaxCache {
    pub fn value<G: Game>(&self, game: &G, position: &G::Position) -> Exact {
        // Only final values are stored, so the map is valid even after a thread has panicked.
        solve(game, position, &mut self.0.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

fn solve<G: Game>(game: &G, position: &G::Position, known: &mut FxHashMap<u64, Exact>) -> Exact {
    let key = game.key(position);
    if let Some(&value) = known.get(&key) {
        return value;
    }
    let after = |played| solve(game, &game.play(position, played), known).before();
    let best = game.moves(position).into_iter().map(after).max();
    let value = best.unwrap_or_else(|| Exact::at_the_end(game, position));
    known.insert(key, value);
    value
}
