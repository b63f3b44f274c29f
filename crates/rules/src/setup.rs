//! A position as a list of pieces, in terms common to all games.

use crate::{Grid, Side, Square};

/// A man or a king.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Piece {
    /// Whose it is.
    pub side: Side,
    /// Whether it is crowned.
    pub king: bool,
}

impl Piece {
    /// An uncrowned piece.
    pub const fn man(side: Side) -> Piece {
        Piece { side, king: false }
    }

    /// A crowned piece.
    pub const fn king(side: Side) -> Piece {
        Piece { side, king: true }
    }

    /// `b` or `w` for a man, and `B` or `W` for a king.
    pub fn letter(self) -> char {
        let letter = if self.side == Side::White { 'w' } else { 'b' };
        if self.king { letter.to_ascii_uppercase() } else { letter }
    }

    /// The piece that has this [letter](Piece::letter).
    pub fn from_letter(letter: char) -> Option<Piece> {
        let pieces = Side::BOTH.map(|side| [Piece::man(side), Piece::king(side)]);
        pieces.into_iter().flatten().find(|piece| piece.letter() == letter)
    }
}

/// The pieces and the side to move, in terms common to all games. FEN, diagrams and the Hub
/// protocol are written from this.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Setup {
    /// Whose turn it is.
    pub to_move: Side,
    /// Each occupied square, once.
    pub pieces: Vec<(Square, Piece)>,
}

impl Setup {
    /// These pieces, with this side to move.
    pub fn new(to_move: Side, pieces: impl IntoIterator<Item = (Square, Piece)>) -> Setup {
        Setup { to_move, pieces: pieces.into_iter().collect() }
    }

    /// What stands on a square.
    pub fn piece_on(&self, square: Square) -> Option<Piece> {
        self.pieces.iter().find(|(occupied, _)| *occupied == square).map(|&(_, piece)| piece)
    }

    /// The squares and pieces of one side.
    pub fn pieces_of(&self, side: Side) -> impl Iterator<Item = (Square, Piece)> + '_ {
        self.pieces.iter().copied().filter(move |(_, piece)| piece.side == side)
    }

    /// Refuses a square that is not played on or is given twice, and a side with too many pieces.
    pub fn check(&self, grid: &Grid, max_pieces: usize) -> Result<(), SetupError> {
        for (index, &(square, _)) in self.pieces.iter().enumerate() {
            if grid.number(square).is_none() {
                return Err(SetupError::new(format!("{square} is not played on")));
            }
            if self.pieces[..index].iter().any(|&(earlier, _)| earlier == square) {
                let name = grid.name(square);
                return Err(SetupError::new(format!("square {name} is given twice")));
            }
        }
        for side in Side::BOTH {
            if let Some((square, _)) = self.pieces_of(side).nth(max_pieces) {
                return Err(SetupError::new(format!(
                    "{side} has {} pieces and the game only {max_pieces}: the one on {} is too many",
                    self.pieces_of(side).count(),
                    grid.name(square),
                )));
            }
        }
        Ok(())
    }
}

/// Why a FEN or a [`Setup`] is not a valid position of a game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct SetupError(String);

impl SetupError {
    /// An error with this message, which should name the square at fault.
    pub fn new(message: impl Into<String>) -> SetupError {
        SetupError(message.into())
    }
}
