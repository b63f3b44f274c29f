//! The evaluation of a position or a move, from a search or from the endgame tables.

use std::cmp::Ordering;
use std::fmt;

use crownhead_net::Wdl;
use crownhead_rules::{Outcome, Side};
use crownhead_search::SearchResult;
use crownhead_solver::Exact;

/// How good a position or a move is for one side.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
pub struct Evaluation {
    /// From −1 for a sure loss to 1 for a sure win.
    pub value: f32,
    /// The probabilities of a win, a draw and a loss, from a network or a proof. The baselines give
    /// none.
    pub wdl: Option<Wdl>,
    /// The most plies to a forced end: positive for a win, negative for a loss.
    pub proven_plies: Option<i32>,
}

impl Evaluation {
    pub(super) fn from_search<M>(result: &SearchResult<M>) -> Evaluation {
        Evaluation { value: result.value, wdl: result.wdl, proven_plies: result.proven_plies }
    }

    pub(super) fn exact(value: Exact) -> Evaluation {
        let (wdl, proven_plies) = match value {
            Exact::Win(plies) => (Wdl::WIN, Some(i32::from(plies))),
            Exact::Draw => (Wdl::DRAW, None),
            Exact::Loss(plies) => (Wdl::LOSS, Some(-i32::from(plies))),
        };
        Evaluation { value: wdl.value(), wdl: Some(wdl), proven_plies }
    }

    /// Evaluates an endgame table's result that a draw rule may still spoil. That is likelier the
    /// longer the win takes, so the value is scaled by `100 / (100 + plies)`.
    pub(super) fn uncertain(value: Exact) -> Evaluation {
        let confidence = 100.0 / (100.0 + f32::from(value.plies().unwrap_or_default()));
        Evaluation {
            value: confidence * Evaluation::exact(value).value,
            wdl: None,
            proven_plies: None,
        }
    }

    pub(super) fn at_the_end(outcome: Outcome, side: Side) -> Evaluation {
        Evaluation::exact(match outcome {
            Outcome::Win(winner) if winner == side => Exact::Win(0),
            Outcome::Win(_) => Exact::Loss(0),
            Outcome::Draw => Exact::Draw,
        })
    }

    /// The evaluation for the other side, one ply earlier.
    pub(super) fn before(self) -> Evaluation {
        // Negating zero would print as −0.
        let value = 0.0 - self.value;
        let proven_plies = self.proven_plies.map(|plies| (plies.abs() + 1) * value as i32);
        Evaluation { value, wdl: self.wdl.map(|wdl| wdl.flipped()), proven_plies }
    }

    /// Orders evaluations from worst to best. A proven win is better soon, and a proven loss late.
    pub(super) fn compare(&self, other: &Evaluation) -> Ordering {
        let speed = |evaluation: &Evaluation| {
            evaluation.proven_plies.map_or((0, 0), |plies| (plies.signum(), -plies))
        };
        self.value.total_cmp(&other.value).then(speed(self).cmp(&speed(other)))
    }
}

impl fmt::Display for Evaluation {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&match (self.proven_plies, self.wdl) {
            (Some(plies), _) => {
                let result = if self.value > 0.0 { "wins" } else { "loses" };
                let unit = if plies.abs() == 1 { "ply" } else { "plies" };
                format!("{result} within {} {unit}", plies.abs())
            }
            (None, Some(Wdl { win, draw, loss })) => {
                let [win, draw, loss] = [win, draw, loss].map(|chance| 100.0 * chance);
                format!("win {win:.0}%, draw {draw:.0}%, loss {loss:.0}%")
            }
            (None, None) => format!("{:+.2}", self.value),
        })
    }
}
