use std::sync::Arc;

use crate::kernels::{Activations, Tile};
use crate::{Encoding, Inputs, Network, Wdl};

/// Runs a [`Network`] on one thread.
///
/// It keeps the hidden layer's sums for the last position seen with each side to move, and adds or
/// takes away only the inputs that differ. The sums are integers, so the order in which positions
/// come changes nothing but the speed.
#[derive(Clone, Debug)]
pub struct Inference {
    network: Arc<Network>,
    state: State,
    evaluations: u64,
}

#[derive(Clone, Debug)]
pub(crate) struct State {
    pub inputs: Inputs,
    pub accumulators: [Accumulator; 2],
    pub activations: Vec<Activations>,
    /// Room for the inputs that have come on, and for those that have gone off.
    pub changes: [Vec<u32>; 2],
}

/// The hidden layer's sums, and the inputs that they are the sums of.
#[derive(Clone, Debug)]
pub(crate) struct Accumulator {
    pub words: Vec<u64>,
    pub sums: Vec<Tile>,
}

impl Inference {
    /// Starts on a network.
    pub fn new(network: Arc<Network>) -> Inference {
        let inputs = Inputs::new(network.layout);
        let bias = network.hidden[network.layout.inputs * network.tiles()..].to_vec();
        let accumulator = Accumulator { words: inputs.words().to_vec(), sums: bias };
        let state = State {
            accumulators: [accumulator.clone(), accumulator],
            activations: vec![Activations::ZERO; network.tiles()],
            changes: [(); 2].map(|()| vec![0; 64 * inputs.words().len() + 8]),
            inputs,
        };
        Inference { network, state, evaluations: 0 }
    }

    /// The mover's chances in a position of the network's game.
    #[inline]
    pub fn value<G: Encoding>(&mut self, game: &G, position: &G::Position) -> Wdl {
        self.look_at(game, position);
        self.network.simd.value(&self.network, &self.state.activations)
    }

    /// Fills in the policy's logit for each of the moves.
    #[inline]
    pub fn policy<G: Encoding>(
        &mut self,
        game: &G,
        position: &G::Position,
        moves: &[G::Move],
        logits: &mut [f32],
    ) {
        self.look_at(game, position);
        let (network, activations) = (&*self.network, &self.state.activations);
        for (&played, logit) in moves.iter().zip(logits) {
            *logit = 0.0;
            game.policy_rows(position, played, |row| {
                *logit += network.simd.policy_row(network, activations, row)
            });
        }
    }

    /// Both the [policy](Inference::policy) and the [value](Inference::value), in one run.
    #[inline]
    pub fn evaluate<G: Encoding>(
        &mut self,
        game: &G,
        position: &G::Position,
        moves: &[G::Move],
        logits: &mut [f32],
    ) -> Wdl {
        self.policy(game, position, moves, logits);
        self.network.simd.value(&self.network, &self.state.activations)
    }

    /// How many times the network has run.
    pub fn evaluations(&self) -> u64 {
        self.evaluations
    }

    #[inline]
    fn look_at<G: Encoding>(&mut self, game: &G, position: &G::Position) {
        self.evaluations += 1;
        self.state.inputs.encode(game, position);
        self.network.simd.activate(&self.network, &mut self.state, game.to_move(position));
    }
}
