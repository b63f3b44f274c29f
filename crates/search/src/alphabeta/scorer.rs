//! Static evaluation for alpha-beta: by a hand-written heuristic, or by a network.

use crownhead_net::math::ln;
use crownhead_net::{Encoding, Inference, Wdl};
use crownhead_rules::Game;

use crate::{Heuristic, forced_moves};

/// The largest score of a position whose result is not proven.
pub const MAX_EVAL: i32 = 20_000;

/// What alpha-beta asks about positions.
pub trait Scorer<G: Game> {
    /// Whether the scorer is a network, and so has a policy. Only then does the search prune,
    /// reduce, extend and use aspiration windows.
    const IS_NETWORK: bool;

    /// How good the position is for its mover.
    fn score(&mut self, game: &G, position: &G::Position) -> i32;

    /// The expected result, from −1 to 1, that a score stands for.
    fn value(score: i32) -> f32;

    /// Fills in the policy's logit for each move.
    fn logits(
        &mut self,
        _game: &G,
        _position: &G::Position,
        _moves: &[G::Move],
        _logits: &mut [f32],
    ) {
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
    fn score(&mut self, game: &G, position: &G::Position) -> i32 {
        game.estimate(position).clamp(-MAX_EVAL, MAX_EVAL)
    }

    fn value(score: i32) -> f32 {
        libm::tanhf(score as f32 / HEURISTIC_SCALE)
    }
}

/// A network's score is `1000 × ln((win + draw / 2) / (loss + draw / 2))`. Unlike the expected
/// result, these log-odds still tell a better position from a worse one when both are nearly won.
const SCORE_PER_LOG_ODDS: f32 = 1000.0;

impl<G: Encoding> Scorer<G> for Inference {
    const IS_NETWORK: bool = true;

    #[inline]
    fn score(&mut self, game: &G, position: &G::Position) -> i32 {
        let Wdl { win, draw, loss } = Inference::value(self, game, position);
        let shared = 0.5 * draw + 1e-6;
        (SCORE_PER_LOG_ODDS * ln((win + shared) / (loss + shared))) as i32
    }

    fn value(score: i32) -> f32 {
        // win − loss = tanh(log-odds / 2).
        libm::tanhf(0.5 * score as f32 / SCORE_PER_LOG_ODDS)
    }

    #[inline]
    fn logits(&mut self, game: &G, position: &G::Position, moves: &[G::Move], logits: &mut [f32]) {
        self.policy(game, position, moves, logits);
    }

    fn chances(&mut self, game: &G, position: &G::Position) -> Option<Wdl> {
        Some(forced_moves::chances(game, self, position))
    }

    #[inline]
    fn is_slow(&self) -> bool {
        Inference::is_slow(self)
    }
}
