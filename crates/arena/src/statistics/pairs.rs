use std::ops::Add;

use super::estimate::{Estimate, Z_95};

/// The score that each of the five counts stands for.
pub(super) const PAIR_SCORES: [f64; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];

/// How many pairs of games gave a player 0, ½, 1, 1½ and 2 points.
///
/// The two games of a pair share an opening, so they are not independent, but the pairs are. A game
/// that repeats another counts towards the score, but is no further evidence for it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pairs {
    counts: [f64; 5],
    /// How many of the pairs the repeated games make up.
    repeats: f64,
}

impl Pairs {
    /// These counts, of games that all differ.
    pub fn new(counts: [u64; 5]) -> Pairs {
        Pairs { counts: counts.map(|count| count as f64), repeats: 0.0 }
    }

    /// Counts a pair from its two games' scores, each 0, ½ or 1.
    pub fn add_pair(&mut self, scores: [f64; 2]) {
        self.counts[bin(scores)] += 1.0;
    }

    /// Counts a game whose partner has no result, as half a pair.
    pub(crate) fn add_half(&mut self, score: f64) {
        self.counts[bin([score; 2])] += 0.5;
    }

    /// The same results, where only this share of the games are distinct.
    pub fn with_distinct_share(self, share: f64) -> Pairs {
        Pairs { repeats: self.total() * (1.0 - share), ..self }
    }

    /// Whether there is no result.
    pub fn is_empty(&self) -> bool {
        self.total() == 0.0
    }

    /// The mean score, from 0 to 1. Its interval has a width even if all pairs ended alike.
    pub fn score(&self) -> Estimate {
        if self.is_empty() {
            return Estimate::ANY_SCORE;
        }
        let points = self.counts.into_iter().zip(PAIR_SCORES).map(|(pairs, score)| pairs * score);
        let padded = self.padded(1.0);
        let margin = Z_95 * (padded.variance / padded.count).sqrt();
        Estimate::score_around(points.sum::<f64>() / self.total(), padded.mean, margin)
    }

    /// The counts, scaled down to the distinct games. There must be a result.
    pub(super) fn distinct(&self) -> [f64; 5] {
        let share = 1.0 - self.repeats / self.total();
        self.counts.map(|count| count * share)
    }

    /// The moments of the distinct games after adding `imagined` pairs, spread evenly over the four
    /// uneven results.
    ///
    /// A result that has not come up yet may still be possible. With one imagined pair, M drawn
    /// pairs leave room for 3 in M to end 1½–½, as the rule of three does.
    pub(super) fn padded(&self, imagined: f64) -> Moments {
        let padding = |score: f64| if score == 0.5 { 0.0 } else { imagined / 4.0 };
        let count = self.total() - self.repeats + imagined;
        let mean_of = |figure: &dyn Fn(f64) -> f64| {
            let bins = self.distinct().into_iter().zip(PAIR_SCORES);
            bins.map(|(pairs, score)| (pairs + padding(score)) * figure(score)).sum::<f64>() / count
        };
        let mean = mean_of(&|score| score);
        Moments { count, mean, variance: mean_of(&|score| (score - mean).powi(2)) }
    }

    fn total(&self) -> f64 {
        self.counts.iter().sum()
    }
}

/// The results of two matches together.
impl Add for Pairs {
    type Output = Pairs;

    fn add(self, other: Pairs) -> Pairs {
        let counts = std::array::from_fn(|bin| self.counts[bin] + other.counts[bin]);
        Pairs { counts, repeats: self.repeats + other.repeats }
    }
}

/// Which of the five counts a pair with these scores belongs to.
pub(crate) fn bin(scores: [f64; 2]) -> usize {
    (2.0 * (scores[0] + scores[1])).round() as usize
}

/// The number, mean and variance of pair scores.
pub(super) struct Moments {
    pub count: f64,
    pub mean: f64,
    pub variance: f64,
}
