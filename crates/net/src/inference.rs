use std::sync::Arc;

use crate::kind::Wanted;
use crate::kinds::AnyRunner;
use crate::{Encoding, Inputs, Network, Wdl};

/// Runs a [`Network`] on one thread. A sparse network is fastest on positions like the last ones.
#[derive(Clone, Debug)]
pub struct Inference {
    inputs: Inputs,
    runner: AnyRunner,
    /// For each policy row of each move: the move's place, and the row.
    terms: Vec<[u32; 2]>,
    evaluations: u64,
}

impl Inference {
    /// Starts on a network.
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
        self.look_at(game, position, Wanted::Both);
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
        self.look_at(game, position, Wanted::Policy);
        self.fill_in(game, position, moves, logits);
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
        self.look_at(game, position, Wanted::Both);
        self.fill_in(game, position, moves, logits);
        self.runner.value()
    }

    /// Whether a run takes so long that a search should read its clock after each: a ResNet's does.
    #[inline]
    pub fn is_slow(&self) -> bool {
        self.runner.is_slow()
    }

    /// How many times the network has run.
    pub fn evaluations(&self) -> u64 {
        self.evaluations
    }

    #[inline]
    fn look_at<G: Encoding>(&mut self, game: &G, position: &G::Position, wanted: Wanted) {
        self.evaluations += 1;
        self.inputs.encode(game, position);
        self.runner.activate(&self.inputs, game.to_move(position), wanted);
    }

    #[inline]
    fn fill_in<G: Encoding>(
        &mut self,
        game: &G,
        position: &G::Position,
        moves: &[G::Move],
        logits: &mut [f32],
    ) {
        self.terms.clear();
        for ((&played, logit), place) in moves.iter().zip(&mut *logits).zip(0..) {
            *logit = 0.0;
            game.policy_rows(position, played, |row| self.terms.push([place, row as u32]));
        }
        self.runner.policy(&self.terms, logits);
    }
}
