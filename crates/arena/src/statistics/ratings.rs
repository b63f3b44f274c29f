use std::f64::consts::LN_10;

use super::estimate::Z_95;
use super::{Estimate, Pairs};

/// The fit works in log-odds, of which each is this many Elo.
const ELO_PER_LOG_ODDS: f64 = 400.0 / LN_10;

/// The match between two players of a tournament.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Meeting {
    /// The two players' numbers, counted from 0.
    pub players: [usize; 2],
    /// The results, from the first one's side.
    pub pairs: Pairs,
}

/// The Elo ratings that best explain the meetings (Bradley–Terry, by maximum likelihood).
///
/// The `anchor` is rated 0, or without one the players' mean is. The intervals come from the
/// variance of the pairs, so draws narrow them. `None` if no chain of games links some two players.
///
/// # Panics
/// If a meeting or the anchor names a player beyond the count.
pub fn fit_ratings(
    players: usize,
    meetings: &[Meeting],
    anchor: Option<usize>,
) -> Option<Vec<Estimate>> {
    // Imagined pairs keep a player who wins every game at a finite rating.
    let played = meetings.iter().filter(|meeting| !meeting.pairs.is_empty());
    let links: Vec<_> = played
        .map(|meeting| (meeting.players, meeting.pairs.padded(2.0 / players as f64)))
        .collect();

    // Newton's method. Adding 1 to every cell of the information holds the mean at zero.
    let mut strengths = vec![0.0_f64; players];
    let mut inverse = Vec::new();
    for _ in 0..100 {
        let mut information = vec![vec![1.0; players]; players];
        let mut surplus = vec![0.0; players];
        for &([one, other], ref moments) in &links {
            let expected = 1.0 / (1.0 + (strengths[other] - strengths[one]).exp());
            let weight = moments.count * expected * (1.0 - expected);
            for (player, opponent, sign) in [(one, other, 1.0), (other, one, -1.0)] {
                surplus[player] += sign * moments.count * (moments.mean - expected);
                information[player][player] += weight;
                information[player][opponent] -= weight;
            }
        }
        inverse = invert(information)?;
        let steps: Vec<f64> =
            inverse.iter().map(|row| row.iter().zip(&surplus).map(|(a, b)| a * b).sum()).collect();
        let longest = steps.iter().fold(0.0, |longest, step| step.abs().max(longest));
        for (strength, step) in strengths.iter_mut().zip(steps) {
            *strength += step / longest.max(1.0);
        }
        if longest < 1e-10 {
            break;
        }
    }

    // Each meeting's noise moves a rating in proportion to the meeting's pull on it.
    let rating = |player: usize| {
        let relative = |figures: &[f64]| figures[player] - anchor.map_or(0.0, |at| figures[at]);
        let noise = links.iter().map(|&([one, other], ref moments)| {
            let pull = relative(&inverse[one]) - relative(&inverse[other]);
            pull * pull * moments.count * moments.variance
        });
        let value = ELO_PER_LOG_ODDS * relative(&strengths);
        let margin = ELO_PER_LOG_ODDS * Z_95 * noise.sum::<f64>().sqrt();
        Estimate { value, low: value - margin, high: value + margin }
    };
    Some((0..players).map(rating).collect())
}

/// Gauss–Jordan in place. A positive definite matrix needs no exchange of rows.
fn invert(mut matrix: Vec<Vec<f64>>) -> Option<Vec<Vec<f64>>> {
    for at in 0..matrix.len() {
        let mut pivot_row = std::mem::take(&mut matrix[at]);
        let pivot = std::mem::replace(&mut pivot_row[at], 1.0);
        if pivot < 1e-7 {
            return None;
        }
        pivot_row.iter_mut().for_each(|cell| *cell /= pivot);
        for row in matrix.iter_mut().filter(|row| !row.is_empty()) {
            let factor = std::mem::take(&mut row[at]);
            row.iter_mut().zip(&pivot_row).for_each(|(cell, above)| *cell -= factor * above);
        }
        matrix[at] = pivot_row;
    }
    Some(matrix)
}
