//! The learner's state as plain numbers, for saving.

use crownhead_net::Weights;

use crate::networks::{copy_columns, grow};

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

    /// This state [grown](grow) into the random weights `fresh`, which have more hidden units and the
    /// same pattern tables. The moments of the new weights start at 0.
    pub fn widened(&self, fresh: Weights) -> Option<LearnerState> {
        let sizes = |weights: &Weights| weights.shape.layers(weights.layout).into_iter();
        let mut moments = self.moments.clone();
        for ((moments, old), new) in moments.iter_mut().zip(sizes(&self.weights)).zip(sizes(&fresh))
        {
            for moment in moments.iter_mut().filter(|_| old.size != new.size) {
                let mut wider = vec![0.0; new.size.iter().product()];
                copy_columns(moment, old.size[1], &mut wider, new.size[1]);
                *moment = wider;
            }
        }
        Some(LearnerState { weights: grow(&self.weights, fresh)?, moments, steps: self.steps })
    }
}
