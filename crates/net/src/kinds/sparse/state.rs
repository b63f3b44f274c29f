use super::blocks::{Activations, POLICY_BLOCK, TILE, Tile};
use super::network::Sparse;
use crate::Inputs;
use crate::kind::Wanted;
use crate::windows::Digits;

/// What one thread needs to run a sparse network.
///
/// It keeps the hidden layer's sums for the last position seen with each side to move, so that only
/// the inputs that differ are added or taken away. The sums are integers, so the order in which
/// positions come changes nothing but the speed.
#[derive(Clone, Debug)]
pub struct State {
    /// By what is [`Wanted`], and then by side. The policy alone needs only its own tiles.
    pub accumulators: [[Accumulator; 2]; 2],
    pub activations: Vec<Activations>,
    /// Those of the last position whose value was wanted.
    pub patterns: Digits,
    /// Room for the inputs that have come on, and for those that have gone off.
    pub changes: [Vec<u32>; 2],
}

/// Sums over some inputs, and those inputs.
#[derive(Clone, Debug)]
pub struct Accumulator {
    pub words: Vec<u64>,
    pub sums: Vec<Tile>,
    pub patterns: Digits,
}

impl State {
    pub fn new(network: &Sparse) -> State {
        let inputs = Inputs::new(network.layout);
        let bias = &network.hidden[network.layout.inputs * network.tiles..];
        let accumulator = |wanted| {
            let tiles = match wanted {
                Wanted::Both => network.tiles,
                Wanted::Policy => (network.policy_blocks * POLICY_BLOCK).div_ceil(TILE),
            };
            let sums = bias[..tiles].to_vec();
            Accumulator { words: inputs.words().to_vec(), sums, patterns: Digits::default() }
        };
        State {
            accumulators: [Wanted::Both, Wanted::Policy].map(|it| [it; 2].map(accumulator)),
            activations: vec![Activations::ZERO; network.tiles],
            patterns: Digits::default(),
            changes: [(); 2].map(|()| vec![0; 64 * inputs.words().len() + 8]),
        }
    }
}
