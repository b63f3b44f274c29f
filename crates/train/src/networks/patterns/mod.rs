//! Training the sparse network with pattern tables. `learner/pattern_tables.rs` trains the tables.

use std::sync::Arc;

use burn::tensor::{Device, Tensor};
use crownhead_net::{Patterns, Windows};

use super::kind::{FusedPass, MemoryUse, TrainableKind, Trunk};

impl TrainableKind for Patterns {
    fn trunk(&self, device: &Device) -> Arc<dyn Trunk> {
        self.widths.trunk(device)
    }

    fn fused_pass(
        &self,
        trunk: &[Tensor<2>],
        heads: &[Tensor<2>; 5],
    ) -> Option<Box<dyn FusedPass>> {
        self.widths.fused_pass(trunk, heads)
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

    fn memory(&self) -> MemoryUse {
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
