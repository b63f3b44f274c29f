//! The byte products on x86-64. Each `transmute` is between plain integers of one size.

use std::arch::x86_64::*;
use std::mem::transmute;

use super::*;

pub mod avx2 {
    use super::*;

    kernels!(#[target_feature(enable = "avx2,bmi1,popcnt")]);

    pub fn is_detected() -> bool {
        is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("popcnt")
    }

    /// Adds to each lane the four products of its bytes.
    #[inline]
    #[target_feature(enable = "avx2")]
    fn accumulate(sums: __m256i, units: __m256i, weights: __m256i) -> __m256i {
        _mm256_add_epi32(
            sums,
            _mm256_madd_epi16(_mm256_maddubs_epi16(units, weights), _mm256_set1_epi16(1)),
        )
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    fn head_sums(activations: &[Activations], quads: &[HeadQuad]) -> [i32; HEAD_BLOCK] {
        let mut sums = [_mm256_setzero_si256(); 4];
        for (tile, quads) in activations.iter().zip(quads.as_chunks::<{ TILE / 4 }>().0) {
            for (&four, &quad) in tile.0.as_chunks().0.iter().zip(quads) {
                let units = _mm256_set1_epi32(i32::from_le_bytes(four));
                let weights = unsafe { transmute::<HeadQuad, [__m256i; 4]>(quad) };
                for (sum, weights) in sums.iter_mut().zip(weights) {
                    *sum = accumulate(*sum, units, weights);
                }
            }
        }
        unsafe { transmute(sums) }
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    fn dot(units: &[u8; POLICY_BLOCK], block: &PolicyBlock) -> i32 {
        let units = unsafe { transmute::<[u8; POLICY_BLOCK], [__m256i; 2]>(*units) };
        let weights = unsafe { transmute::<PolicyBlock, [__m256i; 2]>(*block) };
        let low = accumulate(_mm256_setzero_si256(), units[0], weights[0]);
        let lanes =
            unsafe { transmute::<__m256i, [i32; 8]>(accumulate(low, units[1], weights[1])) };
        lanes.into_iter().fold(0, i32::wrapping_add)
    }
}

pub mod avx512 {
    use super::*;

    kernels!(#[target_feature(enable = "avx512bw,avx512vl,avx512vnni,bmi1,popcnt")]);

    pub fn is_detected() -> bool {
        avx2::is_detected()
            && is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512vl")
            && is_x86_feature_detected!("avx512vnni")
    }

    #[inline]
    #[target_feature(enable = "avx512vnni")]
    fn head_sums(activations: &[Activations], quads: &[HeadQuad]) -> [i32; HEAD_BLOCK] {
        // One chain of sums would wait on the instruction's latency.
        const CHAINS: usize = 4;
        let mut chains = [[_mm512_setzero_si512(); 2]; CHAINS];
        for (tile, quads) in activations.iter().zip(quads.as_chunks::<{ TILE / 4 }>().0) {
            let fours = tile.0.as_chunks::<4>().0.as_chunks::<CHAINS>().0;
            for (fours, quads) in fours.iter().zip(quads.as_chunks::<CHAINS>().0) {
                for (chain, [low, high]) in chains.iter_mut().enumerate() {
                    let units = _mm512_set1_epi32(i32::from_le_bytes(fours[chain]));
                    let weights = unsafe { transmute::<HeadQuad, [__m512i; 2]>(quads[chain]) };
                    *low = _mm512_dpbusd_epi32(*low, units, weights[0]);
                    *high = _mm512_dpbusd_epi32(*high, units, weights[1]);
                }
            }
        }
        let [mut sums, rest @ ..] = chains;
        for [low, high] in rest {
            sums = [_mm512_add_epi32(sums[0], low), _mm512_add_epi32(sums[1], high)];
        }
        unsafe { transmute(sums) }
    }

    #[inline]
    #[target_feature(enable = "avx512vnni")]
    fn dot(units: &[u8; POLICY_BLOCK], block: &PolicyBlock) -> i32 {
        let units = unsafe { transmute::<[u8; POLICY_BLOCK], __m512i>(*units) };
        let weights = unsafe { transmute::<PolicyBlock, __m512i>(*block) };
        _mm512_reduce_add_epi32(_mm512_dpbusd_epi32(_mm512_setzero_si512(), units, weights))
    }
}
