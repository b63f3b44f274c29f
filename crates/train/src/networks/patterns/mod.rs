//! The sparse network with tables of patterns.

use std::sync::Arc;

use burn::tensor::{Device, Tensor};
use crownhead_net::{Patterns, Windows};

use super::kind::{Kind, Memory, Operation, Trunk};

impl Kind for Patterns {
    fn trunk(&self, device: &Device) -> Arc<dyn Trunk> {
        self.widths.trunk(device)
    }

    fn operation(&self, layers: &[Tensor<2>], policy: &Tensor<2>) -> Option<Box<dyn Operation>> {
        self.widths.operation(layers, policy)
    }

    fn windows(&self) -> Option<&Windows> {
        Some(&self.windows)
    }

    fn can_grow(&self) -> bool {
        true
    }

    fn plays_in_batches(&self) -> bool {
        false
    }

    fn memory(&self) -> Memory {
        self.widths.memory()
    }

    fn name(&self) -> &'static str {
        self.widths.name()
    }

    fn sizes(&self) -> Vec<(&'static str, usize)> {
        let own =
            |(key, size)| (key, if key == "patterns" { self.windows.squares() } else { size });
        self.widths.sizes().into_iter().map(own).collect()
    }
}
