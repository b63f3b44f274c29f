use rand_pcg::Pcg64Mcg;
use rand_pcg::rand_core::Rng;

/// A seeded generator. Its stream is the same on every platform and in every release, because
/// only the raw bits come from PCG and the ranges are made here.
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

    /// 64 random bits.
    #[inline]
    pub fn bits(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A number from 0 up to, but without, `bound`.
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.bits()) * bound as u128) >> 64) as usize
    }

    /// A number strictly between 0 and 1, so that its logarithm is finite.
    #[inline]
    pub fn uniform(&mut self) -> f32 {
        ((self.bits() >> 41) as f32 + 0.5) / (1u32 << 23) as f32
    }

    /// True with the given probability.
    #[inline]
    pub fn chance(&mut self, probability: f32) -> bool {
        self.uniform() < probability
    }

    /// One of the items.
    ///
    /// # Panics
    /// If there are none.
    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }

    /// Puts the items in a random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}

/// Folds a word into a hash (SplitMix64's finaliser). Chain it to make a [`key`](crate::Game::key).
#[inline]
pub fn mix(hash: u64, word: u64) -> u64 {
    let mut bits = (hash.rotate_left(23) ^ word).wrapping_add(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}
