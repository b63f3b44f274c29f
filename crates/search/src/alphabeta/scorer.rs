//! Static evaluation for alpha-beta: by a hand-written heuristic, or by a network.

use crownhead_net::{Encoding, Inference, Wdl};
use crownhead_rules::Game;

use super::eval::{Eval, SCORE_PER_LOG_ODDS, eval_of_logits};
use crate::{Heuristic, forced_moves};

/// The largest score of a position whose result is not proven.
pub const MAX_EVAL: i32 = 20_000;

/// What alpha-beta asks about positions.
pub trait Scorer<G: Game> {
    /// Whether the scorer is a network, and so has a policy. Only then does the search prune,
    /// reduce, extend and use aspiration windows.
    const IS_NETWORK: bool;

    fn evaluate(&mut self, game: &G, position: &G::Position) -> Eval;

    /// The expected result, from −1 to 1, that a score stands for.
    fn value(score: i32) -> f32;

    /// Fills in the policy's logit for each move. `is_just_evaluated` says that the position is the
    /// last one that the scorer was asked about.
    fn logits(
        &mut self,
        _game: &G,
        _position: &G::Position,
        _is_just_evaluated: bool,
        _moves: &[G::Move],
        logits: &mut [f32],
    ) {
        logits.fill(0.0);
    }

    /// The mover's chances of a win, a draw and a loss, if the scorer can tell them apart.
    fn chances(&mut self, _game: &G, _position: &G::Position) -> Option<Wdl> {
        None
    }

    /// Whether the clock should be read after each position.
    fn is_slow(&self) -> bool {
        false
    }
}

/// A heuristic's score stands for the expected result `tanh(score / HEURISTIC_SCALE)`.
const HEURISTIC_SCALE: f32 = 150.0;

/// The game's own [`Heuristic`].
#[derive(Clone)]
pub struct HeuristicScorer;

impl<G: Heuristic> Scorer<G> for HeuristicScorer {
    const IS_NETWORK: bool = false;

    #[inline]
    fn evaluate(&mut self, game: &G, position: &G::Position) -> Eval {
        Eval { score: game.estimate(position).clamp(-MAX_EVAL, MAX_EVAL), sharpness: 0 }
    }

    fn value(score: i32) -> f32 {
        libm::tanhf(score as f32 / HEURISTIC_SCALE)
    }
}

impl<G: Encoding> Scorer<G> for Inference {
    const IS_NETWORK: bool = true;

    #[inline]
    fn evaluate(&mut self, game: &G, position: &G::Position) -> Eval {
        eval_of_logits(self.value_logits(game, position))
    }

    fn value(score: i32) -> f32 {
        // win − loss = tanh(log-odds / 2).
        libm::tanhf(0.5 * score as f32 / SCORE_PER_LOG_ODDS)
    }

    #[inline]
    fn logits(
        &mut self,
        game: &G,
        position: &G::Position,
        is_just_evaluated: bool,
        moves: &[G::Move],
        logits: &mut [f32],
    ) {
        if is_just_evaluated {
            self.policy_of_last(game, position, moves, logits);
        } else {
            self.policy(game, position, moves, logits);
        }
    }

    fn chances(&mut self, game: &G, position: &G::Position) -> Option<Wdl> {
        Some(forced_moves::chances(game, self, position))
    }

    #[inline]
    fn is_slow(&self) -> bool {
        Inference::is_slow(self)
    }
}
