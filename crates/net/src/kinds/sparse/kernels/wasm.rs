//! The dot products of bytes in WebAssembly.
//!
//! Each `transmute` is between plain integers of one size.
//!
//! WebAssembly has a dot product only for 16-bit lanes, so even and odd bytes go separately.

use std::arch::wasm32::*;
use std::mem::transmute;

use super::forward::{for_each_nonzero, kernels};
use crate::kinds::sparse::blocks::{Activations, HEAD_BLOCK, HeadQuad, POLICY_BLOCK, PolicyBlock};

kernels!();

/// Adds to each 32-bit lane the dot product of its four activations and four weights.
#[inline(always)]
fn accumulate(sums: v128, units: v128, weights: v128) -> v128 {
    let even =
        i32x4_dot_i16x8(v128_and(units, i16x8_splat(0xff)), i16x8_shr(i16x8_shl(weights, 8), 8));
    let odd = i32x4_dot_i16x8(u16x8_shr(units, 8), i16x8_shr(weights, 8));
    i32x4_add(sums, i32x4_add(even, odd))
}

#[inline(always)]
fn nonzero(tile: &Activations) -> u32 {
    let halves = unsafe { transmute::<Activations, [[v128; 4]; 2]>(*tile) };
    // Narrowing saturates, so only a group of four zeros comes out as zero.
    let [low, high] = halves.map(|[a, b, c, d]| {
        let fours = i8x16_narrow_i16x8(i16x8_narrow_i32x4(a, b), i16x8_narrow_i32x4(c, d));
        u32::from(i8x16_bitmask(i8x16_gt(fours, i8x16_splat(0))))
    });
    low | high << 16
}

#[inline(always)]
fn head_sums(activations: &[Activations], quads: &[HeadQuad]) -> [i32; HEAD_BLOCK] {
    let mut sums = [i32x4_splat(0); 8];
    let add = |four, &quad: &HeadQuad| {
        let units = i32x4_splat(i32::from_le_bytes(four));
        let weights = unsafe { transmute::<HeadQuad, [v128; 8]>(quad) };
        for (sum, weights) in sums.iter_mut().zip(weights) {
            *sum = accumulate(*sum, units, weights);
        }
    };
    for_each_nonzero(activations, quads, nonzero, add);
    unsafe { transmute(sums) }
}

#[inline(always)]
fn dot(units: &[u8; POLICY_BLOCK], block: &PolicyBlock) -> i32 {
    let units = unsafe { transmute::<[u8; POLICY_BLOCK], [v128; 4]>(*units) };
    let weights = unsafe { transmute::<PolicyBlock, [v128; 4]>(*block) };
    let mut sums = i32x4_splat(0);
    for (units, weights) in units.into_iter().zip(weights) {
        sums = accumulate(sums, units, weights);
    }
    unsafe { transmute::<v128, [i32; 4]>(sums) }.iter().sum()
}
