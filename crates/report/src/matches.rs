//! The matches against the baseline, averaged where there are too many to draw.

use crate::Strength;

/// The time axis is cut into this many bins, and the matches in each bin are averaged.
const TIME_BINS: f64 = 24.0;

/// Who played a match. Scores are comparable only between matches with equal sides.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Sides {
    pub player: String,
    pub opponent: String,
    /// A digest of the opponent's weights, which tells two models of one name apart.
    pub opponent_weights: Option<String>,
}

/// All the matches between the same sides, in order.
#[derive(Clone, Debug)]
pub struct Pairing {
    pub sides: Sides,
    pub matches: Vec<MatchScore>,
}

/// The result of one match, or the mean of several.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MatchScore {
    pub seconds: f64,
    pub games: u64,
    pub score: f64,
    /// The ends of the score's 95% interval.
    pub interval: Option<[f64; 2]>,
}

impl Sides {
    pub fn from_strength(strength: &Strength) -> Sides {
        let Strength { player, opponent, opponent_weights, .. } = strength.clone();
        Sides { player, opponent, opponent_weights }
    }
}

impl MatchScore {
    /// Returns `None` for a match that had no games.
    pub fn from_strength(strength: &Strength, seconds: f64) -> Option<MatchScore> {
        let games = strength.wins.saturating_add(strength.draws).saturating_add(strength.losses);
        let score = strength.score.clamp(0.0, 1.0);
        let low = strength.score_low.clamp(0.0, score);
        let high = strength.score_high.clamp(score, 1.0);
        (games > 0).then_some(MatchScore { seconds, games, score, interval: Some([low, high]) })
    }

    /// The mean, weighted by games. Neighbouring matches may repeat each other's games, so they are
    /// not independent: their intervals are averaged too, and do not narrow.
    fn mean(matches: &[MatchScore]) -> MatchScore {
        let games = matches.iter().fold(0_u64, |games, one| games.saturating_add(one.games));
        let weight = |one: &MatchScore| one.games as f64 / games as f64;
        let mean =
            |field: fn(&MatchScore) -> f64| matches.iter().map(|it| field(it) * weight(it)).sum();
        let end = |end: usize| -> Option<f64> {
            matches.iter().map(|it| Some(it.interval?[end] * weight(it))).sum()
        };
        MatchScore {
            seconds: mean(|one| one.seconds),
            games,
            score: mean(|one| one.score),
            interval: end(0).zip(end(1)).map(Into::into),
        }
    }
}

impl Pairing {
    /// The points to draw on an axis of `span` seconds. Two matches are never averaged: the first,
    /// which shows where training began, and the larger match that ends a run.
    pub fn points(&self, span: f64) -> Vec<MatchScore> {
        let Some((first, rest)) = self.matches.split_first() else { return Vec::new() };
        let ends_the_run =
            matches!(self.matches[..], [.., before, last] if last.games > before.games);
        let (middle, last) = rest.split_at(rest.len() - usize::from(ends_the_run));
        let bin = |one: &MatchScore| (one.seconds / span * TIME_BINS).ceil() as u32;
        let means = middle.chunk_by(|one, next| bin(one) == bin(next)).map(MatchScore::mean);
        [*first].into_iter().chain(means).chain(last.iter().copied()).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn even(seconds: f64, games: u64) -> MatchScore {
        MatchScore { seconds, games, score: 0.5, interval: Some([0.25, 0.75]) }
    }

    #[test]
    fn the_mean_of_four_matches_is_no_surer_than_one() {
        let mean = MatchScore::mean(&[1.0, 2.0, 3.0, 4.0].map(|seconds| even(seconds, 40)));
        assert_eq!(mean, even(2.5, 160));
    }

    #[test]
    fn averaging_loses_no_game_and_keeps_the_ends() {
        let mut matches: Vec<_> = (0..=2400).map(|second| even(f64::from(second), 40)).collect();
        matches.push(even(2400.0, 400));
        let pairing = Pairing { sides: Sides::default(), matches };
        let points = pairing.points(2400.0);
        assert_eq!(points.len(), 26);
        assert_eq!((points[0], points[25]), (even(0.0, 40), even(2400.0, 400)));
        assert_eq!(points.iter().map(|point| point.games).sum::<u64>(), 2401 * 40 + 400);
    }
}
