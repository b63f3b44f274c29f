//! Keeps the accumulator's sums within an `i16`, in any position.

use super::blocks::MAX_ACTIVATION;
use crate::Layout;

/// The most extra bits of precision, up to 4, at which no position can overflow a sum. Returns
/// `None` if one could overflow even with none.
pub fn extra_bits(hidden: &[f32], units: usize, layout: Layout) -> Option<u32> {
    let largest = largest_sums(hidden, units, layout).into_iter().fold(0.0, f32::max);
    (0..=4).rev().find(|&bits| fits(largest, bits, layout))
}

/// Scales down the weights of each unit that could overflow, and returns whether there was one.
pub fn clip(hidden: &mut [f32], units: usize, layout: Layout) -> bool {
    // The bounds are rounded up, so an average of two networks that only just fit might not fit.
    // The factor of 0.8 leaves a margin for that.
    let limit = 0.8 * f32::from(i16::MAX) / f32::from(MAX_ACTIVATION);
    let sums = largest_sums(hidden, units, layout);
    let mut has_clipped = false;
    for (unit, sum) in sums.into_iter().enumerate().filter(|&(_, sum)| sum > limit) {
        hidden[unit..].iter_mut().step_by(units).for_each(|weight| *weight *= limit / sum);
        has_clipped = true;
    }
    has_clipped
}

/// Whether a float sum fits once it is scaled. There must be room for a rounding error of 1 in each
/// term, and for the rounding of the activation.
fn fits(sum: f32, bits: u32, layout: Layout) -> bool {
    sum * f32::from(MAX_ACTIVATION << bits) + terms(layout) as f32
        <= f32::from(i16::MAX - MAX_ACTIVATION)
}

/// The most terms in a sum: the inputs that can be on, and the bias.
fn terms(layout: Layout) -> usize {
    layout.most_active + 1
}

/// For each unit, a bound on the magnitude of its sum: the total of its largest [`terms`] weights.
fn largest_sums(hidden: &[f32], units: usize, layout: Layout) -> Vec<f32> {
    let terms = terms(layout);
    let mut sizes = Vec::new();
    let largest_sum = |unit: usize| {
        sizes.clear();
        sizes.extend(hidden[unit..].iter().step_by(units).map(|weight| weight.abs()));
        sizes.select_nth_unstable_by(terms - 1, |one, other| other.total_cmp(one));
        // Each term is rounded up to a whole number of 256ths. The sum is then exact, and does not
        // depend on the order in which the selection left the terms.
        sizes[..terms].iter().map(|size| (size * 256.0 + 1.0) as u32 as f32).sum::<f32>() / 256.0
    };
    (0..units).map(largest_sum).collect()
}
