//! AlphaZero's ResNet.

mod trunk;

use std::sync::Arc;

use burn::tensor::Device;
use crownhead_net::Tower;

use super::kind::{Kind, Memory, Trunk};
use trunk::Convolutions;

impl Kind for Tower {
    fn trunk(&self, device: &Device) -> Arc<dyn Trunk> {
        Arc::new(Convolutions::new(&self.planes, device))
    }

    fn can_grow(&self) -> bool {
        false
    }

    fn plays_in_batches(&self) -> bool {
        true
    }

    /// A convolution holds each of its taps and their products, and keeps them to learn.
    fn memory(&self) -> Memory {
        let floats = self.planes.squares() * self.channels;
        let units = 6 * (self.blocks + 1) * floats;
        Memory { key: "network.channels", units, leaf_bytes: 100.0 * floats as f64 }
    }

    fn name(&self) -> &'static str {
        "resnet"
    }

    fn sizes(&self) -> Vec<(&'static str, usize)> {
        vec![("blocks", self.blocks), ("channels", self.channels), ("head", self.head)]
    }
}
