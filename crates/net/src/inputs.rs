//! A position's binary inputs, as a bit set.

use crownhead_rules::Bitboard;

use crate::{InputVersion, Layout};

/// The inputs that are on in a position.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Inputs {
    /// A bit for each input, and a spare word so that a plane can always be written as two words.
    words: Vec<u64>,
    pub(crate) version: InputVersion,
}

impl Inputs {
    /// The inputs of a layout, all off.
    pub fn new(layout: Layout) -> Inputs {
        Inputs { words: vec![0; layout.inputs.div_ceil(64) + 1], version: layout.version }
    }

    /// Switches one input on.
    #[inline]
    pub fn set(&mut self, input: usize) {
        self.words[input / 64] |= 1 << (input % 64);
    }

    /// Switches on input `first + n` for each bit n of the plane.
    #[inline]
    pub fn set_plane(&mut self, first: usize, plane: impl Bitboard) {
        for (&bits, word) in plane.words().iter().zip(first / 64..) {
            let spread = u128::from(bits) << (first % 64);
            // Separate bounds checks keep the compiler from merging the two words into one wide
            // load, which would stall on the previous plane's stores.
            if let Some(low) = self.words.get_mut(word) {
                *low |= spread as u64;
            }
            if let Some(high) = self.words.get_mut(word + 1) {
                *high |= (spread >> 64) as u64;
            }
        }
    }

    #[inline]
    pub(crate) fn clear(&mut self) {
        self.words.fill(0);
    }

    /// The inputs that are on, lowest first.
    pub fn active(&self) -> impl Iterator<Item = usize> + '_ {
        let words = self.words.iter().zip((0..).step_by(64));
        words.flat_map(|(word, first)| word.bits().map(move |bit| first + usize::from(bit)))
    }

    /// The bit set. Input n is bit `n % 64` of word `n / 64`.
    #[inline]
    pub fn words(&self) -> &[u64] {
        &self.words[..self.words.len() - 1]
    }
}
