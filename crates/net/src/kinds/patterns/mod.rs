//! The sparse network with tables of patterns, as Scan and Cake have them.
//!
//! A pattern is the arrangement of the men in a small window of the board (an n-tuple). Each
//! pattern has a row of weights, which is added to the value head's hidden units before their ReLU.
//! So the network gains millions of weights, at the cost of adding one row for each window.

mod placement;
mod sizes;
mod stored;

pub use sizes::Patterns;

use super::sparse::{QuantisedTables, SparseNet, SparseRunner};
use crate::architecture::Architecture;
use crate::{Layer, Layout};

impl Architecture for Patterns {
    const NAME: &str = "patterns";

    type Stored = stored::PatternsKeysV1;
    type Runner = SparseRunner;

    fn check_with(&self, layout: Layout) -> Result<(), String> {
        self.widths.check_with(layout)?;
        self.windows.check(layout, self.widths.head)
    }

    fn layers(&self, layout: Layout) -> Vec<Layer> {
        // The tables start at 0, so a pattern that training never meets has no effect.
        let tables = Layer::new("patterns", [self.windows.rows(), self.widths.head], 0.0);
        let mut layers = vec![tables.with_byte_precision()];
        layers.extend(self.widths.layers(layout));
        layers
    }

    fn runner(&self, layout: Layout, layers: &[Vec<f32>]) -> Option<SparseRunner> {
        let (rows, others) = layers.split_first()?;
        let mut network = SparseNet::new(self.widths, layout, others)?;
        network.tables =
            Some(QuantisedTables::new(self.windows.lookup(layout), rows, self.widths.head));
        Some(SparseRunner::new(network))
    }

    fn clip(&self, layout: Layout, layers: &mut [Vec<f32>]) -> bool {
        self.widths.clip(layout, &mut layers[1..])
    }
}
