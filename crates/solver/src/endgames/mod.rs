//! The English endgames.

mod endgame;
mod index;
mod retrograde;
#[cfg(test)]
mod tests;

use std::path::Path;

use crownhead_rules::{AnyGame, Random, with_game};

use crate::{Exact, cache};
pub use endgame::Endgame;
use index::Index;

/// The most pieces, of both sides together, that a solved English endgame has.
pub const MOST_PIECES: usize = 4;

/// The value of every endgame.
pub struct Tables {
    index: Index,
    /// By place: 0 for a draw, or else one more than the plies to the end. Whoever moves last
    /// wins, so the mover does if the plies are odd.
    values: Vec<u8>,
}

impl Tables {
    /// Loads the tables from the cache folder, or solves them and leaves them there.
    pub fn obtain(folder: Option<&Path>) -> Tables {
        let index = Index::new();
        if let Some(values) = folder.and_then(|folder| cache::load(folder, index.places())) {
            return Tables { index, values };
        }
        let mut tables = Tables { values: vec![0; index.places()], index };
        let english = AnyGame::named("english").expect("it is built in");
        for pieces in 2..=MOST_PIECES {
            with_game!(&english, game => retrograde::solve(game, &mut tables, pieces));
        }
        if let Some(folder) = folder {
            // Without a cache the next start is a few seconds slower, and that is all.
            let _ = cache::store(folder, &tables.values);
        }
        tables
    }

    pub fn value(&self, endgame: Endgame) -> Option<Exact> {
        match (endgame.mover.count(), endgame.other.count()) {
            (0, _) => Some(Exact::Loss(0)),
            (_, 0) => None,
            _ if endgame.pieces() > MOST_PIECES => None,
            _ => Some(self.get(self.index.place(endgame))),
        }
    }

    /// Up to `count` of the wanted endgames among the won and the lost, in a random order.
    pub fn sample(
        &self,
        wanted: &dyn Fn(Endgame, Exact) -> bool,
        count: usize,
        random: &mut Random,
    ) -> Vec<Endgame> {
        let decided = (0..self.index.places()).filter(|&place| self.get(place) != Exact::Draw);
        let mut places: Vec<usize> =
            decided.filter(|&place| wanted(self.index.endgame(place), self.get(place))).collect();
        let draws = 0..count.min(places.len());
        draws.map(|_| self.index.endgame(places.swap_remove(random.below(places.len())))).collect()
    }

    fn get(&self, place: usize) -> Exact {
        match self.values[place].checked_sub(1).map(u16::from) {
            None => Exact::Draw,
            Some(plies) if plies % 2 == 1 => Exact::Win(plies),
            Some(plies) => Exact::Loss(plies),
        }
    }

    fn set(&mut self, place: usize, value: Exact) {
        let byte = value.plies().map_or(0, |plies| plies + 1);
        self.values[place] = byte.try_into().expect("no win is that long");
    }
}
