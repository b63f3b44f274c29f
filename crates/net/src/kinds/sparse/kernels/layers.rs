//! The forward pass. Each function is inlined into every instruction set's kernel.

use crownhead_rules::Side;

use crate::kind::Wanted;
use crate::kinds::sparse::blocks::{
    Activations, HEAD_BLOCK, HeadQuad, ONE, POLICY_BLOCK, PolicyBlock, TILE,
};
use crate::kinds::sparse::network::Sparse;
use crate::kinds::sparse::state::State;
use crate::kinds::sparse::tables::Tables;
use crate::math::exp;
use crate::windows::Digits;
use crate::{Inputs, Wdl};

/// Defines the three kernels around a module's own `head_sums` and `dot`.
macro_rules! kernels {
    ($(#[$features:meta])?) => {
        use crownhead_rules::Side;

        use crate::kind::Wanted;
        use crate::kinds::sparse::kernels::layers;
        use crate::kinds::sparse::network::Sparse;
        use crate::kinds::sparse::state::State;
        use crate::{Inputs, Wdl};

        $(#[$features])?
        pub fn activate(
            network: &Sparse,
            state: &mut State,
            inputs: &Inputs,
            side: Side,
            wanted: Wanted,
        ) {
            layers::activate(network, state, inputs, side, wanted)
        }

        $(#[$features])?
        pub fn value(network: &Sparse, state: &State) -> Wdl {
            layers::value(network, state, |quads| head_sums(&state.activations, quads))
        }

        $(#[$features])?
        pub fn policy(network: &Sparse, state: &State, terms: &[[u32; 2]], logits: &mut [f32]) {
            layers::policy(network, &state.activations, terms, logits, |units, block| dot(units, block))
        }
    };
}

pub(super) use kernels;

#[inline(always)]
pub fn activate(network: &Sparse, state: &mut State, inputs: &Inputs, side: Side, wanted: Wanted) {
    let accumulator = &mut state.accumulators[wanted as usize][side.index()];
    let [came, went] = &mut state.changes;
    let mut came_count = 0;
    let mut went_count = 0;
    let words = inputs.words().iter().zip(&mut accumulator.words);
    for ((&now, before), first) in words.zip((0..).step_by(64)) {
        came_count += list(now & !*before, first, &mut came[came_count..]);
        went_count += list(*before & !now, first, &mut went[went_count..]);
        *before = now;
    }
    let came = &came[..came_count];
    let went = &went[..went_count];

    if let (Some(tables), Wanted::Both) = (&network.tables, wanted) {
        let digits = |&input: &u32| &tables.lookup.digits[input as usize];
        let mut patterns = accumulator.patterns;
        came.iter().map(digits).for_each(|digits| patterns.add(digits));
        went.iter().map(digits).for_each(|digits| patterns.take_away(digits));
        accumulator.patterns = patterns;
        state.patterns = patterns;
    }

    let bits = network.extra_bits & 7;
    let half = (1 << bits) / 2;
    for (tile, (stored, activations)) in
        accumulator.sums.iter_mut().zip(&mut state.activations).enumerate()
    {
        let row = |&input: &u32| &network.hidden[input as usize * network.tiles + tile].0;
        // On the way a sum may wrap; the final one is known to fit.
        let mut sums = stored.0;
        for weights in came.iter().map(row) {
            (0..TILE).for_each(|unit| sums[unit] = sums[unit].wrapping_add(weights[unit]));
        }
        for weights in went.iter().map(row) {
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

/// Calls `visit` with each four hidden units of which any is on, and their weights. Most units are
/// off. `live` has a bit for each four of a tile.
#[inline(always)]
pub fn each_live_quad(
    activations: &[Activations],
    quads: &[HeadQuad],
    live: impl Fn(&Activations) -> u32,
    mut visit: impl FnMut([u8; 4], &HeadQuad),
) {
    for (tile, quads) in activations.iter().zip(quads.as_chunks::<{ TILE / 4 }>().0) {
        let mut live = live(tile);
        while live != 0 {
            let place = live.trailing_zeros() as usize;
            visit(tile.0.as_chunks().0[place], &quads[place]);
            live &= live - 1;
        }
    }
}

#[inline(always)]
pub fn value(
    network: &Sparse,
    state: &State,
    head_sums: impl Fn(&[HeadQuad]) -> [i32; HEAD_BLOCK],
) -> Wdl {
    const LANES: usize = 8;
    let quads = network.tiles * TILE / 4;
    let mut lanes = [[0f32; LANES]; 3];
    for block in 0..network.head_scales.len() / HEAD_BLOCK {
        let mut biases = *nth(&network.head_biases, block);
        if let Some(tables) = &network.tables {
            add_patterns(tables, &state.patterns, block, &mut biases);
        }
        let sums = head_sums(&network.head[block * quads..][..quads]);
        let scales = nth(&network.head_scales, block);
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
    // Four fill a register.
    let [win, draw, loss, _] = [win, draw, loss, largest].map(|logit| exp(logit - largest));
    let scale = 1.0 / (win + draw + loss);
    Wdl { win: win * scale, draw: draw * scale, loss: loss * scale }
}

#[inline(always)]
fn add_patterns(tables: &Tables, patterns: &Digits, block: usize, units: &mut [f32; HEAD_BLOCK]) {
    let blocks = tables.scales.len() / HEAD_BLOCK;
    let mut sums = [0i16; HEAD_BLOCK];
    for row in tables.lookup.rows(patterns) {
        let weights = &tables.blocks[row as usize * blocks + block].0;
        (0..HEAD_BLOCK).for_each(|n| sums[n] = sums[n].wrapping_add(weights[n].into()));
    }
    let scales = nth(&tables.scales, block);
    (0..HEAD_BLOCK).for_each(|n| units[n] += f32::from(sums[n]) * scales[n]);
}

#[inline(always)]
fn nth(units: &[f32], block: usize) -> &[f32; HEAD_BLOCK] {
    &units.as_chunks().0[block]
}

#[inline(always)]
pub fn policy(
    network: &Sparse,
    activations: &[Activations],
    terms: &[[u32; 2]],
    logits: &mut [f32],
    dot: impl Fn(&[u8; POLICY_BLOCK], &PolicyBlock) -> i32,
) {
    const A_TILE: usize = TILE / POLICY_BLOCK;
    let units = |block: usize| &activations[block / A_TILE].0.as_chunks().0[block % A_TILE];
    let blocks = network.policy_blocks;
    let first_units = *units(0);
    for &[place, row] in terms {
        let first = row as usize * blocks;
        let mut sum = dot(&first_units, &network.policy[first]);
        for block in 1..blocks {
            sum += dot(units(block), &network.policy[first + block]);
        }
        logits[place as usize] += sum as f32 * network.policy_scales[row as usize];
    }
}
