//! The generalized sequential probability ratio test (GSPRT) on pentanomial counts, as in Fishtest.

use std::str::FromStr;

use super::pentanomial::PAIR_SCORES;
use super::{Pentanomial, score_of_elo};

/// A sequential probability ratio test of H0, "the player is `elo0` ahead", against H1, "the player
/// is `elo1` ahead", with the error rates α = β = 0.05. It reads from text such as `0,10`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sprt {
    elo0: f64,
    elo1: f64,
}

/// Which hypothesis a test has accepted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Decision {
    /// The lower bound was reached: the player is less than `elo1` ahead.
    H0,
    /// The upper bound was reached: the player is more than `elo0` ahead.
    H1,
}

/// The two Elo differences are malformed, out of range or in the wrong order.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("give two Elo differences within ±{}, the lower first, as in 0,10", Sprt::MAX_ELO)]
pub struct SprtError;

impl Sprt {
    /// The test ends when the log-likelihood ratio is this far from 0: Wald's `ln((1 − β) / α)`.
    pub const BOUND: f64 = 2.944_438_979_166_44;
    const MAX_ELO: f64 = 1000.0;

    /// The test between two Elo differences, the lower first.
    pub fn new(elo0: f64, elo1: f64) -> Result<Sprt, SprtError> {
        let valid = -Sprt::MAX_ELO <= elo0 && elo0 < elo1 && elo1 <= Sprt::MAX_ELO;
        valid.then_some(Sprt { elo0, elo1 }).ok_or(SprtError)
    }

    /// The two Elo differences.
    pub fn bounds(&self) -> [f64; 2] {
        [self.elo0, self.elo1]
    }

    /// The generalized log-likelihood ratio: the greatest log-likelihood of the counts under H1,
    /// minus the greatest under H0. The usual normal approximation divides by the variance, and so
    /// fails when nearly every game is drawn.
    pub fn llr(&self, pairs: &Pentanomial) -> f64 {
        const EMPTY_BIN: f64 = 0.001;
        if pairs.is_empty() {
            return 0.0;
        }
        let counts = pairs.distinct().map(|count| count.max(EMPTY_BIN));
        log_likelihood_loss(&counts, score_of_elo(self.elo0))
            - log_likelihood_loss(&counts, score_of_elo(self.elo1))
    }

    /// The hypothesis that the test accepts, or `None` if it needs more games.
    pub fn decide(&self, pairs: &Pentanomial) -> Option<Decision> {
        let llr = self.llr(pairs);
        (llr.abs() >= Sprt::BOUND).then_some(if llr > 0.0 { Decision::H1 } else { Decision::H0 })
    }
}

/// How far the greatest log-likelihood of the counts falls if the distribution must have this mean
/// score: `Σ count · ln(1 + θ(score − mean))`.
///
/// The likeliest distribution with that mean divides each observed frequency by `1 + θ(score −
/// mean)`, where θ is a Lagrange multiplier.
fn log_likelihood_loss(counts: &[f64; 5], mean: f64) -> f64 {
    let bins = || counts.iter().zip(PAIR_SCORES).map(|(count, score)| (count, score - mean));
    // Bisection finds θ as the root of `sum`, which falls from +∞ to −∞ between these two poles.
    let mut low = -1.0 / (1.0 - mean);
    let mut high = 1.0 / mean;
    let mut theta = 0.0;
    for _ in 0..64 {
        let sum: f64 = bins().map(|(count, gap)| count * gap / (1.0 + theta * gap)).sum();
        (low, high) = if sum > 0.0 { (theta, high) } else { (low, theta) };
        theta = low.midpoint(high);
    }
    bins().map(|(count, gap)| count * (theta * gap).ln_1p()).sum()
}

impl FromStr for Sprt {
    type Err = SprtError;

    fn from_str(text: &str) -> Result<Sprt, SprtError> {
        let number = |text: &str| text.trim().parse().map_err(|_| SprtError);
        let (elo0, elo1) = text.split_once(',').ok_or(SprtError)?;
        Sprt::new(number(elo0)?, number(elo1)?)
    }
}
