//! Games so small that all their positions fit in memory.

use std::sync::{Mutex, PoisonError};

use crownhead_rules::Game;
use rustc_hash::FxHashMap;

use crate::Exact;

/// The values found so far, by the positions' keys. It grows as it is asked, so it also answers
/// for positions that no game from the start can reach.
#[derive(Default)]
pub struct Memo(Mutex<FxHashMap<u64, Exact>>);

impl Memo {
    pub fn value<G: Game>(&self, game: &G, position: &G::Position) -> Exact {
        // Only finished values go in, so those left by a thread that panicked are sound.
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
