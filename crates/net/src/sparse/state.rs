use super::Sparse;
use crate::Inputs;
use crate::kernels::{Activations, Tile};

/// What one thread needs to run a sparse network.
///
/// It keeps the hidden layer's sums for the last position seen with each side to move, so that only
/// the inputs that differ are added or taken away. The sums are integers, so the order in which
/// positions come changes nothing but the speed.
#[derive(Clone, Debug)]
pub struct State {
    pub inputs: Inputs,
    pub accumulators: [Accumulator; 2],
    pub activations: Vec<Activations>,
    /// Room for the inputs that have come on, and for those that have gone off.
    pub changes: [Vec<u32>; 2],
}

/// The hidden layer's sums, and the inputs that they are the sums of.
#[derive(Clone, Debug)]
pub struct Accumulator {
    pub words: Vec<u64>,
    pub sums: Vec<Tile>,
}

impl State {
    pub fn new(network: &Sparse) -> State {
        let inputs = Inputs::new(network.layout);
        let bias = network.hidden[network.layout.inputs * network.tiles()..].to_vec();
        let accumulator = Accumulator { words: inputs.words().to_vec(), sums: bias };
        State {
            accumulators: [accumulator.clone(), accumulator],
            activations: vec![Activations::ZERO; network.tiles()],
            changes: [(); 2].map(|()| vec![0; 64 * inputs.words().len() + 8]),
            inputs,
        }
    }
}
