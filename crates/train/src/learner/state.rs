//! The learner's state as plain numbers, for saving.

use crownhead_net::Weights;

/// All that a learner needs to resume.
#[derive(Clone, Debug, PartialEq)]
pub struct LearnerState {
    pub weights: Weights,
    /// AdamW's first and second moments for each layer, once a step has been taken. The entry of
    /// the pattern tables is an empty vector, and then AdaGrad's accumulator for each row.
    pub moments: Vec<[Vec<f32>; 2]>,
    pub steps: u64,
}

impl LearnerState {
    pub fn new(weights: Weights) -> LearnerState {
        LearnerState { weights, moments: Vec::new(), steps: 0 }
    }
}
