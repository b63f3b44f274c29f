//! Confidence intervals, and the conversion between scores and Elo.

/// The 97.5% quantile of the normal distribution: a 95% interval is ± this many standard errors.
pub(super) const Z_95: f64 = 1.959_964;

/// A point estimate with its 95% confidence interval.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    /// The point estimate.
    pub value: f64,
    /// The interval's lower end.
    pub low: f64,
    /// The interval's upper end.
    pub high: f64,
}

impl Estimate {
    /// What is known of a score before any game.
    pub(super) const ANY_SCORE: Estimate = Estimate { value: 0.5, low: 0.0, high: 1.0 };

    /// The share `p` of `n` independent trials that succeed, with the Wilson score interval: `(np +
    /// z²/2 ± z √(np(1 − p) + z²/4)) / (n + z²)`.
    pub fn proportion(successes: u64, trials: u64) -> Estimate {
        if trials == 0 {
            return Estimate::ANY_SCORE;
        }
        let successes = successes as f64;
        let trials = trials as f64;
        let z_squared = Z_95 * Z_95;
        let value = successes / trials;
        let centre = (successes + z_squared / 2.0) / (trials + z_squared);
        let spread = (successes * (1.0 - value) + z_squared / 4.0).sqrt();
        Estimate::score_around(value, centre, Z_95 * spread / (trials + z_squared))
    }

    /// A score with the interval `centre ± margin`, widened to hold `value` and cut to 0..=1.
    pub(super) fn score_around(value: f64, centre: f64, margin: f64) -> Estimate {
        let low = (centre - margin).min(value);
        let high = (centre + margin).max(value);
        Estimate { value, low: low.max(0.0), high: high.min(1.0) }
    }

    /// Half the interval's width.
    pub fn margin(self) -> f64 {
        (self.high - self.low) / 2.0
    }

    /// Whether the interval contains this number.
    pub fn covers(self, figure: f64) -> bool {
        (self.low..=self.high).contains(&figure)
    }

    /// The Elo difference that a score stands for. A score of 0 or 1 gives an infinite one.
    pub fn to_elo(self) -> Estimate {
        let [value, low, high] = [self.value, self.low, self.high].map(elo_of_score);
        Estimate { value, low, high }
    }
}

/// The Elo difference for an expected score from 0 to 1: `400 log₁₀(score / (1 − score))`.
pub fn elo_of_score(score: f64) -> f64 {
    400.0 * (score / (1.0 - score)).log10()
}

/// The expected score of a player who is `elo` ahead: `1 / (1 + 10^(−elo / 400))`.
pub fn score_of_elo(elo: f64) -> f64 {
    1.0 / (1.0 + 10f64.powf(-elo / 400.0))
}
