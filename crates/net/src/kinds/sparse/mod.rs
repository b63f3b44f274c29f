//! The sparse network: one wide layer over the inputs, run on integers.

mod blocks;
mod headroom;
mod kernels;
mod network;
mod runner;
mod state;
mod stored;
mod tables;
mod widths;

pub use network::Sparse;
pub use runner::SparseRunner;
pub use stored::V1 as StoredWidths;
pub use tables::Tables;
pub use widths::Widths;

use crate::kind::{Kind, size_fault};
use crate::{Layer, Layout};

impl Kind for Widths {
    const NAME: &str = "sparse";

    type Stored = stored::V1;
    type Runner = SparseRunner;

    fn to_stored(&self) -> stored::V1 {
        self.into()
    }

    fn from_stored(stored: stored::V1) -> Widths {
        stored.into()
    }

    fn check_with(&self, _layout: Layout) -> Result<(), String> {
        self.check().map_err(size_fault)
    }

    fn layers(&self, layout: Layout) -> Vec<Layer> {
        // The hidden layer's last row is its bias.
        let mut layers = vec![Layer::new("hidden", [layout.inputs + 1, self.hidden], 0.1)];
        layers.extend(Layer::heads(self.hidden, self.head, [self.policy, layout.policy_rows]));
        layers
    }

    fn runner(&self, layout: Layout, layers: &[Vec<f32>]) -> Option<SparseRunner> {
        Sparse::new(*self, layout, layers).map(SparseRunner::new)
    }

    fn confine(&self, layout: Layout, layers: &mut [Vec<f32>]) -> bool {
        headroom::confine(&mut layers[0], self.hidden, layout)
    }
}
