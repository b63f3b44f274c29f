//! Samples as tensors.

use burn::tensor::{Device, Int, Tensor, TensorData};
use crownhead_net::{Layout, Symmetry};
use crownhead_rules::Random;

use crate::samples::Sample;

/// The logit of a move that does not exist. It is set before the softmax and is finite, so that no
/// gradient becomes NaN.
const NO_MOVE: f32 = -60.0;

/// Each sample has a slot for as many moves as the one with the most.
#[derive(Clone)]
pub struct Batch {
    /// `[samples, inputs + 1]`: ones and zeros, and last a one for the bias.
    pub inputs: Tensor<2>,
    /// For every policy row of every move: its place in `[samples × policy rows]`...
    pub rows: Tensor<1, Int>,
    /// ...and the place in `[samples × slots]` that it adds to.
    pub slots: Tensor<1, Int>,
    /// `[samples, slots]`: 0 for a move, and very low for an empty slot.
    pub padding: Tensor<2>,
    /// `[samples, slots]`.
    pub policy: Tensor<2>,
    /// `[samples, 3]`.
    pub value: Tensor<2>,
}

impl Batch {
    /// Each sample is seen through one of the symmetries, or as it is, at random.
    pub fn new(
        samples: &[Sample],
        layout: Layout,
        symmetries: &[Symmetry],
        random: &mut Random,
        device: &Device,
    ) -> Batch {
        let (count, columns) = (samples.len(), layout.inputs + 1);
        let width = samples.iter().map(|sample| sample.moves().count()).max().unwrap_or(0);
        let mut inputs = vec![0f32; count * columns];
        let (mut padding, mut policy) = (vec![NO_MOVE; count * width], vec![0f32; count * width]);
        let (mut rows, mut slots) = (Vec::new(), Vec::new());
        for (number, (sample, inputs)) in samples.iter().zip(inputs.chunks_mut(columns)).enumerate()
        {
            let symmetry = symmetries.get(random.below(symmetries.len() + 1));
            for input in sample.inputs.iter().map(|&input| usize::from(input)) {
                inputs[symmetry.map_or(input, |it| it.inputs[input])] = 1.0;
            }
            inputs[layout.inputs] = 1.0;
            for ((probability, move_rows), slot) in sample.policy().zip(number * width..) {
                (padding[slot], policy[slot]) = (0.0, probability);
                for row in move_rows.iter().map(|&row| usize::from(row)) {
                    let row = symmetry.map_or(row, |it| it.policy_rows[row]);
                    rows.push((number * layout.policy_rows + row) as i32);
                    slots.push(slot as i32);
                }
            }
        }
        let matrix = |numbers: Vec<f32>, columns| {
            Tensor::from_data(TensorData::new(numbers, [count, columns]), device)
        };
        let indices = |indices: Vec<i32>| {
            let length = indices.len();
            Tensor::from_data(TensorData::new(indices, [length]), device)
        };
        Batch {
            inputs: matrix(inputs, columns),
            rows: indices(rows),
            slots: indices(slots),
            padding: matrix(padding, width),
            policy: matrix(policy, width),
            value: matrix(samples.iter().flat_map(|sample| sample.value.to_array()).collect(), 3),
        }
    }
}
