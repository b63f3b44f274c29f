//! Samples as tensors.

use burn::tensor::{Device, Int, Tensor, TensorData};
use crownhead_net::Layout;

use crate::samples::Sample;
use crate::tensors::matrix;

/// The logit of a move that does not exist. It is set before the softmax and is finite, so that no
/// gradient becomes NaN.
const NO_MOVE: f32 = -60.0;

/// Each sample has a slot for as many moves as the one with the most, and one to spare.
#[derive(Clone)]
pub struct Batch {
    /// `[samples, inputs + 1]`: ones and zeros, and last a one for the bias.
    pub inputs: Tensor<2>,
    /// `[samples, head]`: the sum of each sample's patterns, if the network has them.
    pub patterns: Option<Tensor<2>>,
    /// `[samples, terms]`: every policy row of every move...
    pub rows: Tensor<2, Int>,
    /// ...and the slot that it adds to. The terms that are left over go to the spare slot.
    pub slots: Tensor<2, Int>,
    /// `[samples, slots + 1]`: 0 for a move, and very low for an empty slot.
    pub padding: Tensor<2>,
    /// `[samples, slots]`.
    pub policy: Tensor<2>,
    /// `[samples, 3]`.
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
        let mut padding = vec![NO_MOVE; count * (width + 1)];
        let mut policy = vec![0f32; count * width];
        let mut rows = vec![0; count * terms];
        let mut slots = vec![width as i32; count * terms];
        for (number, (sample, inputs)) in samples.iter().zip(inputs.chunks_mut(columns)).enumerate()
        {
            sample.inputs.iter().for_each(|&input| inputs[usize::from(input)] = 1.0);
            inputs[layout.inputs] = 1.0;
            let mut term = number * terms;
            for (slot, (probability, move_rows)) in sample.policy().enumerate() {
                padding[number * (width + 1) + slot] = 0.0;
                policy[number * width + slot] = probability;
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
            value: values(samples, device),
        }
    }
}

/// `[samples, 3]`.
pub fn values(samples: &[Sample], device: &Device) -> Tensor<2> {
    let chances = samples.iter().flat_map(|sample| sample.value().to_array());
    matrix(chances.collect(), samples.len(), device)
}
