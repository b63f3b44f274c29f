//! A board's symmetries, which the learner uses for data augmentation.

use crate::Layout;

/// A reflection or rotation that leaves the game the same, given as a permutation of the inputs and
/// of the policy rows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Symmetry {
    /// Where each input goes.
    pub inputs: Vec<usize>,
    /// Where each policy row goes.
    pub policy_rows: Vec<usize>,
}

impl Symmetry {
    /// The symmetry that sends inputs and policy rows where these two functions say.
    pub fn new(
        layout: Layout,
        input: impl Fn(usize) -> usize,
        row: impl Fn(usize) -> usize,
    ) -> Symmetry {
        Symmetry {
            inputs: (0..layout.inputs).map(input).collect(),
            policy_rows: (0..layout.policy_rows).map(row).collect(),
        }
    }
}
