//! The dot products of bytes in plain Rust. The SIMD modules compute exactly the same.

use super::forward::{for_each_nonzero, kernels};
use crate::kinds::sparse::blocks::{Activations, HEAD_BLOCK, HeadQuad, POLICY_BLOCK, PolicyBlock};

kernels!();

/// A mask with a bit for each group of four activations that is not all zero.
#[inline]
fn nonzero(tile: &Activations) -> u32 {
    let fours = tile.0.as_chunks::<4>().0.iter().enumerate();
    fours.fold(0, |nonzero, (index, &four)| nonzero | u32::from(four != [0; 4]) << index)
}

/// For each unit of a head block, the dot product of its weights with the activations.
#[inline]
fn head_sums(activations: &[Activations], quads: &[HeadQuad]) -> [i32; HEAD_BLOCK] {
    let mut sums = [0; HEAD_BLOCK];
    for_each_nonzero(activations, quads, nonzero, |units, quad| {
        for (sum, weights) in sums.iter_mut().zip(&quad.0) {
            *sum += products(&units, weights);
        }
    });
    sums
}

#[inline]
fn dot(units: &[u8; POLICY_BLOCK], block: &PolicyBlock) -> i32 {
    products(units, &block.0)
}

#[inline]
fn products<const N: usize>(units: &[u8; N], weights: &[i8; N]) -> i32 {
    (0..N).map(|n| i32::from(i16::from(units[n]) * i16::from(weights[n]))).sum()
}
