//! Detects the processor's SIMD instruction sets at run time.

use std::fmt;

/// An instruction set that this processor has. It is chosen when the program runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Simd(InstructionSet);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InstructionSet {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Avx512,
    #[cfg(target_arch = "x86_64")]
    Vnni,
    #[cfg(target_arch = "aarch64")]
    Neon,
    #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
    Wasm,
}

impl Simd {
    /// Every set that this processor can run: the portable one first, the fastest last.
    pub fn available() -> Vec<Simd> {
        let sets = [
            (InstructionSet::Portable, true),
            #[cfg(target_arch = "x86_64")]
            (InstructionSet::Avx2, has_avx2()),
            #[cfg(target_arch = "x86_64")]
            (InstructionSet::Avx512, has_avx512()),
            #[cfg(target_arch = "x86_64")]
            (InstructionSet::Vnni, has_avx512() && is_x86_feature_detected!("avx512vnni")),
            #[cfg(target_arch = "aarch64")]
            (InstructionSet::Neon, std::arch::is_aarch64_feature_detected!("neon")),
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            (InstructionSet::Wasm, true),
        ];
        sets.into_iter().filter(|&(_, detected)| detected).map(|(set, _)| Simd(set)).collect()
    }

    /// The fastest set that this processor can run.
    pub fn best() -> Simd {
        Simd::available().pop().unwrap_or(Simd(InstructionSet::Portable))
    }

    /// The instruction set. Unsafe kernels rely on the processor having it, so only this module may
    /// construct a `Simd`.
    #[inline]
    pub(crate) fn set(self) -> InstructionSet {
        self.0
    }
}

impl fmt::Display for Simd {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self.0 {
            InstructionSet::Portable => "portable",
            #[cfg(target_arch = "x86_64")]
            InstructionSet::Avx2 => "avx2",
            #[cfg(target_arch = "x86_64")]
            InstructionSet::Avx512 => "avx512",
            #[cfg(target_arch = "x86_64")]
            InstructionSet::Vnni => "avx512-vnni",
            #[cfg(target_arch = "aarch64")]
            InstructionSet::Neon => "neon",
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            InstructionSet::Wasm => "simd128",
        })
    }
}

/// Whether the processor has every feature that the AVX2 kernels enable.
#[cfg(target_arch = "x86_64")]
fn has_avx2() -> bool {
    is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("popcnt")
}

/// Whether the processor has every feature that the AVX-512 kernels enable.
#[cfg(target_arch = "x86_64")]
fn has_avx512() -> bool {
    has_avx2() && is_x86_feature_detected!("avx512bw") && is_x86_feature_detected!("avx512vl")
}
