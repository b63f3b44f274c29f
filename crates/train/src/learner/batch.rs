//! Samples as tensors.

use burn::tensor::{Device, Int, Tensor, TensorData};
use crownhead_net::{Layout, Symmetry};

use crate::samples::Sample;

/// The logit of a move that does not exist. It is set before the softmax and is finite, so that no
/// gradient becomes NaN.
const NO_MOVE: f32 = -60.0;

/// Each sample has a slot for as many moves as the one with the most, and one to spare.
#[derive(Clone)]
pub struct Batch {
    /// `[samples, inputs + 1]`: ones and zeros, and last a one for the bias.
    pub inputs: Tensor<2>,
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
    /// Each sample is seen through the symmetry that `view` gives, or as it is.
    pub fn new<'a>(
        samples: &[Sample],
        layout: Layout,
        mut view: impl FnMut() -> Option<&'a Symmetry>,
        device: &Device,
    ) -> Batch {
        let (mut width, mut terms) = (1, 1);
        for sample in samples {
            let count = |(moves, terms), (_, rows): (f32, &[u16])| (moves + 1, terms + rows.len());
            let (its_moves, its_terms) = sample.moves().fold((0, 0), count);
            (width, terms) = (width.max(its_moves), terms.max(its_terms));
        }
        let (count, columns) = (samples.len(), layout.inputs + 1);
        let mut inputs = vec![0f32; count * columns];
        let (mut padding, mut policy) =
            (vec![NO_MOVE; count * (width + 1)], vec![0f32; count * width]);
        let (mut rows, mut slots) = (vec![0; count * terms], vec![width as i32; count * terms]);
        for (number, (sample, inputs)) in samples.iter().zip(inputs.chunks_mut(columns)).enumerate()
        {
            let symmetry = view();
            for input in sample.inputs.iter().map(|&input| usize::from(input)) {
                inputs[symmetry.map_or(input, |it| it.inputs[input])] = 1.0;
            }
            inputs[layout.inputs] = 1.0;
            let mut term = number * terms;
            for (slot, (probability, move_rows)) in sample.policy().enumerate() {
                padding[number * (width + 1) + slot] = 0.0;
                policy[number * width + slot] = probability;
                for row in move_rows.iter().map(|&row| usize::from(row)) {
                    rows[term] = symmetry.map_or(row, |it| it.policy_rows[row]) as i32;
                    slots[term] = slot as i32;
                    term += 1;
                }
            }
        }
        let matrix = |numbers: Vec<f32>, columns| {
            Tensor::from_data(TensorData::new(numbers, [count, columns]), device)
        };
        let indices =
            |indices: Vec<i32>| Tensor::from_data(TensorData::new(indices, [count, terms]), device);
        Batch {
            inputs: matrix(inputs, columns),
            rows: indices(rows),
            slots: indices(slots),
            padding: matrix(padding, width + 1),
            policy: matrix(policy, width),
            value: matrix(samples.iter().flat_map(|sample| sample.value.to_array()).collect(), 3),
        }
    }
}
