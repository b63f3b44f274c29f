//! A ResNet's tower of residual blocks, on burn.
//!
//! Activations are `[squares × samples, channels]`. A convolution gathers each square's neighbours
//! and multiplies them by the kernel. Unlike `conv2d`, that spends nothing on the squares that the
//! game does not use.

use burn::tensor::activation::relu;
use burn::tensor::{Device, Int, Tensor, TensorData};
use crownhead_net::Planes;

use crate::networks::kind::Trunk;

pub struct ResnetTrunk {
    planes: usize,
    squares: usize,
    /// For each tap (cell of the kernel), every square's neighbour. A neighbour that is off the
    /// board has the index `squares`, where `convolve` puts zeros.
    neighbours: Tensor<1, Int>,
}

impl ResnetTrunk {
    pub fn new(planes: &Planes, device: &Device) -> ResnetTrunk {
        let around = planes.neighbours();
        let squares = planes.squares();
        let tap = |tap: usize| around.iter().map(move |it| it[tap].unwrap_or(squares) as i32);
        let indices: Vec<_> = (0..Planes::TAPS).flat_map(tap).collect();
        let neighbours =
            Tensor::from_data(TensorData::new(indices, [Planes::TAPS * squares]), device);
        ResnetTrunk { planes: planes.count(), squares, neighbours }
    }

    fn convolve(&self, input: Tensor<2>, kernel: &Tensor<2>) -> Tensor<2> {
        let [rows, depth] = input.dims();
        let [_, channels] = kernel.dims();
        let width = rows / self.squares * depth;
        let off_board = Tensor::zeros([1, width], &input.device());
        let padded = Tensor::cat(vec![input.reshape([self.squares, width]), off_board], 0);
        let taps = padded.select(0, self.neighbours.clone()).reshape([Planes::TAPS, rows, depth]);
        let products = taps.matmul(kernel.clone().reshape([Planes::TAPS, depth, channels]));
        products.sum_dim(0).reshape([rows, channels])
    }
}

impl Trunk for ResnetTrunk {
    fn forward(
        &self,
        inputs: Tensor<2>,
        layers: &[Tensor<2>],
        policy: Tensor<2>,
    ) -> (Tensor<2>, Tensor<2>) {
        let [stem, summary, square_biases, blocks @ .., value_channels] = layers else {
            unreachable!("a tower has these layers");
        };
        let &ResnetTrunk { planes, squares, .. } = self;
        let [samples, columns] = inputs.dims();
        let by_square = |it: Tensor<2>| it.reshape([squares as i64, samples as i64, -1]);

        // The stem convolves the planes. The inputs after the planes add to every square alike.
        let on_board = inputs.clone().narrow(1, 0, planes * squares);
        let on_board = on_board.reshape([samples, planes, squares]).permute([2, 0, 1]);
        let summary =
            inputs.narrow(1, planes * squares, columns - planes * squares).matmul(summary.clone());
        let entry = by_square(self.convolve(on_board.flatten(0, 1), stem))
            + summary.unsqueeze_dim(0)
            + square_biases.clone().unsqueeze_dim(1);

        let mut tower: Tensor<2> = relu(entry.flatten(0, 1));
        for [first, first_bias, second, second_bias] in blocks.as_chunks().0 {
            let branch = relu(self.convolve(tower.clone(), first) + first_bias.clone());
            tower = relu(tower + self.convolve(branch, second) + second_bias.clone());
        }
        let features = by_square(relu(tower.clone().matmul(value_channels.clone())));
        let rows = by_square(tower.matmul(policy));
        (features.swap_dims(0, 1).flatten(1, 2), rows.permute([1, 2, 0]).flatten(1, 2))
    }
}
