//! The matches against the baseline, averaged where there are too many to draw.

use crate::Strength;

/// The matches are averaged over this many stretches of time.
const STRETCHES: f64 = 24.0;

/// Who played a match. Scores are comparable only where this is the same.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Sides {
    pub player: String,
    pub opponent: String,
    /// What tells two models of one name apart.
    pub opponent_weights: Option<String>,
}

/// All the matches between the same sides, in order.
#[derive(Clone, Debug)]
pub struct Pairing {
    pub sides: Sides,
    pub matches: Vec<Match>,
}

/// One match, or the mean of several.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Match {
    pub seconds: f64,
    pub games: u64,
    pub score: f64,
    /// The ends of the score's 95% interval.
    pub interval: Option<[f64; 2]>,
}

impl Sides {
    pub fn of(strength: &Strength) -> Sides {
        let Strength { player, opponent, opponent_weights, .. } = strength.clone();
        Sides { player, opponent, opponent_weights }
    }
}

impl Match {
    /// The match, unless it had no games.
    pub fn of(strength: &Strength, seconds: f64) -> Option<Match> {
        let games = strength.wins.saturating_add(strength.draws).saturating_add(strength.losses);
        let score = strength.score.clamp(0.0, 1.0);
        let low = strength.score_low.clamp(0.0, score);
        let high = strength.score_high.clamp(score, 1.0);
        (games > 0).then_some(Match { seconds, games, score, interval: Some([low, high]) })
    }

    /// Neighbouring matches may repeat each other's games, so the mean is no surer than they are:
    /// its interval is the mean of theirs.
    fn mean(matches: &[Match]) -> Match {
        let games = matches.iter().fold(0_u64, |games, one| games.saturating_add(one.games));
        let share = |one: &Match| one.games as f64 / games as f64;
        let mean =
            |figure: fn(&Match) -> f64| matches.iter().map(|it| figure(it) * share(it)).sum();
        let end = |end: usize| -> Option<f64> {
            matches.iter().map(|it| Some(it.interval?[end] * share(it))).sum()
        };
        Match {
            seconds: mean(|one| one.seconds),
            games,
            score: mean(|one| one.score),
            interval: end(0).zip(end(1)).map(Into::into),
        }
    }
}

impl Pairing {
    /// The points to draw on an axis of `span` seconds. The first match stands alone, since it
    /// shows where training began, and so does the last if it is the larger one that ends a run.
    pub fn points(&self, span: f64) -> Vec<Match> {
        let Some((first, rest)) = self.matches.split_first() else { return Vec::new() };
        let ends_the_run =
            matches!(self.matches[..], [.., before, last] if last.games > before.games);
        let (middle, last) = rest.split_at(rest.len() - usize::from(ends_the_run));
        let stretch = |one: &Match| (one.seconds / span * STRETCHES).ceil() as u32;
        let means = middle.chunk_by(|one, next| stretch(one) == stretch(next)).map(Match::mean);
        [*first].into_iter().chain(means).chain(last.iter().copied()).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn even(seconds: f64, games: u64) -> Match {
        Match { seconds, games, score: 0.5, interval: Some([0.25, 0.75]) }
    }

    #[test]
    fn the_mean_of_four_matches_is_no_surer_than_one() {
        let mean = Match::mean(&[1.0, 2.0, 3.0, 4.0].map(|seconds| even(seconds, 40)));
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
