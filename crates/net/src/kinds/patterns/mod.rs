//! The sparse network with tables of patterns, as Scan and Cake have them.
//!
//! A pattern is the men in a small window of the board. Each has a row of weights, which is added to
//! the value head's units. That gives millions of weights for one addition a window.

mod placing;
mod sizes;
mod stored;

pub use sizes::Patterns;

use super::sparse::{Sparse, SparseRunner, Tables};
use crate::kind::Kind;
use crate::{Layer, Layout};

impl Kind for Patterns {
    const NAME: &str = "patterns";

    type Stored = stored::V1;
    type Runner = SparseRunner;

    fn to_stored(&self) -> stored::V1 {
        self.into()
    }

    fn from_stored(stored: stored::V1) -> Patterns {
        stored.into()
    }

    fn check_with(&self, layout: Layout) -> Result<(), String> {
        self.widths.check_with(layout)?;
        self.windows.check(layout, self.widths.head)
    }

    fn layers(&self, layout: Layout) -> Vec<Layer> {
        // A pattern that has never been seen says nothing.
        let tables = Layer::new("patterns", [self.windows.rows(), self.widths.head], 0.0);
        let mut layers = vec![tables.in_bytes()];
        layers.extend(self.widths.layers(layout));
        layers
    }

    fn runner(&self, layout: Layout, layers: &[Vec<f32>]) -> Option<SparseRunner> {
        let (rows, others) = layers.split_first()?;
        let mut network = Sparse::new(self.widths, layout, others)?;
        network.tables = Some(Tables::new(self.windows.lookup(layout), rows, self.widths.head));
        Some(SparseRunner::new(network))
    }

    fn confine(&self, layout: Layout, layers: &mut [Vec<f32>]) -> bool {
        self.widths.confine(layout, &mut layers[1..])
    }
}
