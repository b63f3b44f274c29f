//! The ResNet (Silver et al., 2018): residual blocks of 3×3 convolutions over the board.
//!
//! It has no batch normalisation, whose statistics would depend on how a batch is shared among
//! threads. Each block starts as the identity instead (Zhang et al., "Fixup initialization", 2019).

mod network;
mod planes;

use serde::{Deserialize, Serialize};

pub use network::{Pass, Resnet};
pub use planes::Planes;

use crate::weights::check_sizes;
use crate::{Layer, Layout};

/// Channels that are summed together, in registers.
const LANE: usize = 16;
/// The channels of each square that the value head reads.
const VALUE_CHANNELS: usize = 4;

/// The sizes of a ResNet.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Tower {
    /// Residual blocks, of two convolutions each: up to 40.
    pub blocks: usize,
    /// Channels on each square: a multiple of 16, up to 256.
    pub channels: usize,
    /// Units in the value head's own layer: a multiple of 32, up to 256.
    pub head: usize,
    /// The board.
    pub planes: Planes,
}

impl Tower {
    /// A tower of these sizes over a game's [planes](crate::Encoding::planes).
    pub fn new(planes: Planes, blocks: usize, channels: usize, head: usize) -> Tower {
        Tower { blocks, channels, head, planes }
    }

    /// Checks the sizes. The error is the field at fault and the reason.
    pub fn check(&self) -> Result<(), (&'static str, String)> {
        check_sizes([
            ("blocks", self.blocks, 1, 40),
            ("channels", self.channels, LANE, 256),
            ("head", self.head, 32, 256),
        ])
    }

    pub(crate) fn layers(&self, layout: Layout) -> Vec<Layer> {
        let Tower { blocks, channels, head, ref planes } = *self;
        let squares = planes.squares();
        let summary = layout.inputs.saturating_sub(planes.count() * squares);
        let mut layers = vec![
            Layer::rectified("stem", [Planes::TAPS * planes.count(), channels]),
            // The inputs that describe the whole position, and last the bias.
            Layer::new("summary", [summary + 1, channels], 0.1),
            Layer::new("squares", [squares, channels], 0.1),
        ];
        for block in 0..blocks {
            let (kernel, bias) = ([Planes::TAPS * channels, channels], [1, channels]);
            layers.extend([
                Layer::rectified(format!("block_{block}_first"), kernel),
                Layer::new(format!("block_{block}_first_bias"), bias, 0.0),
                Layer::new(format!("block_{block}_second"), kernel, 0.0),
                Layer::new(format!("block_{block}_second_bias"), bias, 0.0),
            ]);
        }
        layers.push(Layer::rectified("value_channels", [channels, VALUE_CHANNELS]));
        let policy = [channels, layout.policy_rows / squares.max(1)];
        layers.extend(Layer::heads(squares * VALUE_CHANNELS, head, policy));
        layers
    }
}
