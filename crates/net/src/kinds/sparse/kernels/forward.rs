//! The sparse network's forward pass, which is inlined into every instruction set's kernels.

use crownhead_rules::Side;

use crate::architecture::Heads;
use crate::kinds::sparse::blocks::{
    Activations, HEAD_BLOCK, HeadQuad, MAX_ACTIVATION, POLICY_BLOCK, PolicyBlock, TILE,
};
use crate::kinds::sparse::network::SparseNet;
use crate::kinds::sparse::state::SparseState;
use crate::kinds::sparse::tables::QuantisedTables;
use crate::math::exp;
use crate::windows::PatternIndices;
use crate::{Inputs, Wdl};

/// Defines the three kernels around a module's own `head_sums` and `dot`.
macro_rules! kernels {
    ($(#[$features:meta])?) => {
        use crownhead_rules::Side;

        use crate::architecture::Heads;
        use crate::kinds::sparse::kernels::forward;
        use crate::kinds::sparse::network::SparseNet;
        use crate::kinds::sparse::state::SparseState;
        use crate::{Inputs, Wdl};

        $(#[$features])?
        pub fn activate(
            network: &SparseNet,
            state: &mut SparseState,
            inputs: &Inputs,
            side: Side,
            heads: Heads,
        ) {
            forward::activate(network, state, inputs, side, heads)
        }

        $(#[$features])?
        pub fn value(network: &SparseNet, state: &SparseState) -> Wdl {
            forward::value(network, state, |quads| head_sums(&state.activations, quads))
        }

        $(#[$features])?
        pub fn policy(network: &SparseNet, state: &SparseState, terms: &[[u32; 2]], logits: &mut [f32]) {
            forward::policy(network, &state.activations, terms, logits, |units, block| dot(units, block))
        }
    };
}

pub(super) use kernels;

/// Updates an accumulator by the inputs that differ from its last position, and applies the clipped
/// ReLU: `activation = clamp(round(sum / 2^extra_bits), 0, 127)`.
#[inline(always)]
pub fn activate(
    network: &SparseNet,
    state: &mut SparseState,
    inputs: &Inputs,
    side: Side,
    heads: Heads,
) {
    let accumulator = &mut state.accumulators[heads as usize][side.index()];
    let [added, removed] = &mut state.changes;
    let mut added_count = 0;
    let mut removed_count = 0;
    let words = inputs.words().iter().zip(&mut accumulator.words);
    for ((&now, before), first) in words.zip((0..).step_by(64)) {
        added_count += list_bits(now & !*before, first, &mut added[added_count..]);
        removed_count += list_bits(*before & !now, first, &mut removed[removed_count..]);
        *before = now;
    }
    let added = &added[..added_count];
    let removed = &removed[..removed_count];

    if let (Some(tables), Heads::Both) = (&network.tables, heads) {
        let digits = |&input: &u32| &tables.lookup.digits[input as usize];
        let mut patterns = accumulator.patterns;
        added.iter().map(digits).for_each(|digits| patterns.add(digits));
        removed.iter().map(digits).for_each(|digits| patterns.subtract(digits));
        accumulator.patterns = patterns;
        state.patterns = patterns;
    }

    let bits = network.extra_bits & 7;
    let half = (1 << bits) / 2;
    for (tile, (stored, activations)) in
        accumulator.sums.iter_mut().zip(&mut state.activations).enumerate()
    {
        let row = |&input: &u32| &network.hidden[input as usize * network.tiles + tile].0;
        // A partial sum may wrap around, but `overflow` has made sure that the final one fits.
        let mut sums = stored.0;
        for weights in added.iter().map(row) {
            (0..TILE).for_each(|unit| sums[unit] = sums[unit].wrapping_add(weights[unit]));
        }
        for weights in removed.iter().map(row) {
            (0..TILE).for_each(|unit| sums[unit] = sums[unit].wrapping_sub(weights[unit]));
        }
        stored.0 = sums;
        for (activation, sum) in activations.0.iter_mut().zip(sums) {
            *activation = (sum.wrapping_add(half) >> bits).clamp(0, MAX_ACTIVATION) as u8;
        }
    }
}

/// Writes `first + n` to `inputs` for each set bit n, and returns their number. It always writes
/// four at a time, even past the last bit, which spares most words a mispredicted branch.
#[inline(always)]
fn list_bits(mut bits: u64, first: u32, inputs: &mut [u32]) -> usize {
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

/// Calls `visit` with each group of four activations that is not all zero, and with its weights.
/// Most activations are zero, so this skips much of the work. `nonzero` gives a mask with a bit for
/// each such group in a tile.
#[inline(always)]
pub fn for_each_nonzero(
    activations: &[Activations],
    quads: &[HeadQuad],
    nonzero: impl Fn(&Activations) -> u32,
    mut visit: impl FnMut([u8; 4], &HeadQuad),
) {
    for (tile, quads) in activations.iter().zip(quads.as_chunks::<{ TILE / 4 }>().0) {
        let mut nonzero = nonzero(tile);
        while nonzero != 0 {
            let index = nonzero.trailing_zeros() as usize;
            visit(tile.0.as_chunks().0[index], &quads[index]);
            nonzero &= nonzero - 1;
        }
    }
}

/// The value head. Each head unit is `ReLU(integer sum × scale + bias + patterns)`, and the chances
/// are the softmax of a float layer over those units. `head_sums` gives a block's integer sums.
#[inline(always)]
pub fn value(
    network: &SparseNet,
    state: &SparseState,
    head_sums: impl Fn(&[HeadQuad]) -> [i32; HEAD_BLOCK],
) -> Wdl {
    const LANES: usize = 8;
    let quads = network.tiles * TILE / 4;
    // Each of the three logits is summed in eight lanes, which vectorises and fixes the order.
    let mut lanes = [[0f32; LANES]; 3];
    for block in 0..network.head_scales.len() / HEAD_BLOCK {
        let mut biases = *head_block(&network.head_biases, block);
        if let Some(tables) = &network.tables {
            add_patterns(tables, &state.patterns, block, &mut biases);
        }
        let sums = head_sums(&network.head[block * quads..][..quads]);
        let scales = head_block(&network.head_scales, block);
        let mut units = [0.0; HEAD_BLOCK];
        for (n, unit) in units.iter_mut().enumerate() {
            let sum = sums[n] as f32 * scales[n] + biases[n];
            *unit = if sum > 0.0 { sum } else { 0.0 };
        }
        for (lanes, weights) in lanes.iter_mut().zip(&network.value) {
            let weights = head_block(weights, block);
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
    // The unused fourth element lets the three exponentials fill one SIMD register.
    let [win, draw, loss, _] = [win, draw, loss, largest].map(|logit| exp(logit - largest));
    let scale = 1.0 / (win + draw + loss);
    Wdl { win: win * scale, draw: draw * scale, loss: loss * scale }
}

/// Adds the table rows of the position's patterns to one block of head units.
#[inline(always)]
fn add_patterns(
    tables: &QuantisedTables,
    patterns: &PatternIndices,
    block: usize,
    units: &mut [f32; HEAD_BLOCK],
) {
    let blocks = tables.scales.len() / HEAD_BLOCK;
    let mut sums = [0i16; HEAD_BLOCK];
    for row in tables.lookup.rows(patterns) {
        let weights = &tables.blocks[row as usize * blocks + block].0;
        (0..HEAD_BLOCK).for_each(|n| sums[n] = sums[n].wrapping_add(weights[n].into()));
    }
    let scales = head_block(&tables.scales, block);
    (0..HEAD_BLOCK).for_each(|n| units[n] += f32::from(sums[n]) * scales[n]);
}

/// The part of a vector over the head units that belongs to one block.
#[inline(always)]
fn head_block(units: &[f32], block: usize) -> &[f32; HEAD_BLOCK] {
    &units.as_chunks().0[block]
}

/// The policy head. Each term `[index, row]` adds `dot(activations, row's weights) × row's scale`
/// to `logits[index]`.
#[inline(always)]
pub fn policy(
    network: &SparseNet,
    activations: &[Activations],
    terms: &[[u32; 2]],
    logits: &mut [f32],
    dot: impl Fn(&[u8; POLICY_BLOCK], &PolicyBlock) -> i32,
) {
    const BLOCKS_PER_TILE: usize = TILE / POLICY_BLOCK;
    let units = |block: usize| {
        &activations[block / BLOCKS_PER_TILE].0.as_chunks().0[block % BLOCKS_PER_TILE]
    };
    let blocks = network.policy_blocks;
    let first_units = *units(0);
    for &[index, row] in terms {
        let first = row as usize * blocks;
        let mut sum = dot(&first_units, &network.policy[first]);
        for block in 1..blocks {
            sum += dot(units(block), &network.policy[first + block]);
        }
        logits[index as usize] += sum as f32 * network.policy_scales[row as usize];
    }
}
