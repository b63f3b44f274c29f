//! Finding the squares that a known capture lands on.

use rustc_hash::FxHashSet;

use super::captures::Progress;
use super::{Draughts, Move, Position};
use crate::{Bitboard, Route, Square};

impl<B: Bitboard> Draughts<B> {
    /// Up to `most` routes of this capture that land on `via`, in order, before its end.
    pub(super) fn trace(
        &self,
        position: &Position<B>,
        played: Move<B>,
        via: &[Square],
        most: usize,
    ) -> Vec<Route> {
        if !played.captured.any() {
            return Vec::new();
        }
        let mut trace = Trace {
            game: self,
            position,
            played,
            most,
            route: Route::over([self.board.square(played.from)]),
            found: Vec::new(),
            dead_ends: FxHashSet::default(),
        };
        trace.complete(Progress::new(position, played.from), via);
        trace.found
    }
}

struct Trace<'a, B> {
    game: &'a Draughts<B>,
    position: &'a Position<B>,
    played: Move<B>,
    most: usize,
    route: Route,
    found: Vec<Route>,
    dead_ends: FxHashSet<(Progress<B>, usize)>,
}

impl<B: Bitboard> Trace<'_, B> {
    fn complete(&mut self, progress: Progress<B>, via: &[Square]) {
        if progress.captured == self.played.captured {
            if via.is_empty() && self.game.finish(self.position, progress) == self.played {
                self.found.push(self.route.clone());
            }
            return;
        }
        let jumps_left = (self.played.captured & !progress.captured).count() as usize;
        if via.len() >= jumps_left || self.dead_ends.contains(&(progress, via.len())) {
            return;
        }
        let board = self.game.board();
        let found_before = self.found.len();
        self.game.each_jump(self.position, progress, |victim, next| {
            if self.found.len() == self.most || !self.played.captured.has(victim) {
                return;
            }
            let landing = board.square(next.at);
            let is_last = next.captured == self.played.captured;
            let rest = via.strip_prefix(&[landing]).filter(|_| !is_last).unwrap_or(via);
            self.route.squares.push(landing);
            self.route.captured.push(board.square(victim));
            self.complete(next, rest);
            self.route.squares.pop();
            self.route.captured.pop();
        });
        if self.found.len() == found_before {
            self.dead_ends.insert((progress, via.len()));
        }
    }
}
