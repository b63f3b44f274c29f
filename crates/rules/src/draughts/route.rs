//! Finding the squares that a known capture lands on.

use rustc_hash::FxHashSet;

use super::captures::PartialCapture;
use super::{Draughts, Move, Position};
use crate::{Bitboard, Route, Square};

impl<B: Bitboard> Draughts<B> {
    /// Up to `limit` routes of this capture that land on `via`, in order, before its end.
    pub(super) fn find_routes(
        &self,
        position: &Position<B>,
        played: Move<B>,
        via: &[Square],
        limit: usize,
    ) -> Vec<Route> {
        if !played.captured.any() {
            return Vec::new();
        }
        let mut search = RouteSearch {
            game: self,
            position,
            played,
            limit,
            route: Route::over([self.board.square(played.from)]),
            found: Vec::new(),
            dead_ends: FxHashSet::default(),
        };
        search.extend(PartialCapture::new(position, played.from), via);
        search.found
    }
}

/// A depth-first search for the routes of one capture.
struct RouteSearch<'a, B> {
    game: &'a Draughts<B>,
    position: &'a Position<B>,
    played: Move<B>,
    limit: usize,
    /// The route so far.
    route: Route,
    found: Vec<Route>,
    /// The states that lead to no route, each with the number of `via` squares that were left.
    dead_ends: FxHashSet<(PartialCapture<B>, usize)>,
}

impl<B: Bitboard> RouteSearch<'_, B> {
    /// Finds the routes that continue from this state and land on `via`.
    fn extend(&mut self, partial: PartialCapture<B>, via: &[Square]) {
        if partial.captured == self.played.captured {
            if via.is_empty() && self.game.finish(self.position, partial) == self.played {
                self.found.push(self.route.clone());
            }
            return;
        }
        let jumps_left = (self.played.captured & !partial.captured).count() as usize;
        if via.len() >= jumps_left || self.dead_ends.contains(&(partial, via.len())) {
            return;
        }
        let board = self.game.board();
        let found_before = self.found.len();
        let jumps = self.game.next_jumps(self.position, partial);
        self.game.for_each_jump(self.position, partial, jumps, |victim, next| {
            if self.found.len() == self.limit || !self.played.captured.has(victim) {
                return;
            }
            let landing = board.square(next.at);
            let is_last = next.captured == self.played.captured;
            let rest = via.strip_prefix(&[landing]).filter(|_| !is_last).unwrap_or(via);
            self.route.squares.push(landing);
            self.route.captured.push(board.square(victim));
            self.extend(next, rest);
            self.route.squares.pop();
            self.route.captured.pop();
        });
        if self.found.len() == found_before {
            self.dead_ends.insert((partial, via.len()));
        }
    }
}
