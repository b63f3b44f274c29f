//! A static evaluation, and how one table turns the value head's logits into it.
//!
//! A network's score is `1000 × ln((win + draw / 2) / (loss + draw / 2))`. Unlike the expected
//! result, these log-odds still tell a better position from a worse one when both are nearly won.
//!
//! With `w = ln(2 × win / draw)` and `l = ln(2 × loss / draw)`, which are differences of logits,
//! the log-odds are `softplus(w) − softplus(l)`, and the sharpness is `(sigmoid(w) + sigmoid(l)) / 2`.

use std::f32::consts::LN_2;
use std::sync::LazyLock;

/// A position's static evaluation.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Eval {
    /// How good the position is for its mover.
    pub score: i32,
    /// The variance of the result as a share of what it would be without draws: 0 in a dead draw,
    /// and [`Eval::SHARPEST`] where one side must win. A search moves a sharp position's score more.
    pub sharpness: u8,
}

impl Eval {
    pub const SHARPEST: f32 = 255.0;
}

pub const SCORE_PER_LOG_ODDS: f32 = 1000.0;
/// The largest score that a network gives.
const MAX_SCORE: i32 = 14_000;
/// The table has an entry for every this many units of score.
const STEP: i32 = 8;

/// For each x from 0, in units of score: `softplus(−x)` in those units, and `sigmoid(−x)` in 255ths.
static TAILS: LazyLock<[[i16; 2]; 1024]> = LazyLock::new(|| {
    std::array::from_fn(|index| {
        let odds = libm::expf(-(index as f32 + 0.5) * STEP as f32 / SCORE_PER_LOG_ODDS);
        let tail = [SCORE_PER_LOG_ODDS * libm::log1pf(odds), Eval::SHARPEST * odds / (1.0 + odds)];
        tail.map(|it| (it + 0.5) as i16)
    })
});

#[inline]
pub fn eval_of_logits([win, draw, loss]: [f32; 3]) -> Eval {
    let tails = &*TAILS;
    let curves = |logit: f32| {
        let x = ((SCORE_PER_LOG_ODDS * (logit - (draw - LN_2))) as i32).max(-i32::MAX);
        let [softplus, sigmoid] = tails[((x.abs() / STEP) as usize).min(tails.len() - 1)];
        let sigmoid =
            std::hint::select_unpredictable(x > 0, Eval::SHARPEST as i16 - sigmoid, sigmoid);
        (x.max(0).saturating_add(softplus.into()), sigmoid)
    };
    let (own, other) = (curves(win), curves(loss));
    Eval {
        score: (own.0 - other.0).clamp(-MAX_SCORE, MAX_SCORE),
        sharpness: ((own.1 + other.1) / 2) as u8,
    }
}

#[cfg(test)]
mod tests {
    use crownhead_net::math::softmax;
    use crownhead_rules::Random;
    use rand::RngExt;

    use super::*;

    #[test]
    fn the_table_agrees_with_the_definitions() {
        let mut random = Random::new(1);
        for _ in 0..2000 {
            let logits = [(); 3].map(|()| random.random_range(-6.0..6.0));
            let mut chances = logits;
            softmax(&mut chances);
            let [win, draw, loss] = chances;
            let (own, other) = (win + draw / 2.0, loss + draw / 2.0);
            let eval = eval_of_logits(logits);
            let sharpness = f32::from(eval.sharpness) / Eval::SHARPEST;
            assert!((eval.score as f32 - 1000.0 * (own / other).ln()).abs() < 7.0, "{logits:?}");
            assert!((sharpness - (1.0 - draw / (4.0 * own * other))).abs() < 0.01, "{logits:?}");
        }
    }

    #[test]
    fn no_logits_give_the_score_of_a_proof() {
        assert_eq!(eval_of_logits([1e30, 0.0, -1e30]).score, MAX_SCORE);
        assert_eq!(eval_of_logits([-1e30, 0.0, 1e30]).score, -MAX_SCORE);
    }
}
