//! The geometry of an encoding, which convolutions and patterns need.

use crownhead_rules::Square;
use serde::{Deserialize, Serialize};

use crate::Layout;

const MAX_SQUARES: usize = 1024;

/// How an [`Encoding`](crate::Encoding) lies on its board.
///
/// The inputs begin with some planes, each with one input for every square. Any further inputs
/// describe the whole position. The policy rows consist of planes only.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Planes {
    pub(crate) count: usize,
    /// The file and the rank of each square.
    pub(crate) squares: Vec<[u8; 2]>,
}

impl Planes {
    /// The number of squares that a 3×3 convolution reads.
    pub const TAPS: usize = 9;

    /// `count` planes of inputs, each over these squares in this order.
    pub fn new(count: usize, squares: impl IntoIterator<Item = Square>) -> Planes {
        Planes { count, squares: squares.into_iter().map(|it| [it.file, it.rank]).collect() }
    }

    /// How many planes of inputs there are.
    pub fn count(&self) -> usize {
        self.count
    }

    /// How many squares a plane has.
    pub fn squares(&self) -> usize {
        self.squares.len()
    }

    /// For each square, the index of each square that a convolution reads there, if it is on the
    /// board. Where only one colour is played on, the 3×3 is turned to lie along the diagonals.
    pub fn neighbours(&self) -> Vec<[Option<usize>; Planes::TAPS]> {
        let squares: Vec<_> = self.squares.iter().map(|square| square.map(i32::from)).collect();
        let colour = |&[file, rank]: &[i32; 2]| (file + rank) % 2;
        let one_colour = squares.iter().all(|square| colour(square) == colour(&squares[0]));
        let around = |&[file, rank]: &[i32; 2]| {
            std::array::from_fn(|tap| {
                let across = tap as i32 % 3 - 1;
                let up = tap as i32 / 3 - 1;
                let (across, up) =
                    if one_colour { (across - up, across + up) } else { (across, up) };
                squares.iter().position(|&other| other == [file + across, rank + up])
            })
        };
        squares.iter().map(around).collect()
    }

    pub(crate) fn check(&self, layout: Layout) -> Result<(), String> {
        let squares = self.squares();
        if (1..=MAX_SQUARES).contains(&squares)
            && (1..=layout.inputs / squares).contains(&self.count)
            && layout.policy_rows.is_multiple_of(squares)
        {
            return Ok(());
        }
        Err(format!(
            "{} planes of {squares} squares (1 to {MAX_SQUARES}) do not fit {layout:?}",
            self.count
        ))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read_at(square: Square, played: fn(&Square) -> bool) -> String {
        let all = (0..8).flat_map(|rank| (0..8).map(move |file| Square::new(file, rank)));
        let squares: Vec<_> = all.filter(played).collect();
        let index = squares.iter().position(|&other| other == square).unwrap();
        let taps = Planes::new(1, squares.clone()).neighbours()[index];
        taps.map(|tap| tap.map_or("-".to_owned(), |index| squares[index].to_string())).join(" ")
    }

    #[test]
    fn a_convolution_reads_the_nearest_squares_in_play() {
        let dark = |square: &Square| (square.file + square.rank).is_multiple_of(2);
        assert_eq!(read_at(Square::new(3, 3), dark), "d2 e3 f4 c3 d4 e5 b4 c5 d6");
        assert_eq!(read_at(Square::new(0, 0), dark), "- - c1 - a1 b2 - - a3");
        assert_eq!(read_at(Square::new(7, 1), |_| true), "g1 h1 - g2 h2 - g3 h3 -");
    }
}
