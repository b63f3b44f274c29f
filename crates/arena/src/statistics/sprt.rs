use std::str::FromStr;

use super::pairs::PAIR_SCORES;
use super::{Pairs, score_of_elo};

/// A sequential probability ratio test of "the player is `elo0` ahead" against "`elo1` ahead",
/// wrong one time in twenty either way. It reads from text such as `0,10`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sprt {
    elo0: f64,
    elo1: f64,
}

/// Which hypothesis a test has accepted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Decision {
    /// The lower bound: the player is not `elo1` ahead.
    H0,
    /// The upper bound: the player is more than `elo0` ahead.
    H1,
}

/// Bounds that make no test.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("give two Elo differences within ±{}, the lower first, as in 0,10", Sprt::WIDEST)]
pub struct SprtError;

impl Sprt {
    /// The test ends when the log-likelihood ratio is this far from zero: ln(0.95 / 0.05).
    pub const BOUND: f64 = 2.944_438_979_166_44;
    const WIDEST: f64 = 1000.0;

    /// The test between two Elo differences, the lower first.
    pub fn new(elo0: f64, elo1: f64) -> Result<Sprt, SprtError> {
        let valid = -Sprt::WIDEST <= elo0 && elo0 < elo1 && elo1 <= Sprt::WIDEST;
        valid.then_some(Sprt { elo0, elo1 }).ok_or(SprtError)
    }

    /// The two Elo differences.
    pub fn bounds(&self) -> [f64; 2] {
        [self.elo0, self.elo1]
    }

    /// The log-likelihood ratio, in its exact form. The usual shortcut divides by the variance,
    /// and fails when nearly every game is drawn.
    pub fn llr(&self, pairs: &Pairs) -> f64 {
        const EMPTY_BIN: f64 = 0.001;
        if pairs.is_empty() {
            return 0.0;
        }
        let counts = pairs.distinct().map(|count| count.max(EMPTY_BIN));
        misfit(&counts, score_of_elo(self.elo0)) - misfit(&counts, score_of_elo(self.elo1))
    }

    /// The hypothesis that the pairs prove, if they prove one yet.
    pub fn decide(&self, pairs: &Pairs) -> Option<Decision> {
        let llr = self.llr(pairs);
        (llr.abs() >= Sprt::BOUND).then_some(if llr > 0.0 { Decision::H1 } else { Decision::H0 })
    }
}

/// The log-likelihood that the counts lose by having to come from a distribution with this mean.
///
/// The likeliest such distribution divides each frequency by 1 + θ(score − mean).
fn misfit(counts: &[f64; 5], mean: f64) -> f64 {
    let bins = || counts.iter().zip(PAIR_SCORES).map(|(count, score)| (count, score - mean));
    // Between these poles the sum falls from +∞ to −∞, and θ is its root.
    let mut low = -1.0 / (1.0 - mean);
    let mut high = 1.0 / mean;
    let mut theta = 0.0;
    for _ in 0..64 {
        let sum: f64 = bins().map(|(count, gap)| count * gap / (1.0 + theta * gap)).sum();
        *(if sum > 0.0 { &mut low } else { &mut high }) = theta;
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
