use std::sync::Arc;

use crate::network::Kind;
use crate::resnet::{Pass, Resnet};
use crate::sparse::{Sparse, State};
use crate::{Encoding, Network, Wdl};

/// Runs a [`Network`] on one thread. A sparse network is fastest on positions like the last ones.
#[derive(Clone, Debug)]
pub struct Inference {
    runner: Runner,
    evaluations: u64,
}

#[derive(Clone, Debug)]
enum Runner {
    Sparse(Arc<Sparse>, State),
    Resnet(Arc<Resnet>, Pass),
}

impl Inference {
    /// Starts on a network.
    pub fn new(network: Arc<Network>) -> Inference {
        let runner = match &network.0 {
            Kind::Sparse(sparse) => Runner::Sparse(sparse.clone(), State::new(sparse)),
            Kind::Resnet(resnet) => Runner::Resnet(resnet.clone(), Pass::new(resnet)),
        };
        Inference { runner, evaluations: 0 }
    }

    /// The mover's chances in a position of the network's game.
    #[inline]
    pub fn value<G: Encoding>(&mut self, game: &G, position: &G::Position) -> Wdl {
        self.look_at(game, position);
        self.chances()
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
        for (&played, logit) in moves.iter().zip(logits) {
            *logit = 0.0;
            game.policy_rows(position, played, |row| *logit += self.policy_row(row));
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
        self.chances()
    }

    /// Whether a run takes so long that a search should read its clock after each: a ResNet's does.
    #[inline]
    pub fn is_slow(&self) -> bool {
        matches!(self.runner, Runner::Resnet(..))
    }

    /// How many times the network has run.
    pub fn evaluations(&self) -> u64 {
        self.evaluations
    }

    #[inline]
    fn look_at<G: Encoding>(&mut self, game: &G, position: &G::Position) {
        self.evaluations += 1;
        let (Runner::Sparse(_, State { inputs, .. }) | Runner::Resnet(_, Pass { inputs, .. })) =
            &mut self.runner;
        inputs.encode(game, position);
        match &mut self.runner {
            Runner::Sparse(sparse, state) => {
                sparse.simd.activate(sparse, state, game.to_move(position))
            }
            Runner::Resnet(resnet, pass) => resnet.activate(pass),
        }
    }

    #[inline]
    fn chances(&self) -> Wdl {
        match &self.runner {
            Runner::Sparse(sparse, state) => sparse.simd.value(sparse, &state.activations),
            Runner::Resnet(resnet, pass) => resnet.value(pass),
        }
    }

    #[inline]
    fn policy_row(&self, row: usize) -> f32 {
        match &self.runner {
            Runner::Sparse(sparse, state) => {
                sparse.simd.policy_row(sparse, &state.activations, row)
            }
            Runner::Resnet(resnet, pass) => resnet.policy_row(pass, row),
        }
    }
}
