use std::fmt;

/// An instruction set that this processor has. It is chosen when the program runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Simd(Set);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Set {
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
            (Set::Portable, true),
            #[cfg(target_arch = "x86_64")]
            (Set::Avx2, has_avx2()),
            #[cfg(target_arch = "x86_64")]
            (Set::Avx512, has_avx512()),
            #[cfg(target_arch = "x86_64")]
            (Set::Vnni, has_avx512() && is_x86_feature_detected!("avx512vnni")),
            #[cfg(target_arch = "aarch64")]
            (Set::Neon, std::arch::is_aarch64_feature_detected!("neon")),
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            (Set::Wasm, true),
        ];
        sets.into_iter().filter(|&(_, detected)| detected).map(|(set, _)| Simd(set)).collect()
    }

    /// The fastest set that this processor can run.
    pub fn best() -> Simd {
        Simd::available().pop().unwrap_or(Simd(Set::Portable))
    }

    /// Kernels rely on this being a set that was detected, so nothing else may make a `Simd`.
    #[inline]
    pub(crate) fn set(self) -> Set {
        self.0
    }
}

impl fmt::Display for Simd {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self.0 {
            Set::Portable => "portable",
            #[cfg(target_arch = "x86_64")]
            Set::Avx2 => "avx2",
            #[cfg(target_arch = "x86_64")]
            Set::Avx512 => "avx512",
            #[cfg(target_arch = "x86_64")]
            Set::Vnni => "avx512-vnni",
            #[cfg(target_arch = "aarch64")]
            Set::Neon => "neon",
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            Set::Wasm => "simd128",
        })
    }
}

/// Every feature that a kernel for [`Set::Avx2`] may enable.
#[cfg(target_arch = "x86_64")]
fn has_avx2() -> bool {
    is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("popcnt")
}

/// Every feature that a kernel for [`Set::Avx512`] may enable.
#[cfg(target_arch = "x86_64")]
fn has_avx512() -> bool {
    has_avx2() && is_x86_feature_detected!("avx512bw") && is_x86_feature_detected!("avx512vl")
}
