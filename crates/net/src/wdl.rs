//! Win, draw and loss probabilities: what the value head predicts.

use crownhead_rules::{Outcome, Side};
use serde::{Deserialize, Serialize};

use crate::math::softmax;

/// The chances of a win, a draw and a loss *for the side to move*. They sum to 1.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Wdl {
    /// The chance that the mover wins.
    pub win: f32,
    /// The chance of a draw.
    pub draw: f32,
    /// The chance that the mover loses.
    pub loss: f32,
}

impl Wdl {
    /// A certain win.
    pub const WIN: Wdl = Wdl { win: 1.0, draw: 0.0, loss: 0.0 };
    /// A certain draw.
    pub const DRAW: Wdl = Wdl { win: 0.0, draw: 1.0, loss: 0.0 };
    /// A certain loss.
    pub const LOSS: Wdl = Wdl { win: 0.0, draw: 0.0, loss: 1.0 };

    /// The softmax of the value head's logits for a win, a draw and a loss.
    #[inline]
    pub(crate) fn from_logits([win, draw, loss]: [f32; 3]) -> Wdl {
        // The fourth element has no weight, and lets the exponentials fill one SIMD register.
        let mut chances = [win, draw, loss, f32::MIN];
        softmax(&mut chances);
        let [win, draw, loss, _] = chances;
        Wdl { win, draw, loss }
    }

    /// A result as `mover` sees it.
    #[inline]
    pub fn from_outcome(outcome: Outcome, mover: Side) -> Wdl {
        match outcome {
            Outcome::Win(winner) if winner == mover => Wdl::WIN,
            Outcome::Win(_) => Wdl::LOSS,
            Outcome::Draw => Wdl::DRAW,
        }
    }

    /// These chances of a win and a loss, with the rest as the chance of a draw.
    #[inline]
    pub fn from_win_loss(win: f32, loss: f32) -> Wdl {
        Wdl { win, draw: (1.0 - win - loss).max(0.0), loss }
    }

    /// The expected result, `win − loss`, from −1 to 1.
    #[inline]
    pub fn value(self) -> f32 {
        self.win - self.loss
    }

    /// The chances as the other side sees them.
    #[inline]
    pub fn flipped(self) -> Wdl {
        Wdl { win: self.loss, draw: self.draw, loss: self.win }
    }

    /// The chances a ply earlier, for the side that moved then: its win is `discount × loss`, and
    /// its loss is `discount × win`. A discount below 1 makes a nearer win worth more.
    #[inline]
    pub fn a_ply_earlier(self, discount: f32) -> Wdl {
        Wdl::from_win_loss(self.loss * discount, self.win * discount)
    }

    /// Linear interpolation: `(1 − share) × self + share × other`.
    #[inline]
    pub fn lerp(self, other: Wdl, share: f32) -> Wdl {
        let blend = |own: f32, other: f32| own + (other - own) * share;
        Wdl::from_win_loss(blend(self.win, other.win), blend(self.loss, other.loss))
    }

    /// Win, draw and loss, in that order.
    #[inline]
    pub fn to_array(self) -> [f32; 3] {
        [self.win, self.draw, self.loss]
    }
}
