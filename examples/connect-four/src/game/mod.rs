//! The rules of Connect Four. `encoding.rs` says what the network sees, and `heuristic.rs` how the
//! baseline judges a position.

mod encoding;
mod heuristic;

use crownhead::{Game, Grid, Outcome, Piece, Route, Setup, SetupError, Side, Square};

const FILES: u8 = 7;
const RANKS: u8 = 6;
/// All the squares, as a bitboard with eight bits for each file. The two spare bits keep lines from
/// wrapping round.
const BOARD: u64 = 0x003f_3f3f_3f3f_3f3f;
/// The bottom square of each file.
const FLOOR: u64 = 0x0001_0101_0101_0101;
/// The distance in bits to the next square up, across and along each diagonal.
const STRIDES: [u32; 4] = [1, 8, 7, 9];

/// The game. It has no options, so it holds only its board.
#[derive(Clone)]
pub struct ConnectFour(Grid);

impl Default for ConnectFour {
    fn default() -> ConnectFour {
        ConnectFour(Grid::all_squares(FILES, RANKS))
    }
}

/// The discs of the player to move, and those of the other.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Position {
    own: u64,
    other: u64,
}

impl Position {
    fn occupied(self) -> u64 {
        self.own | self.other
    }

    /// The lowest empty square of each file.
    fn landings(self) -> u64 {
        (self.occupied() + FLOOR) & BOARD
    }

    /// The empty squares that would give these discs four in a row.
    fn threats(self, discs: u64) -> u64 {
        let along = |stride: u32| {
            let below = |steps: u32| discs << (steps * stride);
            let above = |steps: u32| discs >> (steps * stride);
            below(1) & below(2) & (below(3) | above(1))
                | above(1) & above(2) & (above(3) | below(1))
        };
        STRIDES.into_iter().fold(0, |all, stride| all | along(stride)) & BOARD & !self.occupied()
    }
}

fn has_four(discs: u64) -> bool {
    STRIDES.into_iter().any(|stride| {
        let pairs = discs & discs >> stride;
        pairs & pairs >> (2 * stride) != 0
    })
}

/// The bitboard of one square.
fn bit(square: Square) -> u64 {
    1 << (8 * square.file + square.rank)
}

impl Game for ConnectFour {
    type Position = Position;
    /// The square on which the disc lands.
    type Move = Square;

    fn name(&self) -> &str {
        "connect-four"
    }

    fn grid(&self) -> &Grid {
        &self.0
    }

    fn start(&self) -> Position {
        Position::default()
    }

    fn to_move(&self, position: &Position) -> Side {
        if position.occupied().count_ones().is_multiple_of(2) { Side::White } else { Side::Black }
    }

    fn generate(&self, position: &Position, moves: &mut Vec<Square>) {
        if !has_four(position.other) {
            let heights = position.occupied().to_le_bytes().map(|file| file.count_ones() as u8);
            let tops = (0..FILES).zip(heights).map(|(file, height)| Square::new(file, height));
            moves.extend(tops.filter(|square| square.rank < RANKS));
        }
    }

    fn play(&self, position: &Position, square: Square) -> Position {
        Position { own: position.other, other: position.own | bit(square) }
    }

    fn final_outcome(&self, position: &Position) -> Outcome {
        if has_four(position.other) { Outcome::Win(!self.to_move(position)) } else { Outcome::Draw }
    }

    fn key(&self, position: &Position) -> u64 {
        // The sum marks each file's height with one bit, and has the mover's discs below it.
        crownhead::mix(0, position.occupied() + FLOOR + position.own)
    }

    fn setup(&self, position: &Position) -> Setup {
        let to_move = self.to_move(position);
        let disc = |&square: &Square| {
            let side = if position.own & bit(square) != 0 { to_move } else { !to_move };
            (position.occupied() & bit(square) != 0).then_some((square, Piece::man(side)))
        };
        Setup::new(to_move, self.grid().squares().iter().filter_map(disc))
    }

    fn position(&self, setup: &Setup) -> Result<Position, SetupError> {
        setup.check(self.grid(), 21)?;
        let discs = |side| setup.pieces_of(side).map(|(square, _)| bit(square)).sum();
        let position = Position { own: discs(setup.to_move), other: discs(!setup.to_move) };
        let lead = u32::from(setup.to_move == Side::Black);
        let fault = if setup.pieces.iter().any(|(_, piece)| piece.king) {
            "there are no kings"
        } else if position.occupied() & (position.occupied() + FLOOR) != 0 {
            "a disc has an empty square below it"
        } else if position.other.count_ones() != position.own.count_ones() + lead {
            "White begins, and the sides take turns"
        } else if has_four(position.own) {
            "the side to move has won already"
        } else {
            return Ok(position);
        };
        Err(SetupError::new(fault))
    }

    fn route(&self, _position: &Position, square: Square) -> Route {
        Route::over([square])
    }
}
