//! Training the sparse network, whose trunk is one wide layer over binary inputs.

mod fused_pass;
mod lists;

use std::sync::Arc;

use burn::tensor::activation::relu;
use burn::tensor::{Device, Tensor};
use crownhead_net::Widths;

use super::kind::{FusedPass, MemoryUse, TrainableKind, Trunk};
use crate::tensors::to_floats;
use fused_pass::SparsePass;

impl TrainableKind for Widths {
    fn trunk(&self, _: &Device) -> Arc<dyn Trunk> {
        Arc::new(HiddenLayer)
    }

    fn fused_pass(
        &self,
        trunk: &[Tensor<2>],
        heads: &[Tensor<2>; 5],
    ) -> Option<Box<dyn FusedPass>> {
        let [head, .., policy] = heads;
        let [hidden, head, policy] = [&trunk[0], head, policy].map(|it| to_floats(it.clone()));
        Some(Box::new(SparsePass::new(*self, &hidden, head, &policy)))
    }

    fn can_grow(&self) -> bool {
        true
    }

    fn plays_in_batches(&self) -> bool {
        false
    }

    fn memory(&self) -> MemoryUse {
        MemoryUse { key: "network.hidden", units: self.hidden, leaf_bytes: 0.0 }
    }

    fn name(&self) -> &'static str {
        "sparse"
    }

    fn sizes(&self) -> Vec<(&'static str, usize)> {
        vec![("hidden", self.hidden), ("head", self.head), ("policy", self.policy), ("patterns", 0)]
    }
}

struct HiddenLayer;

impl Trunk for HiddenLayer {
    fn forward(
        &self,
        inputs: Tensor<2>,
        layers: &[Tensor<2>],
        policy: Tensor<2>,
    ) -> (Tensor<2>, Tensor<2>) {
        let hidden = clipped(inputs.matmul(layers[0].clone()));
        (hidden.clone(), hidden.narrow(1, 0, policy.dims()[0]).matmul(policy))
    }
}

/// The clipped ReLU, `clamp(x, 0, 1)`. With tracked gradients it is `relu(x) − relu(x − 1)`,
/// because burn's `clamp` then uses masks that take a third of a whole step.
fn clipped(sums: Tensor<2>) -> Tensor<2> {
    if !sums.is_autodiff() {
        return sums.clamp(0.0, 1.0);
    }
    let positive = relu(sums);
    positive.clone() - relu(positive - 1.0)
}
