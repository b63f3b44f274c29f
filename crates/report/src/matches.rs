//! The matches against the baseline, pooled where there are too many to draw.

use crate::Strength;

/// The matches are pooled into this many stretches of time.
const STRETCHES: f64 = 24.0;

/// All the matches between one kind of player and one opponent, in order.
#[derive(Clone, Debug)]
pub struct Pairing {
    pub player: String,
    pub opponent: String,
    pub matches: Vec<Match>,
}

/// One match, or several taken together.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Match {
    pub seconds: f64,
    pub games: u64,
    pub score: f64,
    pub low: f64,
    pub high: f64,
}

impl Match {
    /// The match, unless it had no games.
    pub fn of(strength: &Strength, seconds: f64) -> Option<Match> {
        let games = strength.wins.saturating_add(strength.draws).saturating_add(strength.losses);
        let score = strength.score.clamp(0.0, 1.0);
        let low = strength.score_low.clamp(0.0, score);
        let high = strength.score_high.clamp(score, 1.0);
        (games > 0).then_some(Match { seconds, games, score, low, high })
    }

    /// The matches are independent, so their errors add in quadrature, each side on its own.
    fn pooled(matches: &[Match]) -> Match {
        let games = matches.iter().fold(0_u64, |games, one| games.saturating_add(one.games));
        let weighted = |figure: fn(&Match) -> f64| {
            matches.iter().map(move |one| figure(one) * (one.games as f64 / games as f64))
        };
        let error = |distance| weighted(distance).map(|part| part * part).sum::<f64>().sqrt();
        let score = weighted(|one| one.score).sum();
        Match {
            seconds: weighted(|one| one.seconds).sum(),
            games,
            score,
            low: score - error(|one| one.score - one.low),
            high: score + error(|one| one.high - one.score),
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
        let pooled = middle.chunk_by(|one, next| stretch(one) == stretch(next)).map(Match::pooled);
        [*first].into_iter().chain(pooled).chain(last.iter().copied()).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn even(seconds: f64, games: u64) -> Match {
        Match { seconds, games, score: 0.5, low: 0.4, high: 0.7 }
    }

    #[test]
    fn four_matches_have_half_the_error_of_one() {
        let pooled = Match::pooled(&[1.0, 2.0, 3.0, 4.0].map(|seconds| even(seconds, 40)));
        assert_eq!((pooled.seconds, pooled.games, pooled.score), (2.5, 160, 0.5));
        assert!((pooled.low - 0.45).abs() < 1e-12 && (pooled.high - 0.6).abs() < 1e-12);
    }

    #[test]
    fn pooling_loses_no_game_and_keeps_the_ends() {
        let mut matches: Vec<_> = (0..=2400).map(|second| even(f64::from(second), 40)).collect();
        matches.push(even(2400.0, 400));
        let pairing = Pairing { player: String::new(), opponent: String::new(), matches };
        let points = pairing.points(2400.0);
        assert_eq!(points.len(), 26);
        assert_eq!((points[0], points[25]), (even(0.0, 40), even(2400.0, 400)));
        assert_eq!(points.iter().map(|point| point.games).sum::<u64>(), 2401 * 40 + 400);
    }
}
