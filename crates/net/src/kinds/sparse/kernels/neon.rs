//! The dot products of bytes on 64-bit Arm. Each `transmute` is between plain integers of one size.
//!
//! No activation exceeds 127, so it is also a valid `i8`, and two products fit in 16 bits.

use std::arch::aarch64::*;
use std::mem::transmute;

use super::forward::{for_each_nonzero, kernels};
use crate::kinds::sparse::blocks::{Activations, HEAD_BLOCK, HeadQuad, POLICY_BLOCK, PolicyBlock};

kernels!(#[target_feature(enable = "neon")]);

/// Adds to each 32-bit lane the dot product of its four activations and four weights.
#[inline]
#[target_feature(enable = "neon")]
fn accumulate(sums: int32x4_t, units: int8x16_t, weights: int8x16_t) -> int32x4_t {
    let low = vmull_s8(vget_low_s8(units), vget_low_s8(weights));
    vpadalq_s16(sums, vpaddq_s16(low, vmull_high_s8(units, weights)))
}

#[inline]
#[target_feature(enable = "neon")]
fn nonzero(tile: &Activations) -> u32 {
    const BITS: [uint32x4_t; 8] = {
        let mut bits = [0u32; 32];
        let mut index = 0;
        while index < 32 {
            bits[index] = 1 << index;
            index += 1;
        }
        unsafe { transmute(bits) }
    };
    let mut nonzero = vdupq_n_u32(0);
    let parts = unsafe { transmute::<Activations, [uint32x4_t; 8]>(*tile) };
    for (fours, bits) in parts.into_iter().zip(BITS) {
        nonzero = vorrq_u32(nonzero, vandq_u32(vtstq_u32(fours, fours), bits));
    }
    vaddvq_u32(nonzero)
}

#[inline]
#[target_feature(enable = "neon")]
fn head_sums(activations: &[Activations], quads: &[HeadQuad]) -> [i32; HEAD_BLOCK] {
    let mut sums = [vdupq_n_s32(0); 8];
    let add = |four, &quad: &HeadQuad| {
        let units = vreinterpretq_s8_s32(vdupq_n_s32(i32::from_le_bytes(four)));
        let weights = unsafe { transmute::<HeadQuad, [int8x16_t; 8]>(quad) };
        for (sum, weights) in sums.iter_mut().zip(weights) {
            *sum = accumulate(*sum, units, weights);
        }
    };
    for_each_nonzero(activations, quads, |tile| nonzero(tile), add);
    unsafe { transmute(sums) }
}

#[inline]
#[target_feature(enable = "neon")]
fn dot(units: &[u8; POLICY_BLOCK], block: &PolicyBlock) -> i32 {
    let units = unsafe { transmute::<[u8; POLICY_BLOCK], [int8x16_t; 4]>(*units) };
    let weights = unsafe { transmute::<PolicyBlock, [int8x16_t; 4]>(*block) };
    let mut sums = vdupq_n_s32(0);
    for (units, weights) in units.into_iter().zip(weights) {
        sums = accumulate(sums, units, weights);
    }
    vaddvq_s32(sums)
}
