//! What a search with a network skips, and what it looks at less deeply.

use super::Window;
use super::scorer::LARGEST_ESTIMATE;

/// How far a score may be expected to move in a ply, in a level position.
const SWING: i32 = 125;
/// The deepest search that is skipped because the network's own score is far above beta.
const FUTILITY_DEPTH: i32 = 4;
/// The last ply is skipped where that score is this many swings below alpha.
const HOPELESS_SWINGS: i32 = 3;

/// How the network's own score of a quiet position stands to the window.
#[derive(Clone, Copy)]
pub struct Outlook {
    pub estimate: i32,
    pub window: Window,
}

impl Outlook {
    /// A bound to give in place of a search that is unlikely to reach the window.
    #[inline]
    pub fn futile(self, depth: i32) -> Option<i32> {
        let (alpha, beta) = self.window;
        if beta - alpha > 1 || beta.abs() >= LARGEST_ESTIMATE {
            return None;
        }
        let at_worst = self.estimate - depth * self.swing();
        if depth <= FUTILITY_DEPTH && at_worst >= beta {
            return Some(at_worst);
        }
        let at_best = self.estimate + HOPELESS_SWINGS * self.swing();
        (depth == 1 && at_best < alpha).then_some(at_best)
    }

    /// The plies to take off each late move, since they seldom make up a shortfall.
    #[inline]
    pub fn reduction(self) -> f32 {
        let (alpha, beta) = self.window;
        if alpha.abs().max(beta.abs()) >= LARGEST_ESTIMATE {
            return 0.0;
        }
        let shortfall = (alpha - self.estimate) as f32 / self.swing() as f32;
        0.22 * shortfall.clamp(-1.0, 3.0)
    }

    /// Scores swing more in decided positions.
    #[inline]
    fn swing(self) -> i32 {
        let (_, beta) = self.window;
        SWING + beta.abs() / 10
    }
}

/// The plies to take off a move that comes `count` moves late and `promise` logits behind.
#[inline]
pub fn late_move_reduction(depth: i32, count: usize, promise: f32) -> f32 {
    let lateness = 0.34 * (count as f32).sqrt() - 0.19 * promise;
    lateness * (depth as f32).sqrt()
}

/// The same for a move of the root, where a mistake costs the most.
pub fn root_reduction(depth: i32, count: usize, promise: f32) -> i32 {
    if count == 0 || depth <= 3 {
        return 0;
    }
    ((0.55 * late_move_reduction(depth, count, promise)) as i32).clamp(1, depth - 2)
}
