//! The sizes of a sparse network.

use serde::{Deserialize, Serialize};

use super::blocks::{HEAD_BLOCK, POLICY_BLOCK, TILE};
use crate::architecture::check_sizes;

/// The sizes of a sparse network's layers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Widths {
    /// Units in the hidden layer: a multiple of 128, up to 2048.
    pub hidden: usize,
    /// Units in the value head's own layer: a multiple of 32, up to 256.
    pub head: usize,
    /// How many of the hidden units the policy reads: a multiple of 64.
    pub policy: usize,
}

impl Default for Widths {
    fn default() -> Widths {
        Widths { hidden: 256, head: 32, policy: 64 }
    }
}

impl Widths {
    /// Checks the sizes. The error is the field at fault and the reason.
    pub fn check(&self) -> Result<(), (&'static str, String)> {
        check_sizes([
            ("hidden", self.hidden, TILE, 2048),
            ("head", self.head, HEAD_BLOCK, 256),
            ("policy", self.policy, POLICY_BLOCK, self.hidden),
        ])
    }
}
