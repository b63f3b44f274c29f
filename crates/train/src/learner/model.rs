//! The networks on burn. `crownhead_net` runs the same functions without it.

use burn::tensor::activation::{log_softmax, relu};
use burn::tensor::{Device, IndexingUpdateOp, Tensor, TensorData};
use crownhead_net::{Layer, Layout, Shape, Weights};

use super::Batch;
use super::tower::Board;
use crate::samples::Sample;

#[derive(Clone)]
pub struct BurnModel {
    /// A tensor for each of the shape's layers.
    pub layers: Vec<Tensor<2>>,
    pub layout: Layout,
    pub device: Device,
    /// Only a ResNet has one.
    board: Option<Board>,
}

/// Logarithms of probabilities.
pub struct Output {
    /// `[samples, slots]`.
    pub policy: Tensor<2>,
    /// `[samples, 3]`.
    pub value: Tensor<2>,
}

impl BurnModel {
    pub fn new(weights: &Weights, device: &Device) -> BurnModel {
        let tensor = |(layer, numbers): (&Layer, &Vec<f32>)| matrix(numbers, layer.size, device);
        BurnModel {
            layers: weights
                .shape
                .layers(weights.layout)
                .iter()
                .zip(&weights.layers)
                .map(tensor)
                .collect(),
            layout: weights.layout,
            device: device.clone(),
            board: match &weights.shape {
                Shape::Resnet(tower) => Some(Board::new(&tower.planes, device)),
                _ => None,
            },
        }
    }

    /// The same model with its gradients tracked, in a graph of its own.
    pub fn tracked(&self) -> BurnModel {
        let track = |layer: &Tensor<2>| layer.clone().autodiff().require_grad();
        BurnModel {
            layers: self.layers.iter().map(track).collect(),
            layout: self.layout,
            device: self.device.clone().autodiff(),
            board: self.board.clone(),
        }
    }

    /// The samples as they are.
    pub fn batch(&self, samples: &[Sample]) -> Batch {
        Batch::new(samples, self.layout, || None, &self.device)
    }

    pub fn forward(&self, batch: &Batch) -> Output {
        let (trunk, heads) = self.layers.split_last_chunk().expect("every network has its heads");
        let [head, head_bias, value, value_bias, policy] = heads.clone();
        let (features, rows) = match &self.board {
            Some(board) => board.forward(batch.inputs.clone(), trunk, policy),
            None => {
                let hidden = clipped(batch.inputs.clone().matmul(trunk[0].clone()));
                (hidden.clone(), hidden.narrow(1, 0, policy.dims()[0]).matmul(policy))
            }
        };
        let value = relu(features.matmul(head) + head_bias).matmul(value) + value_bias;

        // Sample by sample, since a GPU adds along the indexed dimension on one thread.
        let terms = rows.gather(1, batch.rows.clone());
        let logits =
            batch.padding.clone().scatter(1, batch.slots.clone(), terms, IndexingUpdateOp::Add);
        Output {
            policy: log_softmax(logits.narrow(1, 0, batch.policy.dims()[1]), 1),
            value: log_softmax(value, 1),
        }
    }
}

/// Clips to 0..1. Where gradients are tracked, burn's `clamp` is made of masks, which take a third
/// of a whole step.
fn clipped(sums: Tensor<2>) -> Tensor<2> {
    if !sums.is_autodiff() {
        return sums.clamp(0.0, 1.0);
    }
    let positive = relu(sums);
    positive.clone() - relu(positive - 1.0)
}

pub fn matrix(numbers: &[f32], shape: [usize; 2], device: &Device) -> Tensor<2> {
    Tensor::from_data(TensorData::new(numbers.to_vec(), shape), device)
}

pub fn numbers(tensor: &Tensor<2>) -> Vec<f32> {
    tensor.clone().into_data().iter().collect()
}
