//! The arithmetic of inference, for each instruction set.
//!
//! The layers are written once, in `layers`, and compiled for each set. Only the two byte products
//! need intrinsics. Integer sums are exact and float sums keep one order, so every path gives the
//! same bits.
#![allow(unsafe_code)]

mod layers;
#[cfg(target_arch = "aarch64")]
mod neon;
mod portable;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
mod wasm;
#[cfg(target_arch = "x86_64")]
mod x86;

use crownhead_rules::Side;

use super::network::Sparse;
use super::state::State;
use crate::kind::Wanted;
use crate::simd::Set;
use crate::{Inputs, Simd, Wdl};

macro_rules! dispatch {
    ($simd:expr, $kernel:ident($($argument:expr),*)) => {
        match $simd.set() {
            Set::Portable => portable::$kernel($($argument),*),
            // SAFETY: a `Simd` is only ever made by `available`, for a set that it has detected.
            #[cfg(target_arch = "x86_64")]
            Set::Avx2 => unsafe { x86::avx2::$kernel($($argument),*) },
            #[cfg(target_arch = "x86_64")]
            Set::Avx512 => unsafe { x86::avx512::$kernel($($argument),*) },
            #[cfg(target_arch = "x86_64")]
            Set::Vnni => unsafe { x86::vnni::$kernel($($argument),*) },
            #[cfg(target_arch = "aarch64")]
            Set::Neon => unsafe { neon::$kernel($($argument),*) },
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            Set::Wasm => wasm::$kernel($($argument),*),
        }
    };
}

/// Brings one side's accumulator up to the inputs, and activates the hidden layer.
#[inline]
pub fn activate(
    simd: Simd,
    network: &Sparse,
    state: &mut State,
    inputs: &Inputs,
    side: Side,
    wanted: Wanted,
) {
    dispatch!(simd, activate(network, state, inputs, side, wanted))
}

#[inline]
pub fn value(simd: Simd, network: &Sparse, state: &State) -> Wdl {
    dispatch!(simd, value(network, state))
}

#[inline]
pub fn policy(simd: Simd, network: &Sparse, state: &State, terms: &[[u32; 2]], logits: &mut [f32]) {
    dispatch!(simd, policy(network, state, terms, logits))
}
