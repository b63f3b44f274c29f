//! The networks on burn. `crownhead_net` runs the same functions without it.

use std::sync::Arc;

use burn::tensor::activation::{log_softmax, relu};
use burn::tensor::{Device, IndexingUpdateOp, Tensor};
use crownhead_net::{Layer, Layout, Weights};

use super::batch::Batch;
use super::tables::Tables;
use crate::networks::{Trunk, kind_of};
use crate::samples::Sample;
use crate::tensors::matrix;

#[derive(Clone)]
pub struct BurnModel {
    /// The shape's first layer, if that is tables of patterns.
    pub tables: Option<Tables>,
    /// A tensor for each of its other layers.
    pub layers: Vec<Tensor<2>>,
    pub layout: Layout,
    pub device: Device,
    trunk: Arc<dyn Trunk>,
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
        let Weights { layout, shape, layers, .. } = weights;
        let kind = kind_of(shape);
        let tables = kind.windows().map(|windows| Tables::new(windows, *layout, &layers[0]));
        let tensor =
            |(layer, numbers): (Layer, &Vec<f32>)| matrix(numbers.clone(), layer.size[0], device);
        let dense = shape.layers(*layout).into_iter().zip(layers).skip(tables.iter().len());
        BurnModel {
            layers: dense.map(tensor).collect(),
            tables,
            layout: *layout,
            device: device.clone(),
            trunk: kind.trunk(device),
        }
    }

    /// The same layers with their gradients tracked, in a graph of their own.
    pub fn tracked(&self) -> BurnModel {
        BurnModel {
            tables: None,
            layers: self.layers.iter().cloned().map(track).collect(),
            layout: self.layout,
            device: self.device.clone().autodiff(),
            trunk: self.trunk.clone(),
        }
    }

    /// The layers before the heads, and those of the value head and the policy.
    pub fn parts(&self) -> (&[Tensor<2>], &[Tensor<2>; 5]) {
        self.layers.split_last_chunk().expect("every network has its heads")
    }

    pub fn batch(&self, samples: &[Sample]) -> Batch {
        let sums = self.tables.as_ref().map(|tables| tables.sums(&tables.rows(samples)));
        let patterns = sums.map(|sums| matrix(sums, samples.len(), &self.device));
        Batch::new(samples, patterns, self.layout, &self.device)
    }

    pub fn forward(&self, batch: &Batch) -> Output {
        let (trunk, [.., policy]) = self.parts();
        let (features, rows) = self.trunk.forward(batch.inputs.clone(), trunk, policy.clone());
        // Sample by sample, since a GPU adds along the indexed dimension on one thread.
        let terms = rows.gather(1, batch.rows.clone());
        let logits =
            batch.padding.clone().scatter(1, batch.slots.clone(), terms, IndexingUpdateOp::Add);
        Output {
            policy: log_softmax(logits.narrow(1, 0, batch.policy.dims()[1]), 1),
            value: self.value(features, batch.patterns.clone()),
        }
    }

    /// The value head, as in [`Output::value`].
    pub fn value(&self, features: Tensor<2>, patterns: Option<Tensor<2>>) -> Tensor<2> {
        let [head, head_bias, value, value_bias, _] = self.parts().1.clone();
        let sums = patterns.into_iter().fold(features.matmul(head) + head_bias, Tensor::add);
        log_softmax(relu(sums).matmul(value) + value_bias, 1)
    }
}

pub fn track(tensor: Tensor<2>) -> Tensor<2> {
    tensor.autodiff().require_grad()
}
