//! A board's squares, with their names and numbers.

use std::fmt;

/// A cell of the board. Both coordinates count from 0 at a1, White's near left corner.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Square {
    /// 0 is the a-file.
    pub file: u8,
    /// 0 is White's back rank.
    pub rank: u8,
}

impl Square {
    /// The square on this file and rank.
    pub const fn new(file: u8, rank: u8) -> Square {
        Square { file, rank }
    }
}

impl fmt::Display for Square {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}{}", char::from(b'a' + self.file), self.rank + 1)
    }
}

/// Which cells a game is played on, and what they are called.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid {
    files: u8,
    ranks: u8,
    /// The played squares in the order of their numbers.
    squares: Vec<Square>,
    writes_numbers: bool,
}

/// The ways in which draughts boards are laid out and numbered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pattern {
    /// The dark squares, a1 among them, are played on. Square 1 is at the top left.
    Dark,
    /// The dark squares, a1 among them, are played on, and moves are written `c3-d4`.
    DarkAlgebraic,
    /// The squares of the bottom right corner's colour are played on. Square 1 is at the top left.
    Mirrored,
    /// The squares of the bottom right corner's colour are played on, and that corner is square 1.
    MirroredFromBottom,
    /// Every cell is played on.
    All,
}

impl Grid {
    /// A board with every cell in play, named algebraically.
    ///
    /// # Panics
    /// Unless both lengths are between 1 and 23. A 24th file would be x, the sign of a capture.
    pub fn all_squares(files: u8, ranks: u8) -> Grid {
        assert!((1..=23).contains(&files) && (1..=23).contains(&ranks), "a side is 1 to 23 long");
        let row = |rank| (0..files).map(move |file| Square::new(file, rank));
        let squares = (0..ranks).rev().flat_map(row).collect();
        Grid { files, ranks, squares, writes_numbers: false }
    }

    pub(crate) fn new(size: u8, pattern: Pattern) -> Grid {
        let mut grid = Grid::all_squares(size, size);
        let played_file = match pattern {
            Pattern::All => return grid,
            Pattern::Dark | Pattern::DarkAlgebraic => 0,
            Pattern::Mirrored | Pattern::MirroredFromBottom => size - 1,
        };
        grid.squares.retain(|square| (square.file + square.rank) % 2 == played_file % 2);
        if pattern == Pattern::MirroredFromBottom {
            grid.squares.reverse();
        }
        grid.writes_numbers = pattern != Pattern::DarkAlgebraic;
        grid
    }

    /// The board's width.
    #[inline]
    pub fn files(&self) -> u8 {
        self.files
    }

    /// The board's height.
    pub fn ranks(&self) -> u8 {
        self.ranks
    }

    /// The played squares, from number 1 on. Where players use no numbers, that is from the top
    /// left, along each rank and down.
    #[inline]
    pub fn squares(&self) -> &[Square] {
        &self.squares
    }

    /// Whether players know the squares by number, as they do where half the cells are played on.
    pub fn has_numbers(&self) -> bool {
        self.squares.len() < usize::from(self.files) * usize::from(self.ranks)
    }

    /// Whether moves are written with numbers.
    pub fn writes_numbers(&self) -> bool {
        self.writes_numbers
    }

    /// A played square's number: its index in [`Grid::squares`] plus one.
    pub fn number(&self, square: Square) -> Option<usize> {
        self.squares.iter().position(|&played| played == square).map(|index| index + 1)
    }

    /// The square with this [number](Grid::number).
    pub fn numbered(&self, number: usize) -> Option<Square> {
        self.squares.get(number.checked_sub(1)?).copied()
    }

    /// The square's name in this game's notation: a number, or algebraic.
    pub fn name(&self, square: Square) -> String {
        match self.number(square) {
            Some(number) if self.writes_numbers => number.to_string(),
            _ => square.to_string(),
        }
    }

    /// Reads `11`, `07` or `c3`. The error is a whole phrase that names the square.
    pub(crate) fn read(&self, name: &str) -> Result<Square, String> {
        let digits = name.trim_start_matches(|c: char| c.is_ascii_alphabetic());
        let letters = &name.as_bytes()[..name.len() - digits.len()];
        let shown = crate::names::excerpt(name);
        if letters.len() > 1 || digits.is_empty() || !digits.bytes().all(|b| b.is_ascii_digit()) {
            return Err(format!("`{shown}` is not a square"));
        }
        let number = digits.parse().unwrap_or(usize::MAX);
        let corner = Square::new(self.files - 1, self.ranks - 1);
        let Some(letter) = letters.first() else {
            if !self.has_numbers() {
                return Err(format!("`{shown}` is not a square: they run from a1 to {corner}"));
            }
            let last = self.squares.len();
            let off = || format!("square {shown} is off the board, which has 1 to {last}");
            return self.numbered(number).ok_or_else(off);
        };
        let file = letter.to_ascii_lowercase() - b'a';
        if file >= self.files || !(1..=usize::from(self.ranks)).contains(&number) {
            return Err(format!("square {shown} is off the board, which has a1 to {corner}"));
        }
        let square = Square::new(file, number as u8 - 1);
        self.number(square).map(|_| square).ok_or_else(|| format!("{square} is not played on"))
    }
}
