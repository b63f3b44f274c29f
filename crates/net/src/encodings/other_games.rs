//! The encodings of the built-in games that are not draughts.

use crownhead_rules::other_games::{FoxAndGeese, InARow, Pyramids, SimpleMove, SimplePosition};
use crownhead_rules::{Bitboard, Board, Direction, Game, Side};

use super::{Reflection, planes};
use crate::{Encoding, Inputs, Layout, Planes, Symmetry};

// The policy planes after those of the steps.
const LANDING: usize = 0;
const JUMPER: usize = 1;

/// The rows of a move in a game that steps in the first `steps` directions. A pass is never one of
/// several moves, so it needs none.
#[inline]
fn move_rows(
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

/// Each side has three planes: its men, the gaps in its lines that lack one man, and the gaps in
/// those that lack two.
const LINE_PLANES: usize = 2 * 3;
const CLOCK: usize = 8;

fn step_directions(game: &InARow) -> &'static [Direction] {
    if game.step_limit().is_some() { &Direction::ALL } else { &[] }
}

/// The board looks the same from both ends, so it is never turned, and a bit is its own index.
impl Encoding for InARow {
    fn layout(&self) -> Layout {
        let size = self.board().size();
        let supply = self.supply() as usize;
        // After the planes: the men that the mover has placed, whether the other side has placed
        // more, whether either side has a line that lacks one man, and the draw count.
        let inputs = LINE_PLANES * size + supply + 1 + 3 + CLOCK;
        Layout::new(inputs, 4 * size + 5, (step_directions(self).len() + 1) * size)
    }

    #[inline]
    fn inputs(&self, position: &SimplePosition, inputs: &mut Inputs) {
        let size = self.board().size();
        let mover = self.to_move(position);
        let empty = self.board().all() & !position.occupied();
        let summary = LINE_PLANES * size + self.supply() as usize + 1;
        for (number, side) in [mover, !mover].into_iter().enumerate() {
            let [winning, threatening] = self.gaps(position.pieces(side), empty);
            for (plane, set) in
                [position.pieces(side), winning, threatening].into_iter().enumerate()
            {
                inputs.set_plane((3 * number + plane) * size, set);
            }
            inputs.set_plane(summary + number, u64::from(winning.any()));
        }
        let placed = position.pieces(mover).count();
        inputs.set(LINE_PLANES * size + placed as usize);
        inputs.set_plane(summary + 2, u64::from(position.pieces(!mover).count() > placed));
        if let Some(limit) = self.step_limit() {
            let clock = self.reversible_plies(position) * CLOCK / usize::from(limit);
            inputs.set(summary + 3 + clock.min(CLOCK - 1));
        }
    }

    #[inline]
    fn policy_rows(&self, _position: &SimplePosition, played: SimpleMove, row: impl FnMut(usize)) {
        move_rows(self.board(), Side::White, step_directions(self).len(), played, row);
    }

    fn planes(&self) -> Option<Planes> {
        planes(self.board(), LINE_PLANES)
    }

    fn pattern_planes(&self) -> [usize; 2] {
        [0, LINE_PLANES / 2]
    }

    fn symmetries(&self) -> Vec<Symmetry> {
        let symmetry = |it: Reflection| {
            it.symmetry(self.board(), self.layout(), LINE_PLANES, step_directions(self))
        };
        (1..8).map(Reflection::numbered).map(symmetry).collect()
    }
}
