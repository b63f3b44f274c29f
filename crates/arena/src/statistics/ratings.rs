//! Elo ratings for several players, by the Bradley–Terry model.

use std::f64::consts::LN_10;

use super::estimate::Z_95;
use super::matrix::{invert, multiply};
use super::{Estimate, Pentanomial};

/// The fit works in natural log-odds. One unit of those is this many Elo.
const ELO_PER_LOG_ODDS: f64 = 400.0 / LN_10;

/// The match between two players of a tournament.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MatchResult {
    /// The two players' indices.
    pub players: [usize; 2],
    /// The results, from the first one's side.
    pub pairs: Pentanomial,
}

/// Fits Elo ratings by maximum likelihood under the Bradley–Terry model, in which a player of
/// strength `a` expects the score `1 / (1 + exp(b − a))` against one of strength `b`.
///
/// The `anchor` is rated 0; without an anchor, the mean rating is 0. The intervals come from the
/// variance of the pairs, so draws narrow them. `None` if some two players are not connected by a
/// chain of matches.
///
/// If an index in `matches`, or the anchor, is not below `players`.
pub fn fit_ratings(
    players: usize,
    matches: &[MatchResult],
    anchor: Option<usize>,
) -> Option<Vec<Estimate>> {
    // Pseudo-pairs keep a player who wins every game at a finite rating.
    let played = matches.iter().filter(|result| !result.pairs.is_empty());
    let links: Vec<_> = played
        .map(|result| (result.players, result.pairs.smoothed(2.0 / players as f64)))
        .collect();

    // Newton's method: each step is the inverse of the Fisher information times the gradient of the
    // log-likelihood. Adding 1 to every cell of the information holds the mean strength at 0.
    let mut strengths = vec![0.0_f64; players];
    let mut inverse = Vec::new();
    for _ in 0..100 {
        let mut information = vec![vec![1.0; players]; players];
        let mut gradient = vec![0.0; players];
        for &([one, other], ref moments) in &links {
            let expected = 1.0 / (1.0 + (strengths[other] - strengths[one]).exp());
            let weight = moments.count * expected * (1.0 - expected);
            for (player, opponent, sign) in [(one, other, 1.0), (other, one, -1.0)] {
                gradient[player] += sign * moments.count * (moments.mean - expected);
                information[player][player] += weight;
                information[player][opponent] -= weight;
            }
        }
        inverse = invert(information)?;
        let steps = multiply(&inverse, &gradient);
        let max_step = steps.iter().fold(0.0, |max_step, step| step.abs().max(max_step));
        for (strength, step) in strengths.iter_mut().zip(steps) {
            *strength += step / max_step.max(1.0);
        }
        if max_step < 1e-10 {
            break;
        }
    }

    // The sandwich estimator: a rating's variance is the sum over the matches of the variance of
    // the match's points, times the square of the rating's sensitivity to those points.
    let rating = |player: usize| {
        let relative =
            |figures: &[f64]| figures[player] - anchor.map_or(0.0, |index| figures[index]);
        let variances = links.iter().map(|&([one, other], ref moments)| {
            let sensitivity = relative(&inverse[one]) - relative(&inverse[other]);
            sensitivity * sensitivity * moments.count * moments.variance
        });
        let value = ELO_PER_LOG_ODDS * relative(&strengths);
        let margin = ELO_PER_LOG_ODDS * Z_95 * variances.sum::<f64>().sqrt();
        Estimate { value, low: value - margin, high: value + margin }
    };
    Some((0..players).map(rating).collect())
}
