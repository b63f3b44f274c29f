//! The sparse network: one wide layer over binary inputs, run on integers like an NNUE.
//!
//! On floats, as it is trained, the network is:
//!
//! ```text
//! hidden = clamp(bias + Σ W[i], 0, 1)              summed over the inputs i that are on
//! head   = ReLU(hidden × H + head_bias + Σ T[p])   summed over the windows' patterns p, if any
//! wdl    = softmax(head × V + value_bias)
//! logit  = Σ hidden[..policy] · P[.., r]           summed over the move's policy rows r
//! ```
//!
//! A move changes only a few inputs, so the first sum is kept in an accumulator and updated by
//! adding and subtracting rows of W. For speed, the large matrices are quantised:
//!
//! | Numbers | Type | The integer is |
//! |---|---|---|
//! | W, bias and the accumulator | `i16` | `round(w × 127 × 2^extra_bits)`, and sums of those |
//! | hidden | `u8` | `clamp(round(accumulator / 2^extra_bits), 0, 127)`: 127 stands for 1 |
//! | H, P and T | `i8` | `round(w / step)`, where each column has `step = largest magnitude / 127` |
//!
//! An integer dot product of `hidden` with a column of H or P turns back into a float when it is
//! multiplied by `step / 127`. A sum of entries of T is multiplied by `step`. The rest of the value
//! head is small, and stays in floats.
//!
//! `network` quantises the weights, `overflow` chooses `extra_bits`, `state` holds the
//! accumulators, and `kernels::forward` is the forward pass.

mod blocks;
mod kernels;
mod network;
mod overflow;
mod runner;
mod state;
mod stored;
mod tables;
mod widths;

pub use network::SparseNet;
pub use runner::SparseRunner;
pub use stored::SparseKeysV1;
pub use tables::QuantisedTables;
pub use widths::Widths;

use crate::architecture::{Architecture, size_error_text};
use crate::{Layer, Layout};

impl Architecture for Widths {
    const NAME: &str = "sparse";

    type Stored = stored::SparseKeysV1;
    type Runner = SparseRunner;

    fn check_with(&self, _layout: Layout) -> Result<(), String> {
        self.check().map_err(size_error_text)
    }

    fn layers(&self, layout: Layout) -> Vec<Layer> {
        // The hidden layer's last row is its bias.
        let mut layers = vec![Layer::new("hidden", [layout.inputs + 1, self.hidden], 0.1)];
        layers.extend(Layer::heads(self.hidden, self.head, [self.policy, layout.policy_rows]));
        layers
    }

    fn runner(&self, layout: Layout, layers: &[Vec<f32>]) -> Option<SparseRunner> {
        SparseNet::new(*self, layout, layers).map(SparseRunner::new)
    }

    fn clip(&self, layout: Layout, layers: &mut [Vec<f32>]) -> bool {
        overflow::clip(&mut layers[0], self.hidden, layout)
    }
}
