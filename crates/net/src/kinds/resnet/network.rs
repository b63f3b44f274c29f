//! The ResNet's forward pass, on floats and one position at a time.
//!
//! Sums are added in a fixed order, so every processor gives the same bits.

use super::tower::{LANE, Tower, VALUE_CHANNELS};
use crate::{Inputs, Layout, Planes};

/// A weight this large shows that training has diverged, and the network is refused.
const DIVERGED_WEIGHT: f32 = 1e3;

/// A ResNet's weights, grouped for inference.
#[derive(Clone, Debug)]
pub struct Resnet {
    layout: Layout,
    channels: usize,
    planes: usize,
    neighbours: Vec<[Option<usize>; Planes::TAPS]>,
    /// The layers `stem`, `summary` and `squares`, which make the first activations.
    entry: [Vec<f32>; 3],
    /// For each residual block, two kernels, each followed by its bias.
    blocks: Vec<[Vec<f32>; 4]>,
    /// The layers `value_channels`, `head`, `head_bias`, `value` and `value_bias`.
    value: [Vec<f32>; 5],
    policy: Vec<f32>,
}

/// One thread's activations. Each buffer holds the channels of every square in turn.
#[derive(Clone, Debug)]
pub struct ResnetBuffers {
    planes: Vec<f32>,
    trunk: Vec<f32>,
    branch: Vec<f32>,
}

impl ResnetBuffers {
    pub fn new(network: &Resnet) -> ResnetBuffers {
        let buffer = |channels| vec![0.0; network.neighbours.len() * channels];
        ResnetBuffers {
            planes: buffer(network.planes),
            trunk: buffer(network.channels),
            branch: buffer(network.channels),
        }
    }
}

impl Resnet {
    /// Groups checked layers. Returns `None` if their weights are too large.
    pub fn new(tower: &Tower, layout: Layout, layers: &[Vec<f32>]) -> Option<Resnet> {
        let (entry, rest) = layers.split_first_chunk()?;
        let (policy, rest) = rest.split_last()?;
        let (blocks, value) = rest.split_last_chunk()?;
        layers.iter().flatten().all(|weight| weight.abs() < DIVERGED_WEIGHT).then(|| Resnet {
            layout,
            channels: tower.channels,
            planes: tower.planes.count(),
            neighbours: tower.planes.neighbours(),
            entry: entry.clone(),
            blocks: blocks.as_chunks().0.to_vec(),
            value: value.clone(),
            policy: policy.clone(),
        })
    }

    /// Runs the stem and then the blocks, each of which is
    /// `trunk = ReLU(trunk + conv(ReLU(conv(trunk))))`.
    pub fn activate(&self, inputs: &Inputs, buffers: &mut ResnetBuffers) {
        let ResnetBuffers { planes, trunk, branch } = buffers;
        let [stem, summary, square_biases] = &self.entry;
        let squares = self.neighbours.len();
        let on_board = planes.len();
        let summary_row = |input| &summary[(input - on_board) * self.channels..];
        let mut bias = summary_row(self.layout.inputs).to_vec();
        planes.fill(0.0);
        for input in inputs.active() {
            if input < on_board {
                planes[input % squares * self.planes + input / squares] = 1.0;
            } else {
                bias.iter_mut().zip(summary_row(input)).for_each(|(sum, weight)| *sum += weight);
            }
        }
        trunk.copy_from_slice(square_biases);
        self.convolve(planes, stem, &bias, trunk);
        for [first, first_bias, second, second_bias] in &self.blocks {
            branch.fill(0.0);
            self.convolve(trunk, first, first_bias, branch);
            self.convolve(branch, second, second_bias, trunk);
        }
    }

    /// The value head: a 1×1 convolution to a few channels, a hidden layer, and three logits.
    pub fn value(&self, buffers: &ResnetBuffers) -> [f32; 3] {
        let [value_channels, head, head_bias, value, value_bias] = &self.value;
        let narrowed = |square| product(square, value_channels, &[0.0; VALUE_CHANNELS]);
        let features: Vec<_> = buffers.trunk.chunks(self.channels).flat_map(narrowed).collect();
        let units = product(&relu(features), head, head_bias);
        let logits = product(&relu(units), value, value_bias);
        [logits[0], logits[1], logits[2]]
    }

    /// One output of the policy head, which is a 1×1 convolution with a channel for each policy
    /// plane.
    pub fn policy_row(&self, buffers: &ResnetBuffers, row: usize) -> f32 {
        let squares = self.neighbours.len();
        let channels = &buffers.trunk[row % squares * self.channels..][..self.channels];
        let weights =
            self.policy[row / squares..].iter().step_by(self.layout.policy_rows / squares);
        channels.iter().zip(weights).map(|(channel, weight)| channel * weight).sum()
    }

    /// Sets `output = ReLU(output + convolution + bias)`.
    fn convolve(&self, input: &[f32], kernel: &[f32], bias: &[f32], output: &mut [f32]) {
        // Summing twice as many channels at once hides the latency of the additions.
        if self.channels.is_multiple_of(2 * LANE) {
            self.convolve_by::<{ 2 * LANE }>(input, kernel, bias, output);
        } else {
            self.convolve_by::<LANE>(input, kernel, bias, output);
        }
    }

    fn convolve_by<const N: usize>(
        &self,
        input: &[f32],
        kernel: &[f32],
        bias: &[f32],
        output: &mut [f32],
    ) {
        let depth = input.len() / self.neighbours.len();
        let lanes = self.channels / N;
        let kernel = kernel.as_chunks::<N>().0;
        let bias = bias.as_chunks::<N>().0;
        for (index, output) in output.as_chunks_mut::<N>().0.iter_mut().enumerate() {
            let square = index / lanes;
            let lane = index % lanes;
            let mut sums = bias[lane];
            for (neighbour, tap) in self.neighbours[square].iter().zip(kernel.chunks(depth * lanes))
            {
                let Some(neighbour) = neighbour else { continue };
                let channels = &input[neighbour * depth..][..depth];
                for (channel, row) in channels.iter().zip(tap.chunks_exact(lanes)) {
                    sums.iter_mut()
                        .zip(&row[lane])
                        .for_each(|(sum, weight)| *sum += channel * weight);
                }
            }
            output.iter_mut().zip(sums).for_each(|(unit, sum)| *unit = (*unit + sum).max(0.0));
        }
    }
}

/// `vector` × `matrix` + `bias`.
fn product(vector: &[f32], matrix: &[f32], bias: &[f32]) -> Vec<f32> {
    let mut sums = bias.to_vec();
    for (factor, row) in vector.iter().zip(matrix.chunks(bias.len())) {
        sums.iter_mut().zip(row).for_each(|(sum, weight)| *sum += factor * weight);
    }
    sums
}

fn relu(sums: Vec<f32>) -> Vec<f32> {
    sums.into_iter().map(|sum| sum.max(0.0)).collect()
}
