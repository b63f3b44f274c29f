//! The dot products of bytes on x86-64. Each `transmute` is between plain integers of one size.
//!
//! A kernel may enable only the features that `simd.rs` detects for its set.

use std::arch::x86_64::*;
use std::mem::transmute;

use super::forward::{for_each_nonzero, kernels};
use crate::kinds::sparse::blocks::{Activations, HEAD_BLOCK, HeadQuad, POLICY_BLOCK, PolicyBlock};

pub mod avx2 {
    use super::*;

    kernels!(#[target_feature(enable = "avx2,bmi1,popcnt")]);

    /// Adds to each 32-bit lane the dot product of its four activations and four weights.
    #[inline]
    #[target_feature(enable = "avx2")]
    fn accumulate(sums: __m256i, units: __m256i, weights: __m256i) -> __m256i {
        let pairs = _mm256_maddubs_epi16(units, weights);
        _mm256_add_epi32(sums, _mm256_madd_epi16(pairs, _mm256_set1_epi16(1)))
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    fn nonzero(tile: &Activations) -> u32 {
        let mut nonzero = 0;
        let parts = unsafe { transmute::<Activations, [__m256i; 4]>(*tile) };
        for (number, fours) in parts.into_iter().enumerate() {
            // No activation exceeds 127, so four of them are never negative as an `i32`.
            let on = _mm256_cmpgt_epi32(fours, _mm256_setzero_si256());
            nonzero |= (_mm256_movemask_ps(_mm256_castsi256_ps(on)) as u32) << (8 * number);
        }
        nonzero
    }

    #[inline]
    #[target_feature(enable = "avx2,bmi1")]
    fn head_sums(activations: &[Activations], quads: &[HeadQuad]) -> [i32; HEAD_BLOCK] {
        let mut sums = [_mm256_setzero_si256(); 4];
        let add = |four, &quad: &HeadQuad| {
            let units = _mm256_set1_epi32(i32::from_le_bytes(four));
            let weights = unsafe { transmute::<HeadQuad, [__m256i; 4]>(quad) };
            for (sum, weights) in sums.iter_mut().zip(weights) {
                *sum = accumulate(*sum, units, weights);
            }
        };
        for_each_nonzero(activations, quads, |tile| nonzero(tile), add);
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

/// Defines the kernels for AVX-512 around a module's own `accumulate`.
macro_rules! wide_kernels {
    (#[$features:meta]) => {
        kernels!(#[$features]);

        #[inline]
        #[$features]
        fn nonzero(tile: &Activations) -> u32 {
            let [low, high] = unsafe { transmute::<Activations, [__m512i; 2]>(*tile) };
            let on = |fours| u32::from(_mm512_test_epi32_mask(fours, fours));
            on(low) | on(high) << 16
        }

        #[inline]
        #[$features]
        fn head_sums(activations: &[Activations], quads: &[HeadQuad]) -> [i32; HEAD_BLOCK] {
            // Four sets of sums take turns, since a single one would wait on the instruction's
            // latency.
            let mut chains = [[_mm512_setzero_si512(); 2]; 4];
            let add = |four, &quad: &HeadQuad| {
                let units = _mm512_set1_epi32(i32::from_le_bytes(four));
                let weights = unsafe { transmute::<HeadQuad, [__m512i; 2]>(quad) };
                let [[low, high], second, third, fourth] = chains;
                let sums = [accumulate(low, units, weights[0]), accumulate(high, units, weights[1])];
                chains = [second, third, fourth, sums];
            };
            for_each_nonzero(activations, quads, |tile| nonzero(tile), add);
            let plus = |one: [__m512i; 2], other: [__m512i; 2]| {
                [_mm512_add_epi32(one[0], other[0]), _mm512_add_epi32(one[1], other[1])]
            };
            unsafe { transmute(plus(plus(chains[0], chains[1]), plus(chains[2], chains[3]))) }
        }

        #[inline]
        #[$features]
        fn dot(units: &[u8; POLICY_BLOCK], block: &PolicyBlock) -> i32 {
            let units = unsafe { transmute::<[u8; POLICY_BLOCK], __m512i>(*units) };
            let weights = unsafe { transmute::<PolicyBlock, __m512i>(*block) };
            _mm512_reduce_add_epi32(accumulate(_mm512_setzero_si512(), units, weights))
        }
    };
}

pub mod avx512 {
    use super::*;

    wide_kernels!(#[target_feature(enable = "avx512bw,avx512vl,bmi1,popcnt")]);

    #[inline]
    #[target_feature(enable = "avx512bw")]
    fn accumulate(sums: __m512i, units: __m512i, weights: __m512i) -> __m512i {
        let pairs = _mm512_maddubs_epi16(units, weights);
        _mm512_add_epi32(sums, _mm512_madd_epi16(pairs, _mm512_set1_epi16(1)))
    }
}

pub mod vnni {
    use super::{_mm512_dpbusd_epi32 as accumulate, *};

    wide_kernels!(#[target_feature(enable = "avx512bw,avx512vl,avx512vnni,bmi1,popcnt")]);
}
