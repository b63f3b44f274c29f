//! Keeping a hidden unit's sum within sixteen bits, in any position.

use super::blocks::ONE;
use crate::Layout;

/// The most precision at which no position can overflow a sum.
pub fn extra_bits(hidden: &[f32], units: usize, layout: Layout) -> Option<u32> {
    let largest = largest_sums(hidden, units, layout).into_iter().fold(0.0, f32::max);
    (0..=4).rev().find(|&bits| fits(largest, bits, layout))
}

/// Scales down each unit that could overflow, and says whether there was one.
pub fn confine(hidden: &mut [f32], units: usize, layout: Layout) -> bool {
    // Sums are rounded up, so an average of two networks that only just fit might not.
    let room = 0.8 * f32::from(i16::MAX) / f32::from(ONE);
    let sums = largest_sums(hidden, units, layout);
    let mut has_shrunk = false;
    for (unit, sum) in sums.into_iter().enumerate().filter(|&(_, sum)| sum > room) {
        hidden[unit..].iter_mut().step_by(units).for_each(|weight| *weight *= room / sum);
        has_shrunk = true;
    }
    has_shrunk
}

fn fits(sum: f32, bits: u32, layout: Layout) -> bool {
    sum * f32::from(ONE << bits) + terms(layout) as f32 <= f32::from(i16::MAX - ONE)
}

/// The inputs that can be on, and the bias.
fn terms(layout: Layout) -> usize {
    layout.most_active + 1
}

/// For each unit, a bound on the size of its sum.
fn largest_sums(hidden: &[f32], units: usize, layout: Layout) -> Vec<f32> {
    let terms = terms(layout);
    let mut sizes = Vec::new();
    let largest_sum = |unit: usize| {
        sizes.clear();
        sizes.extend(hidden[unit..].iter().step_by(units).map(|weight| weight.abs()));
        sizes.select_nth_unstable_by(terms - 1, |one, other| other.total_cmp(one));
        // Whole numbers, so that the sum does not depend on the order that selecting leaves.
        sizes[..terms].iter().map(|size| (size * 256.0 + 1.0) as u32 as f32).sum::<f32>() / 256.0
    };
    (0..units).map(largest_sum).collect()
}
