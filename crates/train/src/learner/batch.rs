//! Samples as tensors.

use burn::tensor::{Device, Int, Tensor, TensorData};
use crownhead_net::Layout;

use crate::samples::Sample;
use crate::tensors::matrix;

/// The logit of an empty slot, which the softmax makes nearly 0. It is finite so that no gradient
/// becomes NaN.
const MASKED_LOGIT: f32 = -60.0;

/// The inputs and targets of some samples.
///
/// Positions have different numbers of legal moves, so every sample gets as many slots as the one
/// with the most moves. A move's logit is the sum of some outputs of the policy head, its policy
/// rows. `rows` and `slots` list the terms of those sums.
#[derive(Clone)]
pub struct Batch {
    /// `[samples, inputs + 1]`: the binary inputs, followed by a 1 for the bias.
    pub inputs: Tensor<2>,
    /// `[samples, head]`: the sum of each sample's rows of the pattern tables, if the network has
    /// them.
    pub patterns: Option<Tensor<2>>,
    /// `[samples, terms]`: the policy row of each term.
    pub rows: Tensor<2, Int>,
    /// `[samples, terms]`: the slot that each term adds to. Unused terms go to a spare last slot.
    pub slots: Tensor<2, Int>,
    /// `[samples, slots + 1]`: 0 for a legal move, and `MASKED_LOGIT` for an empty slot.
    pub padding: Tensor<2>,
    /// `[samples, slots]`: the policy target.
    pub policy: Tensor<2>,
    /// `[samples, 3]`: the value target, as the probabilities of a win, a draw and a loss.
    pub value: Tensor<2>,
}

impl Batch {
    pub fn new(
        samples: &[Sample],
        patterns: Option<Tensor<2>>,
        layout: Layout,
        device: &Device,
    ) -> Batch {
        let mut width = 1;
        let mut terms = 1;
        for sample in samples {
            width = width.max(sample.moves().count());
            terms = terms.max(sample.moves().map(|(_, rows)| rows.len()).sum());
        }
        let count = samples.len();
        let columns = layout.inputs + 1;
        let mut inputs = vec![0f32; count * columns];
        let mut padding = vec![MASKED_LOGIT; count * (width + 1)];
        let mut policy = vec![0f32; count * width];
        let mut rows = vec![0; count * terms];
        let mut slots = vec![width as i32; count * terms];
        for (index, (sample, inputs)) in samples.iter().zip(inputs.chunks_mut(columns)).enumerate()
        {
            sample.inputs.iter().for_each(|&input| inputs[usize::from(input)] = 1.0);
            inputs[layout.inputs] = 1.0;
            let mut term = index * terms;
            for (slot, (probability, move_rows)) in sample.policy().enumerate() {
                padding[index * (width + 1) + slot] = 0.0;
                policy[index * width + slot] = probability;
                for &row in move_rows {
                    rows[term] = row.into();
                    slots[term] = slot as i32;
                    term += 1;
                }
            }
        }
        let indices =
            |indices: Vec<i32>| Tensor::from_data(TensorData::new(indices, [count, terms]), device);
        Batch {
            inputs: matrix(inputs, count, device),
            patterns,
            rows: indices(rows),
            slots: indices(slots),
            padding: matrix(padding, count, device),
            policy: matrix(policy, count, device),
            value: value_targets(samples, device),
        }
    }
}

/// `[samples, 3]`: the probabilities of a win, a draw and a loss that the value head is to learn.
pub fn value_targets(samples: &[Sample], device: &Device) -> Tensor<2> {
    let chances = samples.iter().flat_map(|sample| sample.value().to_array());
    matrix(chances.collect(), samples.len(), device)
}
