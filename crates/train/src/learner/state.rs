use crownhead_net::Weights;

/// All that a learner needs to carry on.
#[derive(Clone, Debug, PartialEq)]
pub struct LearnerState {
    pub weights: Weights,
    /// AdamW's two moments for each layer; none before the first step. Tables of patterns have no first
    /// moment, and a second one for each row.
    pub moments: Vec<[Vec<f32>; 2]>,
    pub steps: u64,
}

impl LearnerState {
    pub fn fresh(weights: Weights) -> LearnerState {
        LearnerState { weights, moments: Vec::new(), steps: 0 }
    }
}
