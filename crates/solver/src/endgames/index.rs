//! Gives every endgame a place in one table.

use std::ops::Range;

use crownhead_rules::Bitboard;

use super::MOST_PIECES;
use super::endgame::{Army, Endgame};

/// The table has a block for each pair of army sizes, fewest pieces first. Within a block the
/// armies count up as numbers, the other side's fastest. A third of the places are illegal, which
/// is the price of an index this quick.
pub struct Index {
    /// By their size: all armies, in order.
    armies: [Vec<Army>; MOST_PIECES],
    /// By the mover's army's size and the other's: where the block starts.
    starts: [[usize; MOST_PIECES]; MOST_PIECES],
    places: usize,
}

impl Index {
    pub fn new() -> Index {
        let armies = std::array::from_fn(|size| armies(size, 64));
        let mut index = Index { armies, starts: Default::default(), places: 0 };
        for (mover, other) in blocks() {
            index.starts[mover][other] = index.places;
            index.places += index.armies[mover].len() * index.armies[other].len();
        }
        index
    }

    /// The table's length.
    pub fn places(&self) -> usize {
        self.places
    }

    /// The places of the endgames with this many pieces.
    pub fn places_with(&self, pieces: usize) -> Range<usize> {
        let end = if pieces == MOST_PIECES { self.places } else { self.starts[1][pieces] };
        self.starts[1][pieces - 1]..end
    }

    /// The place of an endgame in which both sides have pieces, and not too many.
    pub fn place(&self, Endgame { mover, other }: Endgame) -> usize {
        let width = self.armies[other.count()].len();
        self.starts[mover.count()][other.count()] + rank(mover) * width + rank(other)
    }

    /// The endgame in a place, legal or not.
    pub fn endgame(&self, place: usize) -> Endgame {
        let begun = blocks().take_while(|&(mover, other)| self.starts[mover][other] <= place);
        let (mover, other) = begun.last().expect("the first block starts at 0");
        let (offset, width) = (place - self.starts[mover][other], self.armies[other].len());
        Endgame {
            mover: self.armies[mover][offset / width],
            other: self.armies[other][offset % width],
        }
    }
}

/// The sizes of the mover's army and of the other, in the order of their blocks.
fn blocks() -> impl Iterator<Item = (usize, usize)> {
    (2..=MOST_PIECES).flat_map(|pieces| (1..pieces).map(move |mover| (mover, pieces - mover)))
}

/// The armies of a size that use only the lowest `bits`, in order.
fn armies(size: usize, bits: u8) -> Vec<Army> {
    let Some(fewer) = size.checked_sub(1) else { return vec![Army::default()] };
    let under = |top| armies(fewer, top).into_iter().map(move |rest| Army(rest.0 | 1 << top));
    (0..bits).flat_map(under).collect()
}

/// How many armies of the same size come before this one: the combinatorial number system.
fn rank(army: Army) -> usize {
    army.0.bits().zip(1..).map(|(bit, nth)| usize::from(CHOOSE[usize::from(bit)][nth])).sum()
}

/// Pascal's triangle, as far as [`rank`] needs it.
const CHOOSE: [[u16; MOST_PIECES]; 64] = {
    let mut triangle = [[0; MOST_PIECES]; 64];
    triangle[0][0] = 1;
    let mut cell = MOST_PIECES;
    while cell < 64 * MOST_PIECES {
        let (n, k) = (cell / MOST_PIECES, cell % MOST_PIECES);
        triangle[n][k] = if k == 0 { 1 } else { triangle[n - 1][k - 1] + triangle[n - 1][k] };
        cell += 1;
    }
    triangle
};
