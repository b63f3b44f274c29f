/// How many standard errors a 95% interval reaches to either side.
pub(super) const Z_95: f64 = 1.959_964;

/// A measured figure with its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    /// The figure.
    pub value: f64,
    /// The interval's lower end.
    pub low: f64,
    /// The interval's upper end.
    pub high: f64,
}

impl Estimate {
    /// What is known of a score before any game.
    pub(super) const ANY_SCORE: Estimate = Estimate { value: 0.5, low: 0.0, high: 1.0 };

    /// The share of independent trials that succeed, with Wilson's interval.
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

    /// A score whose interval has its own centre, cut to what a score can be.
    pub(super) fn score_around(value: f64, centre: f64, margin: f64) -> Estimate {
        let low = (centre - margin).min(value);
        let high = (centre + margin).max(value);
        Estimate { value, low: low.max(0.0), high: high.min(1.0) }
    }

    /// Half the interval's width.
    pub fn margin(self) -> f64 {
        (self.high - self.low) / 2.0
    }

    /// Whether the interval holds the figure.
    pub fn covers(self, figure: f64) -> bool {
        (self.low..=self.high).contains(&figure)
    }

    /// The Elo difference that a score stands for. A score of 0 or 1 gives an infinite one.
    pub fn to_elo(self) -> Estimate {
        let [value, low, high] = [self.value, self.low, self.high].map(elo_of_score);
        Estimate { value, low, high }
    }
}

/// The Elo difference at which a player expects this score, from 0 to 1.
pub fn elo_of_score(score: f64) -> f64 {
    400.0 * (score / (1.0 - score)).log10()
}

/// The score that a player expects who is this many Elo ahead.
pub fn score_of_elo(elo: f64) -> f64 {
    1.0 / (1.0 + 10f64.powf(-elo / 400.0))
}
