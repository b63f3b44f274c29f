//! The ResNet (Silver et al., 2018): residual blocks of 3×3 convolutions over the board.
//!
//! It has no batch normalisation, whose statistics would depend on how a batch is shared among
//! threads. Each block starts as the identity instead (Zhang et al., "Fixup initialization", 2019).

mod network;
mod runner;
mod stored;
mod tower;

use network::Resnet;
use runner::ResnetRunner;
pub use tower::Tower;
use tower::VALUE_CHANNELS;

use crate::architecture::{Architecture, size_error_text};
use crate::{Layer, Layout, Planes};

impl Architecture for Tower {
    const NAME: &str = "resnet";

    type Stored = stored::ResnetKeysV1;
    type Runner = ResnetRunner;

    fn check_with(&self, layout: Layout) -> Result<(), String> {
        self.planes.check(layout)?;
        self.check().map_err(size_error_text)
    }

    fn layers(&self, layout: Layout) -> Vec<Layer> {
        let Tower { blocks, channels, head, ref planes } = *self;
        let squares = planes.squares();
        let summary = layout.inputs.saturating_sub(planes.count() * squares);
        let mut layers = vec![
            Layer::he_uniform("stem", [Planes::TAPS * planes.count(), channels]),
            // This has a row for each input that describes the whole position, and then the bias.
            Layer::new("summary", [summary + 1, channels], 0.1),
            // Each square has a bias of its own, which tells the convolutions where they are.
            Layer::new("squares", [squares, channels], 0.1),
        ];
        for block in 0..blocks {
            let kernel = [Planes::TAPS * channels, channels];
            let bias = [1, channels];
            layers.extend([
                Layer::he_uniform(format!("block_{block}_first"), kernel),
                Layer::new(format!("block_{block}_first_bias"), bias, 0.0),
                Layer::new(format!("block_{block}_second"), kernel, 0.0),
                Layer::new(format!("block_{block}_second_bias"), bias, 0.0),
            ]);
        }
        layers.push(Layer::he_uniform("value_channels", [channels, VALUE_CHANNELS]));
        let policy = [channels, layout.policy_rows / squares.max(1)];
        layers.extend(Layer::heads(squares * VALUE_CHANNELS, head, policy));
        layers
    }

    fn runner(&self, layout: Layout, layers: &[Vec<f32>]) -> Option<ResnetRunner> {
        Resnet::new(self, layout, layers).map(ResnetRunner::new)
    }
}
