//! The built-in games that are not draughts. Nothing is captured in them, and they share one type
//! of position and one type of move.

mod fox_and_geese;
mod in_a_row;
mod pyramids;

pub use fox_and_geese::FoxAndGeese;
pub use in_a_row::{InARow, OpenLines};
pub use pyramids::Pyramids;

use crate::{Bitboard, Board, Direction, Route, Setup, SetupError, Side, mix};

/// Each side's pieces, and whose turn it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SimplePosition {
    pieces: [u64; 2],
    to_move: Side,
    /// The plies since the last placement, which only Goban counts.
    steps: u8,
}

/// A move, by the bits of its squares.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum SimpleMove {
    Place { to: u8 },
    Step { from: u8, to: u8, direction: Direction },
    Jump { from: u8, to: u8 },
    Pass,
}

impl SimplePosition {
    /// A side's pieces.
    #[inline]
    pub fn pieces(&self, side: Side) -> u64 {
        self.pieces[side.index()]
    }

    /// Every piece.
    #[inline]
    pub fn occupied(&self) -> u64 {
        self.pieces[0] | self.pieces[1]
    }

    fn new(to_move: Side, pieces: [u64; 2]) -> SimplePosition {
        SimplePosition { pieces, to_move, steps: 0 }
    }

    /// Checks and converts a setup. The pieces of the side `kings` must be kings, and all others
    /// men.
    fn from_setup(
        board: &Board<u64>,
        setup: &Setup,
        max_pieces: usize,
        kings: Option<Side>,
    ) -> Result<SimplePosition, SetupError> {
        setup.check(board.grid(), max_pieces)?;
        for &(square, piece) in &setup.pieces {
            if piece.king != (Some(piece.side) == kings) {
                let name = board.grid().name(square);
                let wanted =
                    if piece.king { "a man: leave out the K" } else { "a king: put K before it" };
                return Err(SetupError::new(format!("the piece on {name} must be {wanted}")));
            }
        }
        let pieces = Side::BOTH.map(|side| board.occupied(setup, |piece| piece.side == side));
        Ok(SimplePosition::new(setup.to_move, pieces))
    }

    #[inline]
    fn after(&self, played: SimpleMove) -> SimplePosition {
        let mut pieces = self.pieces;
        pieces[self.to_move.index()] ^= match played {
            SimpleMove::Place { to } => 1 << to,
            SimpleMove::Step { from, to, .. } | SimpleMove::Jump { from, to } => {
                1 << from | 1 << to
            }
            SimpleMove::Pass => 0,
        };
        SimplePosition::new(!self.to_move, pieces)
    }

    #[inline]
    fn key(&self) -> u64 {
        mix(mix(mix(0, self.to_move as u64), self.pieces[0]), self.pieces[1])
    }

    /// Appends the mover's single steps in one direction.
    #[inline]
    fn generate_steps(
        &self,
        board: &Board<u64>,
        direction: Direction,
        moves: &mut Vec<SimpleMove>,
    ) {
        let empty = board.all() & !self.occupied();
        let free = self.pieces(self.to_move) & board.step_back(empty, direction);
        let step = |from| SimpleMove::Step { from, to: board.ahead(from, direction), direction };
        moves.extend(free.bits().map(step));
    }
}

impl SimpleMove {
    /// The route with no landings between the start and the end.
    fn direct_route(self, board: &Board<u64>) -> Route {
        match self {
            SimpleMove::Place { to } => Route::over([board.square(to)]),
            SimpleMove::Step { from, to, .. } | SimpleMove::Jump { from, to } => {
                Route::over([board.square(from), board.square(to)])
            }
            SimpleMove::Pass => Route::default(),
        }
    }
}

/// The two diagonals that take a side's men forward.
#[inline]
fn forward(side: Side) -> [Direction; 2] {
    [Direction::NorthWest.seen_by(side), Direction::NorthEast.seen_by(side)]
}
