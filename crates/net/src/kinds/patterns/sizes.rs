use serde::{Deserialize, Serialize};

use super::placing;
use crate::kinds::sparse::Widths;
use crate::{Planes, Windows};

/// The sizes of a sparse network that has tables of patterns.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Patterns {
    /// Its layers.
    pub widths: Widths,
    /// Where its patterns are seen.
    pub windows: Windows,
}

impl Patterns {
    /// The most squares that a window may have.
    pub const MAX_SQUARES: usize = Windows::MAX_SQUARES;

    /// Overlapping windows of at most so many squares, over two of the
    /// [planes](crate::Encoding::pattern_planes). There are none if the board lacks either.
    pub fn new(
        widths: Widths,
        planes: &Planes,
        men: [usize; 2],
        squares: usize,
    ) -> Option<Patterns> {
        if men.iter().any(|&plane| plane >= planes.count()) {
            return None;
        }
        let inputs = |square: usize| men.map(|plane| plane * planes.squares() + square);
        let window = |squares: Vec<usize>| squares.into_iter().map(inputs).collect();
        let placed = placing::windows(&planes.squares, squares.min(Patterns::MAX_SQUARES));
        let windows: Vec<_> = placed.into_iter().map(window).collect();
        (!windows.is_empty()).then_some(Patterns { widths, windows: Windows(windows) })
    }
}
