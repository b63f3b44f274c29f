use crownhead_net::math::ln;
use crownhead_net::{Encoding, Inference, Wdl};
use crownhead_rules::Game;

use crate::{Heuristic, forced};

/// The largest score of a position whose result is not proven.
pub const LARGEST_ESTIMATE: i32 = 20_000;

/// What alpha-beta asks about positions.
pub trait Scorer<G: Game> {
    /// Whether [`Scorer::logits`] means anything. With a policy, the search prunes and reduces.
    const HAS_POLICY: bool;

    /// How good the position is for its mover.
    fn score(&mut self, game: &G, position: &G::Position) -> i32;

    /// The expected result that a score stands for.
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

    /// The mover's chances, if the scorer knows a draw from an open fight.
    fn chances(&mut self, _game: &G, _position: &G::Position) -> Option<Wdl> {
        None
    }

    /// Whether the clock should be read after each position.
    fn is_slow(&self) -> bool {
        false
    }
}

/// The game's own [`Heuristic`].
#[derive(Clone)]
pub struct HandWritten;

impl<G: Heuristic> Scorer<G> for HandWritten {
    const HAS_POLICY: bool = false;

    #[inline]
    fn score(&mut self, game: &G, position: &G::Position) -> i32 {
        game.estimate(position).clamp(-LARGEST_ESTIMATE, LARGEST_ESTIMATE)
    }

    fn value(score: i32) -> f32 {
        libm::tanhf(score as f32 / 150.0)
    }
}

/// A network's score is the log-odds of its expected points, in thousandths. That keeps a faster
/// win apart from a slower one where both are nearly certain.
const PER_LOG_ODDS: f32 = 1000.0;

impl<G: Encoding> Scorer<G> for Inference {
    const HAS_POLICY: bool = true;

    #[inline]
    fn score(&mut self, game: &G, position: &G::Position) -> i32 {
        let Wdl { win, draw, loss } = Inference::value(self, game, position);
        let shared = 0.5 * draw + 1e-6;
        (PER_LOG_ODDS * ln((win + shared) / (loss + shared))) as i32
    }

    fn value(score: i32) -> f32 {
        libm::tanhf(0.5 * score as f32 / PER_LOG_ODDS)
    }

    #[inline]
    fn logits(&mut self, game: &G, position: &G::Position, moves: &[G::Move], logits: &mut [f32]) {
        self.policy(game, position, moves, logits);
    }

    fn chances(&mut self, game: &G, position: &G::Position) -> Option<Wdl> {
        Some(forced::chances(game, self, position))
    }

    #[inline]
    fn is_slow(&self) -> bool {
        Inference::is_slow(self)
    }
}
