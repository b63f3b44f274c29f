//! N-tuple patterns: finds the row of each window's table from the inputs that are on.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::Layout;

/// Windows on the board, each a small group of squares. A square is given as two inputs: the
/// mover's man on it, and the other side's.
///
/// A window's pattern has the index `Σ digit[n] × 3ⁿ` over its squares n. The digit is 1 if the
/// square's first input is on, 2 if its second is, and otherwise 0. Each window has a table with a
/// row for every pattern, and the tables lie end to end.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Windows(pub(crate) Vec<Vec<[usize; 2]>>);

/// The index of each window's pattern, or one input's contribution to those indices.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C, align(64))]
pub struct PatternIndices(pub [u16; Windows::MAX_COUNT]);

/// Maps inputs to table rows. A pattern's index is a sum over the inputs that are on, so it can be
/// updated incrementally.
#[derive(Clone, Debug)]
pub struct PatternLookup {
    /// What each input adds to each window's pattern.
    pub digits: Vec<PatternIndices>,
    /// The rows of each window's table.
    pub tables: Vec<Range<u32>>,
    /// Each table's first and last row, in arrays of a fixed length so that a lookup vectorises.
    row_bounds: [[u32; Windows::MAX_COUNT]; 2],
}

impl Windows {
    /// The most windows. Their 16-bit indices fill one 512-bit register.
    pub const MAX_COUNT: usize = 32;
    /// The most squares in a window. Its 3¹⁰ patterns can be indexed in 16 bits.
    pub const MAX_SQUARES: usize = 10;
    const MAX_WEIGHTS: usize = 1 << 26;

    /// The number of rows in all the tables together.
    pub fn rows(&self) -> usize {
        self.0.iter().map(|window| pattern_count(window.len()) as usize).sum()
    }

    /// The number of squares in the largest window.
    pub fn squares(&self) -> usize {
        self.0.iter().map(Vec::len).max().unwrap_or(0)
    }

    /// Builds the lookup. Every input of the windows must lie within the layout.
    pub fn lookup(&self, layout: Layout) -> PatternLookup {
        let mut digits = vec![PatternIndices::default(); layout.inputs];
        for (number, window) in self.0.iter().enumerate() {
            for (index, &[first, second]) in window.iter().enumerate() {
                digits[first].0[number] = pattern_count(index) as u16;
                digits[second].0[number] = 2 * pattern_count(index) as u16;
            }
        }
        let mut row_bounds = [[0; Windows::MAX_COUNT]; 2];
        for (window, rows) in self.tables().enumerate() {
            (row_bounds[0][window], row_bounds[1][window]) = (rows.start, rows.end - 1);
        }
        PatternLookup { digits, tables: self.tables().collect(), row_bounds }
    }

    /// Converts these windows' `tables` into tables for `others` that give the same sum in every
    /// position. Returns `None` unless each of these windows lies within one of `others`.
    pub fn spread_over(&self, others: &Windows, tables: &[f32]) -> Option<Vec<f32>> {
        let columns = tables.len() / self.rows();
        let mut spread = vec![0.0; others.rows() * columns];
        let starts: Vec<_> = others.tables().map(|rows| rows.start as usize).collect();
        for (window, rows) in self.0.iter().zip(self.tables()) {
            let indices_in = |other: &Vec<[usize; 2]>| -> Option<Vec<_>> {
                window.iter().map(|square| other.iter().position(|it| it == square)).collect()
            };
            let mut holders = others.0.iter().zip(&starts);
            let (holder, start, indices) =
                holders.find_map(|(other, start)| Some((other, start, indices_in(other)?)))?;
            for pattern in 0..pattern_count(holder.len()) {
                let digits = indices.iter().rev().map(|&index| pattern / pattern_count(index) % 3);
                let row = rows.start + digits.fold(0, |higher, digit| 3 * higher + digit);
                let sums = &mut spread[(start + pattern as usize) * columns..][..columns];
                let weights = &tables[row as usize * columns..];
                sums.iter_mut().zip(weights).for_each(|(sum, weight)| *sum += weight);
            }
        }
        Some(spread)
    }

    /// The rows of each window's table.
    fn tables(&self) -> impl Iterator<Item = Range<u32>> {
        self.0.iter().scan(0, |end, window| {
            let start = *end;
            *end += pattern_count(window.len());
            Some(start..*end)
        })
    }

    pub(crate) fn check(&self, layout: Layout, columns: usize) -> Result<(), String> {
        let count = self.0.len();
        if count > Windows::MAX_COUNT || !(1..=Windows::MAX_SQUARES).contains(&self.squares()) {
            let limits = format!("{} of {}", Windows::MAX_COUNT, Windows::MAX_SQUARES);
            return Err(format!(
                "it has {count} windows of {} squares, past {limits}",
                self.squares()
            ));
        }
        if self.0.iter().flatten().flatten().any(|&input| input >= layout.inputs) {
            return Err("a window reads an input that it lacks".to_owned());
        }
        match self.rows() * columns {
            ..=Windows::MAX_WEIGHTS => Ok(()),
            weights => Err(format!(
                "its tables have {weights} weights, and may have {}: use smaller windows",
                Windows::MAX_WEIGHTS
            )),
        }
    }
}

fn pattern_count(squares: usize) -> u32 {
    3u32.saturating_pow(squares as u32)
}

impl PatternIndices {
    /// Adds the contribution of an input that has come on.
    #[inline(always)]
    pub fn add(&mut self, other: &PatternIndices) {
        self.0 = std::array::from_fn(|window| self.0[window].wrapping_add(other.0[window]));
    }

    #[inline(always)]
    pub(crate) fn subtract(&mut self, other: &PatternIndices) {
        self.0 = std::array::from_fn(|window| self.0[window].wrapping_sub(other.0[window]));
    }
}

impl PatternLookup {
    /// The table row of each window's pattern, and then zeros. If a game has both inputs of a square
    /// on, the index may pass the end of the table, and the last row is used.
    #[inline(always)]
    pub fn rows(&self, patterns: &PatternIndices) -> [u32; Windows::MAX_COUNT] {
        let [first, last] = &self.row_bounds;
        let mut rows = [0; Windows::MAX_COUNT];
        for (window, row) in rows.iter_mut().enumerate() {
            *row = (first[window] + u32::from(patterns.0[window])).min(last[window]);
        }
        rows
    }
}
