//! Evaluates positions with a network, on one thread.

use std::sync::Arc;

use crate::architecture::Heads;
use crate::kinds::AnyRunner;
use crate::{Encoding, Inputs, Network, Wdl};

/// Runs a [`Network`] on one thread. A sparse network is updated incrementally, so it is fastest
/// when each position resembles the ones before.
#[derive(Clone, Debug)]
pub struct Inference {
    inputs: Inputs,
    runner: AnyRunner,
    /// A buffer of `[index of the move, policy row]`, for every row of every move.
    terms: Vec<[u32; 2]>,
    evaluations: u64,
}

impl Inference {
    /// Makes one thread's buffers for running a network.
    pub fn new(network: Arc<Network>) -> Inference {
        Inference {
            inputs: Inputs::new(network.layout),
            runner: network.runner.clone(),
            terms: Vec::new(),
            evaluations: 0,
        }
    }

    /// The mover's chances in a position of the network's game.
    #[inline]
    pub fn value<G: Encoding>(&mut self, game: &G, position: &G::Position) -> Wdl {
        Wdl::from_logits(self.value_logits(game, position))
    }

    /// The logits of a win, a draw and a loss, whose softmax is the [value](Inference::value).
    #[inline]
    pub fn value_logits<G: Encoding>(&mut self, game: &G, position: &G::Position) -> [f32; 3] {
        self.activate(game, position, Heads::Both);
        self.runner.value()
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
        self.activate(game, position, Heads::Policy);
        self.policy_of_last(game, position, moves, logits);
    }

    /// The [policy](Inference::policy) of the position that the network has just run on, which
    /// saves running its hidden layers again.
    #[inline]
    pub fn policy_of_last<G: Encoding>(
        &mut self,
        game: &G,
        position: &G::Position,
        moves: &[G::Move],
        logits: &mut [f32],
    ) {
        self.terms.clear();
        for ((&played, logit), index) in moves.iter().zip(&mut *logits).zip(0..) {
            *logit = 0.0;
            game.policy_rows(position, played, |row| self.terms.push([index, row as u32]));
        }
        self.runner.policy(&self.terms, logits);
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
        self.activate(game, position, Heads::Both);
        self.policy_of_last(game, position, moves, logits);
        Wdl::from_logits(self.runner.value())
    }

    /// Whether a run takes so long that a search should read its clock after each, as with a
    /// ResNet.
    #[inline]
    pub fn is_slow(&self) -> bool {
        self.runner.is_slow()
    }

    /// How many times the network has run.
    pub fn evaluations(&self) -> u64 {
        self.evaluations
    }

    #[inline]
    fn activate<G: Encoding>(&mut self, game: &G, position: &G::Position, heads: Heads) {
        self.evaluations += 1;
        self.inputs.encode(game, position);
        self.runner.activate(&self.inputs, game.to_move(position), heads);
    }
}
