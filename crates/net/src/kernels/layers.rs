//! The forward pass. Each function is inlined into every instruction set's kernel.

use crownhead_rules::Side;

use super::{Activations, HEAD_BLOCK, HeadQuad, ONE, POLICY_BLOCK, PolicyBlock, TILE};
use crate::Wdl;
use crate::math::exp;
use crate::sparse::{Sparse, State};

#[inline(always)]
pub fn activate(network: &Sparse, state: &mut State, side: Side) {
    let accumulator = &mut state.accumulators[side.index()];
    let [came, went] = &mut state.changes;
    let (mut came_count, mut went_count) = (0, 0);
    let words = state.inputs.words().iter().zip(&mut accumulator.words);
    for ((&now, before), first) in words.zip((0..).step_by(64)) {
        came_count += list(now & !*before, first, &mut came[came_count..]);
        went_count += list(*before & !now, first, &mut went[went_count..]);
        *before = now;
    }

    let tiles = accumulator.sums.len();
    let bits = network.extra_bits & 7;
    let half = (1 << bits) / 2;
    for (tile, (stored, activations)) in
        accumulator.sums.iter_mut().zip(&mut state.activations).enumerate()
    {
        let row = |&input: &u32| &network.hidden[input as usize * tiles + tile].0;
        // On the way a sum may wrap; the final one is known to fit.
        let mut sums = stored.0;
        for weights in came[..came_count].iter().map(row) {
            (0..TILE).for_each(|unit| sums[unit] = sums[unit].wrapping_add(weights[unit]));
        }
        for weights in went[..went_count].iter().map(row) {
            (0..TILE).for_each(|unit| sums[unit] = sums[unit].wrapping_sub(weights[unit]));
        }
        stored.0 = sums;
        for (activation, sum) in activations.0.iter_mut().zip(sums) {
            *activation = (sum.wrapping_add(half) >> bits).clamp(0, ONE) as u8;
        }
    }
}

/// Writes out the inputs of a word's bits and counts them. Writing four at a time, wanted or not,
/// spares a mispredicted branch for most words.
#[inline(always)]
fn list(mut bits: u64, first: u32, inputs: &mut [u32]) -> usize {
    let count = bits.count_ones() as usize;
    for four in inputs.as_chunks_mut::<4>().0 {
        for input in four {
            *input = first + bits.trailing_zeros();
            bits &= bits.wrapping_sub(1);
        }
        if bits == 0 {
            break;
        }
    }
    count
}

#[inline(always)]
pub fn value(
    network: &Sparse,
    activations: &[Activations],
    head_sums: impl Fn(&[HeadQuad]) -> [i32; HEAD_BLOCK],
) -> Wdl {
    const LANES: usize = 8;
    let quads = activations.len() * TILE / 4;
    let mut lanes = [[0f32; LANES]; 3];
    for block in 0..network.head_scales.len() / HEAD_BLOCK {
        let sums = head_sums(&network.head[block * quads..][..quads]);
        let (scales, biases) = (nth(&network.head_scales, block), nth(&network.head_biases, block));
        let mut units = [0.0; HEAD_BLOCK];
        for (n, unit) in units.iter_mut().enumerate() {
            let sum = sums[n] as f32 * scales[n] + biases[n];
            *unit = if sum > 0.0 { sum } else { 0.0 };
        }
        for (lanes, weights) in lanes.iter_mut().zip(&network.value) {
            let weights = nth(weights, block);
            for first in (0..HEAD_BLOCK).step_by(LANES) {
                (0..LANES)
                    .for_each(|lane| lanes[lane] += units[first + lane] * weights[first + lane]);
            }
        }
    }
    let mut logits = network.value_biases;
    for (logit, [a, b, c, d, e, f, g, h]) in logits.iter_mut().zip(lanes) {
        *logit += ((a + e) + (c + g)) + ((b + f) + (d + h));
    }
    let [win, draw, loss] = logits;
    let largest = win.max(draw).max(loss);
    let (win, draw, loss) = (exp(win - largest), exp(draw - largest), exp(loss - largest));
    let scale = 1.0 / (win + draw + loss);
    Wdl { win: win * scale, draw: draw * scale, loss: loss * scale }
}

#[inline(always)]
fn nth(units: &[f32], block: usize) -> &[f32; HEAD_BLOCK] {
    &units.as_chunks().0[block]
}

#[inline(always)]
pub fn policy_row(
    network: &Sparse,
    activations: &[Activations],
    row: usize,
    dot: impl Fn(&[u8; POLICY_BLOCK], &PolicyBlock) -> i32,
) -> f32 {
    const A_TILE: usize = TILE / POLICY_BLOCK;
    let blocks = network.policy_blocks;
    let mut sum = 0;
    for (number, block) in network.policy[row * blocks..][..blocks].iter().enumerate() {
        sum += dot(&activations[number / A_TILE].0.as_chunks().0[number % A_TILE], block);
    }
    sum as f32 * network.policy_scales[row]
}
