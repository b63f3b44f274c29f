//! The seeded random number generator, and a hash for keys and seeds.

use std::convert::Infallible;

use rand::{RngExt, TryRng};
use rand_pcg::Pcg64Mcg;

/// A seeded generator for [`rand`], which gives the same numbers on every platform.
#[derive(Clone, Debug)]
pub struct Random(Pcg64Mcg);

impl Random {
    /// The generator for a seed.
    pub fn new(seed: u64) -> Random {
        Random(Pcg64Mcg::new(u128::from(mix(seed, 1)) << 64 | u128::from(mix(seed, 2))))
    }

    /// One of a seed's independent streams, named by a path such as `[round, job]`.
    pub fn stream(seed: u64, path: &[u64]) -> Random {
        Random::new(path.iter().fold(mix(0, seed), |state, &step| mix(state, step)))
    }

    /// One of the items, each as likely as any other.
    ///
    /// # Panics
    /// If there are none.
    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.random_range(0..items.len() as u64) as usize]
    }
}

impl TryRng for Random {
    type Error = Infallible;

    #[inline]
    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        self.0.try_next_u32()
    }

    #[inline]
    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        self.0.try_next_u64()
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        self.0.try_fill_bytes(bytes)
    }
}

/// Mixes a word into a hash, with SplitMix64's finaliser. Chain calls to make a
/// [`key`](crate::Game::key).
#[inline]
pub fn mix(hash: u64, word: u64) -> u64 {
    let mut bits = (hash.rotate_left(23) ^ word).wrapping_add(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}
