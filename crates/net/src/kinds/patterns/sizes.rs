//! The sizes of a sparse network with pattern tables.

use serde::{Deserialize, Serialize};

use super::placement;
use crate::kinds::sparse::Widths;
use crate::{Planes, Windows};

/// The sizes of a sparse network that has tables of patterns.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Patterns {
    /// The sizes of the sparse network's layers.
    pub widths: Widths,
    /// The windows, each of which has a table.
    pub windows: Windows,
}

impl Patterns {
    /// The most squares that a window may have.
    pub const MAX_SQUARES: usize = Windows::MAX_SQUARES;

    /// Covers the board with overlapping windows of at most `squares` squares. `men` gives the two
    /// [planes](crate::Encoding::pattern_planes) that they read. Returns `None` if either plane is
    /// missing or no window fits.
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
        let placed = placement::windows(&planes.squares, squares.min(Patterns::MAX_SQUARES));
        let windows: Vec<_> = placed.into_iter().map(window).collect();
        (!windows.is_empty()).then_some(Patterns { widths, windows: Windows(windows) })
    }
}
