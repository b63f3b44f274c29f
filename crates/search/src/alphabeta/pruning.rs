//! Forward pruning and late move reductions. Only a search with a network uses them.
//!
//! Every move but a position's first is reduced by this many plies, rounded down, and kept between
//! 0 and `depth − 1`:
//!
//! ```text
//! √depth × (LMR_MOVE_WEIGHT × √moves tried − LMR_POLICY_WEIGHT × ordering score)
//!     + LMR_EVAL_WEIGHT × clamp((alpha − static evaluation) / futility margin)
//! ```

use super::Window;
use super::params::*;
use super::scorer::MAX_EVAL;

/// The score to return in place of searching a quiet position, if its static evaluation is too far
/// outside a null window for a search to change the outcome.
#[inline]
pub fn prune(static_eval: i32, (alpha, beta): Window, depth: i32) -> Option<i32> {
    if beta - alpha > 1 || beta.abs() >= MAX_EVAL {
        return None;
    }
    // Reverse futility pruning: even after losing a margin on every ply, the score beats beta.
    let at_worst = static_eval - depth * futility_margin(beta);
    if depth <= RFP_MAX_DEPTH && at_worst >= beta {
        return Some(at_worst);
    }
    // Razoring: one more ply will not lift the score to alpha.
    let at_best = static_eval + RAZORING_MARGINS * futility_margin(beta);
    (depth == 1 && at_best < alpha).then_some(at_best)
}

#[inline]
fn futility_margin(beta: i32) -> i32 {
    FUTILITY_MARGIN + beta.abs() / FUTILITY_SCORE_DIVISOR
}

/// The plies to take off every move of a position but the first, by how far its static evaluation
/// is below alpha. Late moves seldom make up such a shortfall. Above alpha it is negative.
#[inline]
pub fn eval_reduction(static_eval: i32, (alpha, beta): Window) -> f32 {
    if alpha.abs().max(beta.abs()) >= MAX_EVAL {
        return 0.0;
    }
    let shortfall = (alpha - static_eval) as f32 / futility_margin(beta) as f32;
    LMR_EVAL_WEIGHT * shortfall.clamp(LMR_SHORTFALL_RANGE.0, LMR_SHORTFALL_RANGE.1)
}

/// The plies to take off a move that is tried after `moves_tried` others. Its `order_score` is 0
/// for the most promising move, and negative for the rest.
#[inline]
pub fn late_move_reduction(depth: i32, moves_tried: usize, order_score: f32) -> f32 {
    let lateness = LMR_MOVE_WEIGHT * (moves_tried as f32).sqrt() - LMR_POLICY_WEIGHT * order_score;
    lateness * (depth as f32).sqrt()
}

/// The late move reduction of a root move: at least one ply, and at most `depth − 2`.
pub fn root_reduction(depth: i32, moves_tried: usize, order_score: f32) -> i32 {
    if moves_tried == 0 || depth < LMR_ROOT_MIN_DEPTH {
        return 0;
    }
    let plies = LMR_ROOT_SHARE * late_move_reduction(depth, moves_tried, order_score);
    (plies as i32).clamp(1, depth - 2)
}
