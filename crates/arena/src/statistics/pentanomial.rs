//! The pentanomial model, which takes a pair of games as one trial with five possible results.

use std::ops::Add;

use serde::{Deserialize, Serialize};

use super::estimate::{Estimate, Z_95};

/// The mean score of a pair in each of the five bins.
pub(super) const PAIR_SCORES: [f64; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];

/// The pentanomial counts: how many pairs of games gave a player 0, ½, 1, 1½ and 2 points.
///
/// The two games of a pair share an opening, so they are not independent, but the pairs are. A game
/// that repeats another counts towards the score, but is no further evidence for it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Pentanomial {
    counts: [f64; 5],
    /// The number of repeated games, in pairs.
    repeats: f64,
}

impl Pentanomial {
    /// The results with these counts, where no game repeats another.
    pub fn new(counts: [u64; 5]) -> Pentanomial {
        Pentanomial { counts: counts.map(|count| count as f64), repeats: 0.0 }
    }

    /// Counts a pair from its two games' scores, each 0, ½ or 1.
    pub fn add_pair(&mut self, scores: [f64; 2]) {
        self.counts[bin(scores)] += 1.0;
    }

    /// Counts a game whose partner has no result, as half a pair.
    pub(crate) fn add_half(&mut self, score: f64) {
        self.counts[bin([score; 2])] += 0.5;
    }

    /// Records that only this share of the games are distinct, which widens the intervals.
    pub fn with_distinct_share(self, share: f64) -> Pentanomial {
        Pentanomial { repeats: self.total() * (1.0 - share), ..self }
    }

    /// Whether there is no result.
    pub fn is_empty(&self) -> bool {
        self.total() == 0.0
    }

    /// The mean score, from 0 to 1, with the normal interval `mean ± 1.96 √(variance / pairs)`. One
    /// pseudo-pair is added for the interval, so that it has a width even if all pairs ended alike.
    pub fn score(&self) -> Estimate {
        if self.is_empty() {
            return Estimate::ANY_SCORE;
        }
        let points = self.counts.into_iter().zip(PAIR_SCORES).map(|(pairs, score)| pairs * score);
        let smoothed = self.smoothed(1.0);
        let margin = Z_95 * (smoothed.variance / smoothed.count).sqrt();
        Estimate::score_around(points.sum::<f64>() / self.total(), smoothed.mean, margin)
    }

    /// The counts, scaled down to the number of distinct games. They must not be empty.
    pub(super) fn distinct(&self) -> [f64; 5] {
        let share = 1.0 - self.repeats / self.total();
        self.counts.map(|count| count * share)
    }

    /// The moments of the distinct games after additive smoothing: `pseudo_pairs` are spread evenly
    /// over the four bins other than 1–1.
    ///
    /// A result that has not come up yet may still be possible. With one pseudo-pair, the interval
    /// after M drawn pairs allows for 3 in M to end 1½–½, as the statistical rule of three does.
    pub(super) fn smoothed(&self, pseudo_pairs: f64) -> Moments {
        let pseudo_count = |score: f64| if score == 0.5 { 0.0 } else { pseudo_pairs / 4.0 };
        let count = self.total() - self.repeats + pseudo_pairs;
        let mean_of = |figure: &dyn Fn(f64) -> f64| {
            let bins = self.distinct().into_iter().zip(PAIR_SCORES);
            bins.map(|(pairs, score)| (pairs + pseudo_count(score)) * figure(score)).sum::<f64>()
                / count
        };
        let mean = mean_of(&|score| score);
        Moments { count, mean, variance: mean_of(&|score| (score - mean).powi(2)) }
    }

    fn total(&self) -> f64 {
        self.counts.iter().sum()
    }
}

/// The results of two matches together.
impl Add for Pentanomial {
    type Output = Pentanomial;

    fn add(self, other: Pentanomial) -> Pentanomial {
        let counts = std::array::from_fn(|bin| self.counts[bin] + other.counts[bin]);
        Pentanomial { counts, repeats: self.repeats + other.repeats }
    }
}

/// The index of the bin for a pair of games with these scores.
pub(crate) fn bin(scores: [f64; 2]) -> usize {
    (2.0 * (scores[0] + scores[1])).round() as usize
}

/// The number, mean and variance of pair scores.
pub(super) struct Moments {
    pub count: f64,
    pub mean: f64,
    pub variance: f64,
}
