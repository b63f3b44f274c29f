//! The evaluation of a tree's leaves: by a network, or by random playouts.

use crownhead_net::{Encoding, Inference, Wdl};
use crownhead_rules::{Game, Random};
use crownhead_solver::{Exact, Tables};

/// Judges the leaves of a tree.
pub trait Evaluator<G: Game> {
    /// Returns the mover's chances, and fills in a logit for each of the legal moves.
    fn evaluate(
        &mut self,
        game: &G,
        position: &G::Position,
        moves: &[G::Move],
        logits: &mut [f32],
        random: &mut Random,
    ) -> Wdl;

    /// The mover's chances alone, if leaving out the policy saves work. The tree then asks for a
    /// [policy](Evaluator::policy) only when it comes back to the position.
    #[inline]
    fn value(&mut self, _game: &G, _position: &G::Position) -> Option<Wdl> {
        None
    }

    /// Fills in a logit for each of the legal moves.
    #[inline]
    fn policy(
        &mut self,
        game: &G,
        position: &G::Position,
        moves: &[G::Move],
        logits: &mut [f32],
        random: &mut Random,
    ) {
        self.evaluate(game, position, moves, logits, random);
    }

    /// Whether the clock should be read after each position.
    fn is_slow(&self) -> bool {
        false
    }

    /// The mover's value, if it is known for certain. The tree then grows no further there.
    #[inline]
    fn exact(&self, _position: &G::Position) -> Option<Exact> {
        None
    }
}

impl<G: Encoding> Evaluator<G> for Inference {
    #[inline]
    fn evaluate(
        &mut self,
        game: &G,
        position: &G::Position,
        moves: &[G::Move],
        logits: &mut [f32],
        _: &mut Random,
    ) -> Wdl {
        Inference::evaluate(self, game, position, moves, logits)
    }

    #[inline]
    fn value(&mut self, game: &G, position: &G::Position) -> Option<Wdl> {
        (!Inference::is_slow(self)).then(|| Inference::value(self, game, position))
    }

    #[inline]
    fn policy(
        &mut self,
        game: &G,
        position: &G::Position,
        moves: &[G::Move],
        logits: &mut [f32],
        _: &mut Random,
    ) {
        Inference::policy(self, game, position, moves, logits);
    }

    #[inline]
    fn is_slow(&self) -> bool {
        Inference::is_slow(self)
    }
}

/// Another evaluator, with its logits divided by a temperature, and with any endgame tables.
pub(super) struct WithTemperature<'a, G, E> {
    pub evaluator: &'a mut E,
    pub temperature: f32,
    pub tables: Option<&'a Tables<G>>,
}

impl<G: Game, E: Evaluator<G>> Evaluator<G> for WithTemperature<'_, G, E> {
    #[inline]
    fn evaluate(
        &mut self,
        game: &G,
        position: &G::Position,
        moves: &[G::Move],
        logits: &mut [f32],
        random: &mut Random,
    ) -> Wdl {
        let chances = self.evaluator.evaluate(game, position, moves, logits, random);
        logits.iter_mut().for_each(|logit| *logit /= self.temperature);
        chances
    }

    #[inline]
    fn value(&mut self, game: &G, position: &G::Position) -> Option<Wdl> {
        self.evaluator.value(game, position)
    }

    #[inline]
    fn policy(
        &mut self,
        game: &G,
        position: &G::Position,
        moves: &[G::Move],
        logits: &mut [f32],
        random: &mut Random,
    ) {
        self.evaluator.policy(game, position, moves, logits, random);
        logits.iter_mut().for_each(|logit| *logit /= self.temperature);
    }

    #[inline]
    fn exact(&self, position: &G::Position) -> Option<Exact> {
        self.tables?.probe(position)?.certain()
    }
}

/// Evaluates a leaf by one random game to its end, and gives every move the same prior.
#[derive(Clone)]
pub struct Playouts<M> {
    moves: Vec<M>,
}

impl<M> Default for Playouts<M> {
    fn default() -> Playouts<M> {
        Playouts { moves: Vec::new() }
    }
}

impl<G: Game> Evaluator<G> for Playouts<G::Move> {
    fn evaluate(
        &mut self,
        game: &G,
        leaf: &G::Position,
        _: &[G::Move],
        logits: &mut [f32],
        random: &mut Random,
    ) -> Wdl {
        // Playouts ignore repetition, so they need this bound to be sure of ending.
        const MAX_PLIES: usize = 2000;
        logits.fill(0.0);
        let mut position = *leaf;
        for _ in 0..MAX_PLIES {
            self.moves.clear();
            game.generate(&position, &mut self.moves);
            if self.moves.is_empty() {
                return Wdl::from_outcome(game.final_outcome(&position), game.to_move(leaf));
            }
            if game.is_drawn_by_count(&position) {
                break;
            }
            position = game.play(&position, random.pick(&self.moves));
        }
        Wdl::DRAW
    }
}
