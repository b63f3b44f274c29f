//! One thread's accumulators and buffers for the sparse network.

use super::blocks::{Activations, POLICY_BLOCK, TILE, Tile};
use super::network::SparseNet;
use crate::Inputs;
use crate::architecture::Heads;
use crate::windows::{PatternIndices, Windows};

/// What one thread needs to run a sparse network.
///
/// It keeps an accumulator for the last position seen with each side to move, so that only the
/// inputs that differ are added or subtracted. Integer sums are exact, so the order in which
/// positions come affects only the speed.
#[derive(Clone, Debug)]
pub struct SparseState {
    /// Indexed by [`Heads`] and then by the side to move. An accumulator for the policy alone has
    /// only the tiles that the policy reads.
    pub accumulators: [[Accumulator; 2]; 2],
    /// The hidden layer's output for the last position.
    pub activations: Vec<Activations>,
    /// The first block of each window's table row, in the last position whose value was asked for.
    pub pattern_rows: [u32; Windows::MAX_COUNT],
    /// Buffers for the inputs that have come on, and for those that have gone off.
    pub changes: [Vec<u32>; 2],
}

/// The hidden layer's sums and the pattern indices for one set of inputs.
#[derive(Clone, Debug)]
pub struct Accumulator {
    /// The inputs, as a bit set.
    pub words: Vec<u64>,
    pub sums: Vec<Tile>,
    pub patterns: PatternIndices,
}

impl SparseState {
    pub fn new(network: &SparseNet) -> SparseState {
        let inputs = Inputs::new(network.layout);
        let bias = &network.hidden[network.layout.inputs * network.tiles..];
        let accumulator = |heads| {
            let tiles = match heads {
                Heads::Both => network.tiles,
                Heads::Policy => (network.policy_blocks * POLICY_BLOCK).div_ceil(TILE),
            };
            let sums = bias[..tiles].to_vec();
            Accumulator {
                words: inputs.words().to_vec(),
                sums,
                patterns: PatternIndices::default(),
            }
        };
        SparseState {
            accumulators: [Heads::Both, Heads::Policy].map(|it| [it; 2].map(accumulator)),
            activations: vec![Activations::ZERO; network.tiles],
            pattern_rows: [0; Windows::MAX_COUNT],
            changes: [(); 2].map(|()| vec![0; 64 * inputs.words().len() + 8]),
        }
    }
}
