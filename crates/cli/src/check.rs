//! The check that every game passes, built in or a user's own.

use crownhead_rules::conformance::{Violation, explore};
use crownhead_rules::{Side, conformance};
use crownhead_search::{Heuristic, Playable};

const SEED: u64 = 1;
/// The random games that a heuristic is held against, which cost little.
const HEURISTIC_GAMES: usize = 400;
/// How many standard errors below 0 its correlation with their results must be to count.
const BEYOND_CHANCE: f64 = 4.0;

/// What [`check_game`] found.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum GameFault {
    /// The rules or the encoding break a promise of their trait.
    #[error(transparent)]
    Broken(#[from] Violation),
    /// With this side to move, the heuristic has the wrong sign.
    #[error(
        "with {0} to move, the heuristic is higher in games that {0} goes on to lose: it must be from the side of the player to move"
    )]
    BackwardHeuristic(Side),
}

/// Checks a game's rules and encoding in every position of so many random games, and that its
/// heuristic does not favour the loser.
///
/// See [`rules::conformance::check`](conformance::check) and
/// [`net::conformance::check`](crownhead_net::conformance::check) for what is held to.
pub fn check_game<G: Playable>(game: &G, games: usize) -> Result<(), GameFault> {
    conformance::check(game, games, SEED)?;
    crownhead_net::conformance::check(game, games, SEED)?;
    Side::BOTH.into_iter().try_for_each(|side| check_heuristic(game, side))
}

fn check_heuristic<G: Heuristic>(game: &G, side: Side) -> Result<(), GameFault> {
    // For each game, the estimate at the side's last turn, and its result.
    let mut estimates = Vec::new();
    let mut results = Vec::new();
    let mut latest = None;
    explore(game, HEURISTIC_GAMES, SEED, |history| {
        if let Some(outcome) = history.outcome(game) {
            results.extend(latest.map(|_| outcome.score(side)));
            estimates.extend(latest.take());
        } else if game.to_move(history.position()) == side {
            latest = Some(f64::from(game.estimate(history.position())));
        }
        Ok(())
    })?;
    let standard_errors = correlation(&estimates, &results) * (results.len() as f64).sqrt();
    if standard_errors < -BEYOND_CHANCE { Err(GameFault::BackwardHeuristic(side)) } else { Ok(()) }
}

/// Pearson's, which is NaN if either list is constant.
fn correlation(one: &[f64], other: &[f64]) -> f64 {
    let mean = |list: &[f64]| list.iter().sum::<f64>() / list.len() as f64;
    let covariance = |one: &[f64], other: &[f64]| {
        let means = (mean(one), mean(other));
        one.iter().zip(other).map(|(x, y)| (x - means.0) * (y - means.1)).sum::<f64>()
    };
    covariance(one, other) / (covariance(one, one) * covariance(other, other)).sqrt()
}
