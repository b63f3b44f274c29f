//! The network on burn. `crownhead_net` runs the same function on integers.

use burn::tensor::activation::{log_softmax, relu};
use burn::tensor::{Device, IndexingUpdateOp, Tensor, TensorData};
use crownhead_net::{Layer, Weights};

use super::Batch;

/// A tensor for each of [`Layer::ALL`].
#[derive(Clone)]
pub struct BurnModel {
    pub layers: Vec<Tensor<2>>,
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
        let tensor = |layer: Layer| {
            matrix(weights.layer(layer), layer.shape(weights.layout, weights.widths), device)
        };
        BurnModel { layers: Layer::ALL.map(tensor).into() }
    }

    pub fn forward(&self, batch: &Batch) -> Output {
        let layer = |layer: Layer| self.layers[layer as usize].clone();
        let hidden = clipped(batch.inputs.clone().matmul(layer(Layer::Hidden)));

        let head = relu(hidden.clone().matmul(layer(Layer::Head)) + layer(Layer::HeadBias));
        let value = head.matmul(layer(Layer::Value)) + layer(Layer::ValueBias);

        let [policy_width, _] = layer(Layer::Policy).dims();
        let rows = hidden.narrow(1, 0, policy_width).matmul(layer(Layer::Policy));
        let wanted = rows.flatten::<1>(0, 1).select(0, batch.rows.clone());
        let slots = batch.padding.clone().flatten::<1>(0, 1);
        let logits = slots.select_assign(0, batch.slots.clone(), wanted, IndexingUpdateOp::Add);
        Output {
            policy: log_softmax(logits.reshape(batch.padding.dims()), 1),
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
