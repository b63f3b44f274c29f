//! The sizes of a ResNet.

use serde::{Deserialize, Serialize};

use crate::Planes;
use crate::architecture::check_sizes;

/// The number of channels that are summed together, in registers.
pub const LANE: usize = 16;
/// The number of channels on each square that the value head reads.
pub const VALUE_CHANNELS: usize = 4;

/// The sizes of a ResNet.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tower {
    /// Residual blocks, of two convolutions each: up to 40.
    pub blocks: usize,
    /// Channels on each square: a multiple of 16, up to 256.
    pub channels: usize,
    /// Units in the value head's own layer: a multiple of 32, up to 256.
    pub head: usize,
    /// The board's geometry.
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
}
