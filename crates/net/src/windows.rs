//! From the inputs that are on to the rows of the patterns' tables.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::Layout;

/// Some windows on the board. Each square of one is two inputs: a man of each side.
///
/// A window's pattern is a number in base 3, whose lowest digit is its first square: 1 for the first
/// input, 2 for the second, and 0 for neither. The windows' tables lie end to end.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Windows(pub(crate) Vec<Vec<[usize; 2]>>);

/// A number for each window.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C, align(64))]
pub struct Digits(pub [u16; Windows::MOST]);

/// A pattern is a sum over the inputs that are on, so it is kept up to date as a layer's sums are.
#[derive(Clone, Debug)]
pub struct Lookup {
    /// What each input adds to each window's pattern.
    pub digits: Vec<Digits>,
    /// The rows of each window's table.
    pub tables: Vec<Range<u32>>,
}

impl Windows {
    /// As many as one register holds patterns.
    pub const MOST: usize = 32;
    /// The most whose patterns 16 bits can count.
    pub const MAX_SQUARES: usize = 10;
    const MAX_WEIGHTS: usize = 1 << 26;

    /// The rows of all the tables.
    pub fn rows(&self) -> usize {
        self.0.iter().map(|window| patterns(window.len()) as usize).sum()
    }

    /// The squares of the largest window.
    pub fn squares(&self) -> usize {
        self.0.iter().map(Vec::len).max().unwrap_or(0)
    }

    /// For windows that suit the layout.
    pub fn lookup(&self, layout: Layout) -> Lookup {
        let mut digits = vec![Digits::default(); layout.inputs];
        for (number, window) in self.0.iter().enumerate() {
            for (place, &[first, second]) in window.iter().enumerate() {
                digits[first].0[number] = patterns(place) as u16;
                digits[second].0[number] = 2 * patterns(place) as u16;
            }
        }
        Lookup { digits, tables: self.tables().collect() }
    }

    /// Tables for other windows that give the same sums as these tables do. There are none unless each
    /// of these windows lies within one of those.
    pub fn spread_over(&self, others: &Windows, tables: &[f32]) -> Option<Vec<f32>> {
        let columns = tables.len() / self.rows();
        let mut spread = vec![0.0; others.rows() * columns];
        let starts: Vec<_> = others.tables().map(|rows| rows.start as usize).collect();
        for (window, rows) in self.0.iter().zip(self.tables()) {
            let places_in = |other: &Vec<[usize; 2]>| -> Option<Vec<_>> {
                window.iter().map(|square| other.iter().position(|it| it == square)).collect()
            };
            let mut holders = others.0.iter().zip(&starts);
            let (holder, start, places) =
                holders.find_map(|(other, start)| Some((other, start, places_in(other)?)))?;
            for pattern in 0..patterns(holder.len()) {
                let digits = places.iter().rev().map(|&place| pattern / patterns(place) % 3);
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
            *end += patterns(window.len());
            Some(start..*end)
        })
    }

    pub(crate) fn check(&self, layout: Layout, columns: usize) -> Result<(), String> {
        let count = self.0.len();
        if count > Windows::MOST || !(1..=Windows::MAX_SQUARES).contains(&self.squares()) {
            let limits = format!("{} of {}", Windows::MOST, Windows::MAX_SQUARES);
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

fn patterns(squares: usize) -> u32 {
    3u32.saturating_pow(squares as u32)
}

impl Digits {
    /// An input comes on.
    #[inline(always)]
    pub fn add(&mut self, other: &Digits) {
        self.0 = std::array::from_fn(|window| self.0[window].wrapping_add(other.0[window]));
    }

    #[inline(always)]
    pub(crate) fn take_away(&mut self, other: &Digits) {
        self.0 = std::array::from_fn(|window| self.0[window].wrapping_sub(other.0[window]));
    }
}

impl Lookup {
    /// Each window's row. Where a game has both inputs of a square on, a pattern may pass its table's
    /// end, and has the last row.
    #[inline(always)]
    pub fn rows(&self, patterns: &Digits) -> impl Iterator<Item = u32> {
        let row = |(table, &pattern): (&Range<u32>, &u16)| {
            (table.start + u32::from(pattern)).min(table.end - 1)
        };
        self.tables.iter().zip(&patterns.0).map(row)
    }
}
