//! The forward pass on burn, for training. `crownhead_net` computes the same function for play.

use std::sync::Arc;

use burn::tensor::activation::{log_softmax, relu};
use burn::tensor::{Device, IndexingUpdateOp, Tensor};
use crownhead_net::{Layer, Layout, Weights};

use super::batch::Batch;
use super::pattern_tables::PatternTables;
use crate::networks::{Trunk, kind_of};
use crate::samples::Sample;
use crate::tensors::matrix;

/// A network's weights as burn's tensors.
#[derive(Clone)]
pub struct BurnModel {
    /// The pattern tables, if the network has them. They are the first layer of its `Weights`.
    pub tables: Option<PatternTables>,
    /// A matrix for each layer but the pattern tables.
    pub layers: Vec<Tensor<2>>,
    pub layout: Layout,
    pub device: Device,
    trunk: Arc<dyn Trunk>,
}

/// The network's outputs, after a log-softmax.
pub struct LogProbabilities {
    /// `[samples, slots]`: the legal moves, and then empty slots.
    pub policy: Tensor<2>,
    /// `[samples, 3]`: a win, a draw and a loss.
    pub value: Tensor<2>,
}

impl BurnModel {
    pub fn new(weights: &Weights, device: &Device) -> BurnModel {
        let Weights { layout, shape, layers } = weights;
        let kind = kind_of(shape);
        let tables = kind.windows().map(|windows| PatternTables::new(windows, *layout, &layers[0]));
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

    /// A copy whose layers have their gradients tracked, in a new graph. It has no pattern tables.
    pub fn tracked(&self) -> BurnModel {
        BurnModel {
            tables: None,
            layers: self.layers.iter().cloned().map(track).collect(),
            layout: self.layout,
            device: self.device.clone().autodiff(),
            trunk: self.trunk.clone(),
        }
    }

    /// The trunk's layers, and then the heads': four for the value and one for the policy.
    pub fn parts(&self) -> (&[Tensor<2>], &[Tensor<2>; 5]) {
        self.layers.split_last_chunk().expect("every network has its heads")
    }

    pub fn batch(&self, samples: &[Sample]) -> Batch {
        let sums = self.tables.as_ref().map(|tables| tables.sums(&tables.rows(samples)));
        let patterns = sums.map(|sums| matrix(sums, samples.len(), &self.device));
        Batch::new(samples, patterns, self.layout, &self.device)
    }

    pub fn forward(&self, batch: &Batch) -> LogProbabilities {
        let (trunk, [head, .., policy]) = self.parts();
        let (features, rows) = self.trunk.forward(batch.inputs.clone(), trunk, policy.clone());
        // Each move's logit is the sum of its policy rows. The indices run along each sample's own
        // dimension, because a GPU adds along the indexed dimension on one thread.
        let terms = rows.gather(1, batch.rows.clone());
        let logits =
            batch.padding.clone().scatter(1, batch.slots.clone(), terms, IndexingUpdateOp::Add);
        LogProbabilities {
            policy: log_softmax(logits.narrow(1, 0, batch.policy.dims()[1]), 1),
            value: self.value(features.matmul(head.clone()), batch.patterns.clone()),
        }
    }

    /// The value head: `log_softmax(relu(features · W₁ + b₁ + patterns) · W₂ + b₂)`, given the
    /// `products` of the features and `W₁`.
    pub fn value(&self, products: Tensor<2>, patterns: Option<Tensor<2>>) -> Tensor<2> {
        let [_, head_bias, value, value_bias, _] = self.parts().1.clone();
        let sums = patterns.into_iter().fold(products + head_bias, Tensor::add);
        log_softmax(relu(sums).matmul(value) + value_bias, 1)
    }
}

/// Makes burn compute the gradient with respect to this tensor.
pub fn track(tensor: Tensor<2>) -> Tensor<2> {
    tensor.autodiff().require_grad()
}
