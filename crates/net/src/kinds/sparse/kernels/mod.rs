//! The arithmetic of inference, for each instruction set.
//!
//! The forward pass is written once, in `forward`, and compiled for each set. Only the dot products
//! of bytes, `head_sums` and `dot`, need intrinsics. Integer sums are exact and float sums are
//! added in a fixed order, so every set gives the same bits.
#![allow(unsafe_code)]

mod forward;
#[cfg(target_arch = "aarch64")]
mod neon;
mod portable;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
mod wasm;
#[cfg(target_arch = "x86_64")]
mod x86;

use crownhead_rules::Side;

use super::network::SparseNet;
use super::state::SparseState;
use crate::architecture::Heads;
use crate::simd::InstructionSet;
use crate::{Inputs, Simd};

macro_rules! dispatch {
    ($simd:expr, $kernel:ident($($argument:expr),*)) => {
        match $simd.set() {
            InstructionSet::Portable => portable::$kernel($($argument),*),
            // SAFETY: a `Simd` is only ever made by `available`, for a set that it has detected.
            #[cfg(target_arch = "x86_64")]
            InstructionSet::Avx2 => unsafe { x86::avx2::$kernel($($argument),*) },
            #[cfg(target_arch = "x86_64")]
            InstructionSet::Avx512 => unsafe { x86::avx512::$kernel($($argument),*) },
            #[cfg(target_arch = "x86_64")]
            InstructionSet::Vnni => unsafe { x86::vnni::$kernel($($argument),*) },
            #[cfg(target_arch = "aarch64")]
            InstructionSet::Neon => unsafe { neon::$kernel($($argument),*) },
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            InstructionSet::Wasm => wasm::$kernel($($argument),*),
        }
    };
}

/// Brings one side's accumulator up to the inputs, and activates the hidden layer.
#[inline]
pub fn activate(
    simd: Simd,
    network: &SparseNet,
    state: &mut SparseState,
    inputs: &Inputs,
    side: Side,
    heads: Heads,
) {
    dispatch!(simd, activate(network, state, inputs, side, heads))
}

#[inline]
pub fn value(simd: Simd, network: &SparseNet, state: &SparseState) -> [f32; 3] {
    dispatch!(simd, value(network, state))
}

#[inline]
pub fn policy(
    simd: Simd,
    network: &SparseNet,
    state: &SparseState,
    terms: &[[u32; 2]],
    logits: &mut [f32],
) {
    dispatch!(simd, policy(network, state, terms, logits))
}
