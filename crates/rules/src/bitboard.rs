//! Bitboards: sets of squares, one bit each.

use std::fmt::Debug;
use std::hash::Hash;
use std::ops::{BitAnd, BitOr, BitXor, Not};

/// A set of squares, one bit each: `u64` for most boards and [`Wide`] for the largest.
pub trait Bitboard:
    Copy
    + Ord
    + Hash
    + Debug
    + Send
    + Sync
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + 'static
{
    /// The set with no squares.
    const EMPTY: Self;
    /// How many bits there are.
    const BITS: usize;

    /// The set of one square.
    fn single(bit: u8) -> Self;

    /// The 64-bit words, lowest first.
    fn words(&self) -> &[u64];

    /// Moves every bit up, or down if `by` is negative. Bits that leave at one end may come back
    /// at the other, so mask them away first.
    fn shifted(self, by: i32) -> Self;

    /// The lowest `count` bits in the opposite order.
    fn reversed(self, count: usize) -> Self;

    /// Removes the lowest square and returns it.
    fn pop(&mut self) -> Option<u8>;

    /// The set of the lowest square alone, if there is one.
    #[inline]
    fn lowest(mut self) -> Self {
        self.pop().map_or(Self::EMPTY, Self::single)
    }

    /// The set of the highest square alone, if there is one.
    fn highest(self) -> Self;

    /// Whether the set has exactly one square.
    #[inline]
    fn is_single(mut self) -> bool {
        self.pop().is_some() && !self.any()
    }

    /// Whether the set has any square.
    #[inline]
    fn any(self) -> bool {
        self != Self::EMPTY
    }

    /// Whether the set has this square.
    #[inline]
    fn has(self, bit: u8) -> bool {
        (self & Self::single(bit)).any()
    }

    /// How many squares the set has.
    #[inline]
    fn count(self) -> u32 {
        self.words().iter().map(|word| word.count_ones()).sum()
    }

    /// The squares, lowest first.
    #[inline]
    fn bits(mut self) -> impl Iterator<Item = u8> {
        std::iter::from_fn(move || self.pop())
    }

    /// The set of these squares.
    fn from_bits(bits: impl IntoIterator<Item = u8>) -> Self {
        bits.into_iter().fold(Self::EMPTY, |set, bit| set | Self::single(bit))
    }
}

impl Bitboard for u64 {
    const EMPTY: u64 = 0;
    const BITS: usize = 64;

    #[inline]
    fn single(bit: u8) -> u64 {
        1 << bit
    }

    #[inline]
    fn words(&self) -> &[u64] {
        std::slice::from_ref(self)
    }

    #[inline]
    fn shifted(self, by: i32) -> u64 {
        // A rotation goes either way without a branch.
        self.rotate_left(by as u32)
    }

    #[inline]
    fn reversed(self, count: usize) -> u64 {
        self.reverse_bits() >> (64 - count)
    }

    #[inline]
    fn pop(&mut self) -> Option<u8> {
        let lowest = (*self != 0).then(|| self.trailing_zeros() as u8)?;
        *self &= *self - 1;
        Some(lowest)
    }

    #[inline]
    fn lowest(self) -> u64 {
        self & self.wrapping_neg()
    }

    #[inline]
    fn highest(self) -> u64 {
        self & 1 << (self | 1).ilog2()
    }
}

/// A bitboard of 192 bits, which has room for every cell of a 12×12 board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Wide([u64; 3]);

impl Bitboard for Wide {
    const EMPTY: Wide = Wide([0; 3]);
    const BITS: usize = 192;

    #[inline]
    fn single(bit: u8) -> Wide {
        Wide(std::array::from_fn(|word| u64::from(word == usize::from(bit / 64)) << (bit % 64)))
    }

    #[inline]
    fn words(&self) -> &[u64] {
        &self.0
    }

    #[inline]
    fn shifted(self, by: i32) -> Wide {
        let words = by.div_euclid(64);
        let bits = by.rem_euclid(64);
        let word = |index: i32| u128::from(self.0.get(index as usize).copied().unwrap_or(0));
        Wide(std::array::from_fn(|index| {
            let source = index as i32 - words;
            ((word(source) << 64 | word(source - 1)) << bits >> 64) as u64
        }))
    }

    #[inline]
    fn reversed(self, count: usize) -> Wide {
        let [low, middle, high] = self.0.map(u64::reverse_bits);
        Wide([high, middle, low]).shifted(count as i32 - 192)
    }

    #[inline]
    fn pop(&mut self) -> Option<u8> {
        self.0.iter_mut().zip([0, 64, 128]).find_map(|(word, base)| Some(word.pop()? + base))
    }

    #[inline]
    fn highest(self) -> Wide {
        let [low, middle, high] = self.0;
        Wide(match (middle, high) {
            (0, 0) => [low.highest(), 0, 0],
            (_, 0) => [0, middle.highest(), 0],
            _ => [0, 0, high.highest()],
        })
    }
}

macro_rules! word_by_word {
    ($($operator:ident $method:ident),*) => {$(
        impl $operator for Wide {
            type Output = Wide;

            #[inline]
            fn $method(self, other: Wide) -> Wide {
                Wide(std::array::from_fn(|word| self.0[word].$method(other.0[word])))
            }
        }
    )*};
}
word_by_word!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl Not for Wide {
    type Output = Wide;

    #[inline]
    fn not(self) -> Wide {
        Wide(self.0.map(u64::not))
    }
}
