//! Maths functions that give the same bits on every machine, unlike the standard library's.

pub use libm::logf as ln;

/// eˣ for x ≤ 0, to about five digits. It has only sums and products, so it vectorises.
///
/// With `k = round(x × log₂e)` and `r = x − k × ln 2`, `eˣ = 2ᵏ × eʳ`. A Taylor series gives eʳ,
/// and k is added to its exponent bits.
#[inline]
pub(crate) fn exp(x: f32) -> f32 {
    // Adding this rounds to a whole number, and leaves that number in the low bits.
    const ROUNDER: f32 = 1.5 * (1 << 23) as f32;
    let power = if x > -80.0 { x } else { -80.0 } * std::f32::consts::LOG2_E;
    let rounded = power + ROUNDER;
    let rest = (power - (rounded - ROUNDER)) * std::f32::consts::LN_2;
    let series = [1.0 / 24.0, 1.0 / 6.0, 0.5, 1.0, 1.0]
        .iter()
        .fold(1.0 / 120.0, |sum, term| sum * rest + term);
    f32::from_bits(series.to_bits().wrapping_add(rounded.to_bits() << 23))
}

/// Turns logits into probabilities, in place.
#[inline]
pub fn softmax(logits: &mut [f32]) {
    let largest = logits
        .iter()
        .fold(f32::MIN, |largest, &logit| if logit > largest { logit } else { largest });
    logits.iter_mut().for_each(|logit| *logit = exp(*logit - largest));
    let scale = 1.0 / logits.iter().sum::<f32>();
    logits.iter_mut().for_each(|weight| *weight *= scale);
}

/// A draw from the standard Gumbel distribution: `−ln(−ln(u))`, for a uniform u between 0 and 1.
/// `rand_distr` has one too, but its logarithm is the platform's, whose last bits vary.
#[inline]
pub fn gumbel_noise(random: &mut impl rand::RngExt) -> f32 {
    -ln(-ln(random.sample(rand::distr::Open01)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn exp_is_close_over_its_whole_range() {
        for step in 0..8000 {
            let x = step as f32 / -100.0;
            assert!((exp(x) / x.exp() - 1.0).abs() < 2e-5, "{x}");
        }
    }

    #[test]
    fn softmax_survives_extreme_logits() {
        let mut logits = [1e30, -1e30, f32::NEG_INFINITY];
        softmax(&mut logits);
        assert_eq!(logits[0], 1.0);
        assert!(logits[1..].iter().all(|chance| (0.0..1e-30).contains(chance)));
    }
}
