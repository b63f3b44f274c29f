//! The arithmetic of inference, for each instruction set. All `unsafe` code is here.
//!
//! The layers are written once, in `layers`, and compiled for each set. Only the two byte products
//! need intrinsics. Integer sums are exact and float sums keep one order, so every path gives the
//! same bits.
#![allow(unsafe_code)]

mod layers;
#[cfg(target_arch = "x86_64")]
mod x86;

use std::fmt;

use crownhead_rules::Side;

use crate::Wdl;
use crate::sparse::{Sparse, State};

/// Hidden units that are summed together, in registers.
pub const TILE: usize = 128;
/// Head units that are summed together.
pub const HEAD_BLOCK: usize = 32;
/// Hidden units in one stretch of a policy row.
pub const POLICY_BLOCK: usize = 64;
/// A fully active hidden unit. With seven bits, two byte products cannot overflow sixteen.
pub const ONE: i16 = 127;

#[derive(Clone, Copy, Debug)]
#[repr(C, align(64))]
pub struct Tile(pub [i16; TILE]);

#[derive(Clone, Copy, Debug)]
#[repr(C, align(64))]
pub struct Activations(pub [u8; TILE]);

impl Activations {
    pub const ZERO: Activations = Activations([0; TILE]);
}

/// For each unit of a head block, its weights from four hidden units in a row.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(64))]
pub struct HeadQuad(pub [[i8; 4]; HEAD_BLOCK]);

#[derive(Clone, Copy, Debug)]
#[repr(C, align(64))]
pub struct PolicyBlock(pub [i8; POLICY_BLOCK]);

/// An instruction set that this processor has. It is chosen when the program runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Simd(Set);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Set {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Avx512,
}

macro_rules! dispatch {
    ($simd:expr, $kernel:ident($($argument:expr),*)) => {
        match $simd.0 {
            Set::Portable => portable::$kernel($($argument),*),
            // SAFETY: a `Simd` is only ever made by `available`, for a set that it has detected.
            #[cfg(target_arch = "x86_64")]
            Set::Avx2 => unsafe { x86::avx2::$kernel($($argument),*) },
            #[cfg(target_arch = "x86_64")]
            Set::Avx512 => unsafe { x86::avx512::$kernel($($argument),*) },
        }
    };
}

impl Simd {
    /// Every set that this processor can run: the portable one first, the fastest last.
    pub fn available() -> Vec<Simd> {
        let sets = [
            (Set::Portable, true),
            #[cfg(target_arch = "x86_64")]
            (Set::Avx2, x86::avx2::is_detected()),
            #[cfg(target_arch = "x86_64")]
            (Set::Avx512, x86::avx512::is_detected()),
        ];
        sets.into_iter().filter(|&(_, detected)| detected).map(|(set, _)| Simd(set)).collect()
    }

    /// The fastest set that this processor can run.
    pub fn best() -> Simd {
        Simd::available().pop().unwrap_or(Simd(Set::Portable))
    }

    /// Brings one side's accumulator up to the state's inputs, and activates the hidden layer.
    #[inline]
    pub(crate) fn activate(self, network: &Sparse, state: &mut State, side: Side) {
        dispatch!(self, activate(network, state, side))
    }

    #[inline]
    pub(crate) fn value(self, network: &Sparse, activations: &[Activations]) -> Wdl {
        dispatch!(self, value(network, activations))
    }

    #[inline]
    pub(crate) fn policy_row(
        self,
        network: &Sparse,
        activations: &[Activations],
        row: usize,
    ) -> f32 {
        dispatch!(self, policy_row(network, activations, row))
    }
}

impl fmt::Display for Simd {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self.0 {
            // Every 64-bit Arm processor has NEON, so the portable code is compiled for it.
            Set::Portable if cfg!(target_arch = "aarch64") => "neon",
            Set::Portable => "portable",
            #[cfg(target_arch = "x86_64")]
            Set::Avx2 => "avx2",
            #[cfg(target_arch = "x86_64")]
            Set::Avx512 => "avx512-vnni",
        })
    }
}

/// Defines the three kernels around a module's own `head_sums` and `dot`.
macro_rules! kernels {
    ($(#[$features:meta])?) => {
        $(#[$features])?
        pub fn activate(network: &Sparse, state: &mut State, side: Side) {
            layers::activate(network, state, side)
        }

        $(#[$features])?
        pub fn value(network: &Sparse, activations: &[Activations]) -> Wdl {
            layers::value(network, activations, |quads| head_sums(activations, quads))
        }

        $(#[$features])?
        pub fn policy_row(network: &Sparse, activations: &[Activations], row: usize) -> f32 {
            layers::policy_row(network, activations, row, |units, block| dot(units, block))
        }
    };
}
#[cfg(target_arch = "x86_64")]
use kernels;

mod portable {
    use super::*;

    kernels!();

    #[inline]
    fn head_sums(activations: &[Activations], quads: &[HeadQuad]) -> [i32; HEAD_BLOCK] {
        let mut sums = [0; HEAD_BLOCK];
        let fours = activations.iter().flat_map(|tile| tile.0.as_chunks::<4>().0);
        for (units, quad) in fours.zip(quads).filter(|(units, _)| **units != [0; 4]) {
            for (sum, weights) in sums.iter_mut().zip(&quad.0) {
                *sum += products(units, weights);
            }
        }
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
}
