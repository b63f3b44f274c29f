use std::cmp::Ordering;
use std::fmt;

use crownhead_net::Wdl;
use crownhead_rules::{Outcome, Side};
use crownhead_search::Verdict;
use crownhead_solver::Exact;

/// What one side can expect.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Prospect {
    /// From −1 for a sure loss to 1 for a sure win.
    pub value: f32,
    /// The chances, which a network has and a proof gives; the baselines have only a value.
    pub wdl: Option<Wdl>,
    /// The most plies to a forced end: positive for a win, negative for a loss.
    pub proven_plies: Option<i32>,
}

impl Prospect {
    pub(super) fn of_verdict<M>(verdict: &Verdict<M>) -> Prospect {
        Prospect { value: verdict.value, wdl: verdict.wdl, proven_plies: verdict.proven_plies }
    }

    pub(super) fn exact(value: Exact) -> Prospect {
        match value {
            Exact::Win(plies) => Prospect::certain(1.0, Some(i32::from(plies))),
            Exact::Draw => Prospect::certain(0.0, None),
            Exact::Loss(plies) => Prospect::certain(-1.0, Some(-i32::from(plies))),
        }
    }

    /// That of a result that a draw count may spoil, which is the likelier the longer it takes.
    pub(super) fn in_doubt(value: Exact) -> Prospect {
        let sureness = 100.0 / (100.0 + f32::from(value.plies().unwrap_or_default()));
        Prospect { value: sureness * Prospect::exact(value).value, wdl: None, proven_plies: None }
    }

    pub(super) fn at_the_end(outcome: Outcome, side: Side) -> Prospect {
        Prospect::exact(match outcome {
            Outcome::Win(winner) if winner == side => Exact::Win(0),
            Outcome::Win(_) => Exact::Loss(0),
            Outcome::Draw => Exact::Draw,
        })
    }

    fn certain(value: f32, proven_plies: Option<i32>) -> Prospect {
        let wdl =
            Wdl { win: value.max(0.0), draw: 1.0 - value.abs(), loss: (0.0 - value).max(0.0) };
        Prospect { value, wdl: Some(wdl), proven_plies }
    }

    /// The prospect of the other side, one ply earlier.
    pub(super) fn before(self) -> Prospect {
        // Negating zero would print as −0.
        let value = 0.0 - self.value;
        let proven_plies = self.proven_plies.map(|plies| (plies.abs() + 1) * value as i32);
        Prospect { value, wdl: self.wdl.map(|wdl| wdl.flipped()), proven_plies }
    }

    /// The better prospect is the greater: a proven win comes soon, and a proven loss late.
    pub(super) fn compare(&self, other: &Prospect) -> Ordering {
        let haste = |prospect: &Prospect| {
            prospect.proven_plies.map_or((0, 0), |plies| (plies.signum(), -plies))
        };
        self.value.total_cmp(&other.value).then(haste(self).cmp(&haste(other)))
    }
}

impl fmt::Display for Prospect {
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
