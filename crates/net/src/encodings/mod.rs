//! The encodings of the built-in games. Stored models depend on every index here.
//!
//! The inputs are some planes with one input a square, followed by a few inputs that describe the
//! whole position. The policy rows are all planes: first one for each direction of a step, and then
//! those for other moves.

mod draughts;
mod in_a_row;
mod other_games;

use crownhead_rules::{Bitboard, Board, Direction, Side, Square};

use crate::{Layout, Planes, Symmetry};

fn planes<B: Bitboard>(board: &Board<B>, count: usize) -> Option<Planes> {
    Some(Planes::new(count, board.all().bits().map(|bit| board.square(bit))))
}

/// A reflection or rotation of the board.
#[derive(Clone, Copy)]
struct Reflection {
    swaps_axes: bool,
    mirrors_files: bool,
    mirrors_ranks: bool,
}

impl Reflection {
    const LEFT_TO_RIGHT: Reflection = Reflection::numbered(2);
    const LONG_DIAGONAL: Reflection = Reflection::numbered(1);

    /// One of a square's eight symmetries, by a number from 0 to 7. Number 0 is the identity.
    const fn numbered(number: u8) -> Reflection {
        Reflection {
            swaps_axes: number & 1 != 0,
            mirrors_files: number & 2 != 0,
            mirrors_ranks: number & 4 != 0,
        }
    }

    /// The image of an offset from the board's centre.
    fn offset(self, (files, ranks): (i32, i32)) -> (i32, i32) {
        let (files, ranks) = if self.swaps_axes { (ranks, files) } else { (files, ranks) };
        (
            if self.mirrors_files { -files } else { files },
            if self.mirrors_ranks { -ranks } else { ranks },
        )
    }

    fn square(self, square: Square, size: u8) -> Square {
        let last = i32::from(size) - 1;
        let (file, rank) =
            self.offset((2 * i32::from(square.file) - last, 2 * i32::from(square.rank) - last));
        Square::new(((file + last) / 2) as u8, ((rank + last) / 2) as u8)
    }

    /// This reflection as a permutation of an encoding that has `planes` input planes, and whose
    /// first policy planes are steps in the directions `steps`.
    fn symmetry<B: Bitboard>(
        self,
        board: &Board<B>,
        layout: Layout,
        planes: usize,
        steps: &[Direction],
    ) -> Symmetry {
        let image = |bit| board.bit(self.square(board.square(bit), board.grid().files()));
        let images: Vec<_> =
            board.all().bits().map(|bit| board.index(image(bit), Side::White)).collect();
        let size = board.size();
        let turned = |plane: usize| {
            let offset = self.offset(steps.get(plane)?.offset());
            steps.iter().position(|step| step.offset() == offset)
        };
        Symmetry::new(
            layout,
            |input| {
                if input < planes * size {
                    input / size * size + images[input % size]
                } else {
                    input
                }
            },
            |row| turned(row / size).unwrap_or(row / size) * size + images[row % size],
        )
    }
}
