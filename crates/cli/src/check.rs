//! Tests a game's rules, encoding and heuristic on random games.

use crownhead_rules::conformance::{Violation, explore};
use crownhead_rules::{Side, conformance};
use crownhead_search::{Heuristic, Playable};

const SEED: u64 = 1;
/// The number of random games that test a heuristic. They are cheap, so it is fixed.
const HEURISTIC_GAMES: usize = 400;
/// A heuristic fails if its correlation with the results is this many standard errors below 0.
const MAX_Z_SCORE: f64 = 4.0;

/// The mistake that [`check_game`] found in a game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum GameCheckError {
    /// The rules or the encoding break a promise of their trait.
    #[error(transparent)]
    Broken(#[from] Violation),
    /// With this side to move, the heuristic has the wrong sign.
    #[error(
        "with {0} to move, the heuristic is higher in games that {0} goes on to lose: it must be from the side of the player to move"
    )]
    BackwardHeuristic(Side),
}

/// Checks a game's rules and encoding in every position of `games` random games, and that its
/// heuristic does not favour the loser.
///
/// See [`rules::conformance::check`](conformance::check) and
/// [`net::conformance::check`](crownhead_net::conformance::check) for the properties tested.
pub fn check_game<G: Playable>(game: &G, games: usize) -> Result<(), GameCheckError> {
    conformance::check(game, games, SEED)?;
    crownhead_net::conformance::check(game, games, SEED)?;
    Side::BOTH.into_iter().try_for_each(|side| check_heuristic(game, side))
}

fn check_heuristic<G: Heuristic>(game: &G, side: Side) -> Result<(), GameCheckError> {
    // Each game gives the heuristic's estimate at the side's last turn, and the side's result.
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
    let z_score = correlation(&estimates, &results) * (results.len() as f64).sqrt();
    if z_score < -MAX_Z_SCORE { Err(GameCheckError::BackwardHeuristic(side)) } else { Ok(()) }
}

/// Pearson's correlation coefficient, which is NaN if either list is constant.
fn correlation(one: &[f64], other: &[f64]) -> f64 {
    let mean = |list: &[f64]| list.iter().sum::<f64>() / list.len() as f64;
    let covariance = |one: &[f64], other: &[f64]| {
        let means = (mean(one), mean(other));
        one.iter().zip(other).map(|(x, y)| (x - means.0) * (y - means.1)).sum::<f64>()
    };
    covariance(one, other) / (covariance(one, one) * covariance(other, other)).sqrt()
}
