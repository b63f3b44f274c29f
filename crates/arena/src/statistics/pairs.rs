use super::estimate::{Estimate, Z_95};

/// The score that each of the five counts stands for.
pub(super) const PAIR_SCORES: [f64; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];

/// How many pairs of games gave a player 0, ½, 1, 1½ and 2 points.
///
/// The two games of a pair share an opening, so they are not independent, but the pairs are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pairs(pub [u64; 5]);

impl Pairs {
    /// Counts a pair from its two games' scores, each 0, ½ or 1.
    pub fn add(&mut self, scores: [f64; 2]) {
        self.0[(2.0 * (scores[0] + scores[1])).round() as usize] += 1;
    }

    /// The number of pairs.
    pub fn count(&self) -> u64 {
        self.0.iter().sum()
    }

    /// The mean score, from 0 to 1. Its interval has a width even if all pairs ended alike.
    pub fn score(&self) -> Estimate {
        if self.count() == 0 {
            return Estimate::ANY_SCORE;
        }
        let padded = self.padded(1.0);
        let margin = Z_95 * (padded.variance / padded.count).sqrt();
        Estimate::score_around(self.padded(0.0).mean, padded.mean, margin)
    }

    /// The moments after adding `imagined` pairs, spread evenly over the four uneven results.
    ///
    /// A result that has not come up yet may still be possible. With one imagined pair, M drawn
    /// pairs leave room for 3 in M to end 1½–½, as the rule of three does.
    pub(super) fn padded(&self, imagined: f64) -> Moments {
        let padding = |score: f64| if score == 0.5 { 0.0 } else { imagined / 4.0 };
        let count = self.count() as f64 + imagined;
        let mean_of = |figure: &dyn Fn(f64) -> f64| {
            let bins = self.0.into_iter().zip(PAIR_SCORES);
            bins.map(|(pairs, score)| (pairs as f64 + padding(score)) * figure(score)).sum::<f64>()
                / count
        };
        let mean = mean_of(&|score| score);
        Moments { count, mean, variance: mean_of(&|score| (score - mean).powi(2)) }
    }
}

/// The number, mean and variance of pair scores.
pub(super) struct Moments {
    pub count: f64,
    pub mean: f64,
    pub variance: f64,
}
