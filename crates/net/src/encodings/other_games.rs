//! The encodings of Fox and Geese and of Shifting Pyramids.

use crownhead_rules::other_games::{FoxAndGeese, Pyramids, SimpleMove, SimplePosition};
use crownhead_rules::{Board, Game, Side};

use super::planes;
use crate::{Encoding, Inputs, Layout, Planes};

// The policy planes after those of the steps.
const LANDING: usize = 0;
const JUMPER: usize = 1;

/// The rows of a move in a game that steps in the first `steps` directions. A pass is never one of
/// several moves, so it needs none.
#[inline]
pub(super) fn move_rows(
    board: &Board<u64>,
    viewer: Side,
    steps: usize,
    played: SimpleMove,
    mut row: impl FnMut(usize),
) {
    let mut add = |plane: usize, bit| row(plane * board.size() + board.index(bit, viewer));
    match played {
        SimpleMove::Place { to } => add(steps + LANDING, to),
        SimpleMove::Step { from, direction, .. } => add(direction.seen_by(viewer).index(), from),
        SimpleMove::Jump { from, to } => {
            add(steps + JUMPER, from);
            add(steps + LANDING, to);
        }
        _ => {}
    }
}

/// The two sides play different games, so each has its own planes for the fox and the geese.
impl Encoding for FoxAndGeese {
    fn layout(&self) -> Layout {
        Layout::new(4 * self.board().size(), 5, 4 * self.board().size())
    }

    #[inline]
    fn inputs(&self, position: &SimplePosition, inputs: &mut Inputs) {
        let board = self.board();
        let mover = self.to_move(position);
        for side in Side::BOTH {
            let plane = 2 * mover.index() + side.index();
            inputs.set_plane(plane * board.size(), board.indexed(position.pieces(side), mover));
        }
    }

    #[inline]
    fn policy_rows(&self, position: &SimplePosition, played: SimpleMove, row: impl FnMut(usize)) {
        move_rows(self.board(), self.to_move(position), 4, played, row);
    }

    fn planes(&self) -> Option<Planes> {
        planes(self.board(), 4)
    }
}

impl Encoding for Pyramids {
    fn layout(&self) -> Layout {
        Layout::new(2 * self.board().size(), 20, (2 + JUMPER + 1) * self.board().size())
    }

    #[inline]
    fn inputs(&self, position: &SimplePosition, inputs: &mut Inputs) {
        let board = self.board();
        let mover = self.to_move(position);
        inputs.set_plane(0, board.indexed(position.pieces(mover), mover));
        inputs.set_plane(board.size(), board.indexed(position.pieces(!mover), mover));
    }

    #[inline]
    fn policy_rows(&self, position: &SimplePosition, played: SimpleMove, row: impl FnMut(usize)) {
        move_rows(self.board(), self.to_move(position), 2, played, row);
    }

    fn planes(&self) -> Option<Planes> {
        planes(self.board(), 2)
    }
}
