//! The sparse network's forward pass, which is inlined into every instruction set's kernels.
//!
//! Its loops are plain `for` loops. An iterator's `fold` may be left as a call, and is then compiled
//! without the instruction set.
#![allow(clippy::needless_range_loop)]

use crownhead_rules::Side;
use prefetch_index::prefetch_index;

use crate::Inputs;
use crate::architecture::Heads;
use crate::kinds::sparse::blocks::{
    Activations, HEAD_BLOCK, HeadQuad, MAX_ACTIVATION, POLICY_BLOCK, PolicyBlock, TILE,
};
use crate::kinds::sparse::network::SparseNet;
use crate::kinds::sparse::state::SparseState;
use crate::kinds::sparse::tables::QuantisedTables;

/// Defines the three kernels around a module's own `head_sums` and `dot`.
macro_rules! kernels {
    ($(#[$features:meta])?) => {
        use crownhead_rules::Side;

        use crate::architecture::Heads;
        use crate::kinds::sparse::kernels::forward;
        use crate::kinds::sparse::network::SparseNet;
        use crate::kinds::sparse::state::SparseState;
        use crate::{Inputs};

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
        pub fn value(network: &SparseNet, state: &SparseState) -> [f32; 3] {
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
    // The shorter list is filled up with an input that has no effect, so that one loop serves both.
    let count = added_count.max(removed_count);
    fill_up(&mut added[added_count..], count - added_count, network.blank_input());
    fill_up(&mut removed[removed_count..], count - removed_count, network.blank_input());
    let changes = || added[..count].iter().zip(&removed[..count]);

    if let (Some(tables), Heads::Both) = (&network.tables, heads) {
        let digits = |&input: &u32| &tables.lookup.digits[input as usize];
        let mut patterns = accumulator.patterns;
        for (added, removed) in changes() {
            patterns.add(digits(added));
            patterns.subtract(digits(removed));
        }
        accumulator.patterns = patterns;
        // The tables are too large for the nearest caches, so their rows are fetched while the
        // hidden layer is summed.
        state.pattern_rows = tables.first_blocks(&patterns);
        for &block in &state.pattern_rows[..tables.lookup.tables.len()] {
            prefetch_index(&tables.blocks, block as usize);
        }
    }

    let bits = network.extra_bits & 7;
    let half = (1 << bits) / 2;
    for (tile, (stored, activations)) in
        accumulator.sums.iter_mut().zip(&mut state.activations).enumerate()
    {
        let row = |&input: &u32| &network.hidden[input as usize * network.tiles + tile].0;
        // A partial sum may wrap around, but `overflow` has made sure that the final one fits.
        let mut sums = stored.0;
        for (added, removed) in changes() {
            let (added, removed) = (row(added), row(removed));
            for unit in 0..TILE {
                sums[unit] = sums[unit].wrapping_add(added[unit]).wrapping_sub(removed[unit]);
            }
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

/// Writes `blank` to at least the first `count` places. That is nearly always one store.
#[inline(always)]
fn fill_up(inputs: &mut [u32], count: usize, blank: u32) {
    inputs[..8].fill(blank);
    if count > 8 {
        inputs[..count].fill(blank);
    }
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
    // The groups are listed first, so that there is one loop, and so one mispredicted branch.
    let mut listed = [0u16; BATCH * TILE / 4 + 8];
    for (tiles, quads) in activations.chunks(BATCH).zip(quads.chunks(BATCH * TILE / 4)) {
        let mut count = 0;
        let mut a_zero = 0;
        for (tile, first) in tiles.iter().zip((0..).step_by(TILE / 4)) {
            let mask = nonzero(tile);
            for (byte, first) in
                mask.to_le_bytes().into_iter().zip([0, 8, 16, 24].map(|it| first + it))
            {
                let bits = &SET_BITS[usize::from(byte)];
                let room: &mut [u16; 8] = listed[count..].first_chunk_mut().expect("there is room");
                for n in 0..8 {
                    room[n] = bits[n] + first;
                }
                count += byte.count_ones() as usize;
            }
            if mask != u32::MAX {
                a_zero = first + mask.trailing_ones() as u16;
            }
        }
        // A group of zeros fills the list up to a multiple of four. If there is none, it is full.
        listed[count..][..4].fill(a_zero);
        // SAFETY: a tile is only bytes, with no padding, and a group needs no alignment.
        let (_, groups, _) = unsafe { tiles.align_to::<[u8; 4]>() };
        let quads = &quads[..groups.len()];
        for &[a, b, c, d] in &listed.as_chunks().0[..count.div_ceil(4)] {
            let [a, b, c, d] = [a as usize, b as usize, c as usize, d as usize];
            visit(groups[a], &quads[a]);
            visit(groups[b], &quads[b]);
            visit(groups[c], &quads[c]);
            visit(groups[d], &quads[d]);
        }
    }
}

/// How many tiles' groups are listed at once.
const BATCH: usize = 4;

/// For each byte, the numbers of its set bits, and then zeros.
static SET_BITS: [[u16; 8]; 256] = {
    let mut table = [[0; 8]; 256];
    let mut byte = 0;
    while byte < 256 {
        let (mut bits, mut count) = (byte as u8, 0);
        while bits != 0 {
            table[byte][count] = bits.trailing_zeros() as u16;
            bits &= bits - 1;
            count += 1;
        }
        byte += 1;
    }
    table
};

/// The value head. Each head unit is `ReLU(integer sum × scale + bias + patterns)`, and the logits
/// are a float layer over those units. `head_sums` gives a block's integer sums.
#[inline(always)]
pub fn value(
    network: &SparseNet,
    state: &SparseState,
    head_sums: impl Fn(&[HeadQuad]) -> [i32; HEAD_BLOCK],
) -> [f32; 3] {
    const LANES: usize = 8;
    let quads = network.tiles * TILE / 4;
    // Each of the three logits is summed in eight lanes, which vectorises and fixes the order.
    let mut lanes = [[0f32; LANES]; 3];
    for block in 0..network.head_scales.len() / HEAD_BLOCK {
        let mut biases = *head_block(&network.head_biases, block);
        if let Some(tables) = &network.tables {
            let rows = &state.pattern_rows[..tables.lookup.tables.len()];
            add_patterns(tables, rows, block, &mut biases);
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
                for lane in 0..LANES {
                    lanes[lane] += units[first + lane] * weights[first + lane];
                }
            }
        }
    }
    let mut logits = network.value_biases;
    for (logit, [a, b, c, d, e, f, g, h]) in logits.iter_mut().zip(lanes) {
        *logit += ((a + e) + (c + g)) + ((b + f) + (d + h));
    }
    logits
}

/// Adds the table rows of the position's patterns to one block of head units.
#[inline(always)]
fn add_patterns(
    tables: &QuantisedTables,
    rows: &[u32],
    block: usize,
    units: &mut [f32; HEAD_BLOCK],
) {
    let mut sums = [0i16; HEAD_BLOCK];
    for &row in rows {
        let weights = &tables.blocks[row as usize + block].0;
        for n in 0..HEAD_BLOCK {
            sums[n] = sums[n].wrapping_add(weights[n].into());
        }
    }
    let scales = head_block(&tables.scales, block);
    for n in 0..HEAD_BLOCK {
        units[n] += f32::from(sums[n]) * scales[n];
    }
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
