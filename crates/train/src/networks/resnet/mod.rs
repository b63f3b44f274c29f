//! Training AlphaZero's residual network (ResNet).

mod trunk;

use std::sync::Arc;

use burn::tensor::Device;
use crownhead_net::Tower;

use super::kind::{MemoryUse, TrainableKind, Trunk};
use trunk::ResnetTrunk;

impl TrainableKind for Tower {
    fn trunk(&self, device: &Device) -> Arc<dyn Trunk> {
        Arc::new(ResnetTrunk::new(&self.planes, device))
    }

    fn can_grow(&self) -> bool {
        false
    }

    fn plays_in_batches(&self) -> bool {
        true
    }

    /// A convolution keeps the input and the product of each of its taps for the backward pass.
    fn memory(&self) -> MemoryUse {
        let floats = self.planes.squares() * self.channels;
        let units = 6 * (self.blocks + 1) * floats;
        MemoryUse { key: "network.channels", units, leaf_bytes: 100.0 * floats as f64 }
    }

    fn name(&self) -> &'static str {
        "resnet"
    }

    fn sizes(&self) -> Vec<(&'static str, usize)> {
        vec![("blocks", self.blocks), ("channels", self.channels), ("head", self.head)]
    }
}
