//! Finding the squares that a known capture lands on.

use rustc_hash::FxHashSet;

use super::captures::Progress;
use super::{Draughts, Move, Position};
use crate::{Bitboard, Route, Square};

impl<B: Bitboard> Draughts<B> {
    /// A route of this capture that lands on `via`, in order, before its end.
    pub(super) fn trace(
        &self,
        position: &Position<B>,
        played: Move<B>,
        via: &[Square],
    ) -> Option<Route> {
        if !played.captured.any() {
            return None;
        }
        let route = Route::over([self.board.square(played.from)]);
        let mut trace =
            Trace { game: self, position, played, route, dead_ends: FxHashSet::default() };
        trace.complete(Progress::new(position, played.from), via).then_some(trace.route)
    }
}

struct Trace<'a, B> {
    game: &'a Draughts<B>,
    position: &'a Position<B>,
    played: Move<B>,
    route: Route,
    dead_ends: FxHashSet<(Progress<B>, usize)>,
}

impl<B: Bitboard> Trace<'_, B> {
    fn complete(&mut self, progress: Progress<B>, via: &[Square]) -> bool {
        if progress.captured == self.played.captured {
            return via.is_empty() && self.game.finish(self.position, progress) == self.played;
        }
        let jumps_left = (self.played.captured & !progress.captured).count() as usize;
        if via.len() >= jumps_left || !self.dead_ends.insert((progress, via.len())) {
            return false;
        }
        let board = self.game.board();
        let mut done = false;
        self.game.each_jump(self.position, progress, |victim, next| {
            if done || !self.played.captured.has(victim) {
                return;
            }
            let landing = board.square(next.at);
            let is_last = next.captured == self.played.captured;
            let rest = via.strip_prefix(&[landing]).filter(|_| !is_last).unwrap_or(via);
            self.route.squares.push(landing);
            self.route.captured.push(board.square(victim));
            done = self.complete(next, rest);
            if !done {
                self.route.squares.pop();
                self.route.captured.pop();
            }
        });
        done
    }
}
