//! Monte Carlo tree search.
//!
//! A [`Tree`] grows by PUCT below its root. Which of the root's moves get the simulations is up to
//! a root search: [`GumbelRoot`] or [`PuctRoot`] in self-play, and plain PUCT in a real game.

mod evaluator;
mod gumbel_root;
mod puct_root;
mod searcher;
mod tree;

pub use evaluator::Evaluator;
pub(crate) use evaluator::Playouts;
pub use gumbel_root::GumbelRoot;
pub use puct_root::PuctRoot;
pub use searcher::LONG_SEARCH_SIMULATIONS;
pub(crate) use searcher::Mcts;
pub use tree::{PuctParams, Tree};

use crownhead_net::Wdl;

/// What a self-play search makes of a position.
#[derive(Clone, Debug, PartialEq)]
pub struct RootChoice {
    /// The move to play, as its index among the legal moves.
    pub played: usize,
    /// The policy to learn: a probability for each legal move.
    pub policy: Vec<f32>,
    /// The mover's chances with best play, as the search sees them.
    pub chances: Wdl,
}

/// The index of the largest score; the first, if several are equal.
#[inline]
fn argmax(scores: impl Iterator<Item = f32>) -> usize {
    let mut best = (0, f32::NEG_INFINITY);
    for (index, score) in scores.enumerate() {
        best = std::hint::select_unpredictable(score > best.1, (index, score), best);
    }
    best.0
}
