//! The network that a config describes.

use crownhead_net::{Encoding, Planes, Shape, Tower, Widths};
use serde::{Deserialize, Serialize};

use super::{Config, ConfigError};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    Sparse,
    Resnet,
}

impl Config {
    pub(crate) fn shape<G: Encoding>(&self, game: &G) -> Result<Shape, ConfigError> {
        let refuse = |reason: String| ConfigError(format!("network.kind: {reason}"));
        let no_planes = || format!("a ResNet needs {} to implement Encoding::planes", game.name());
        let shape: Shape = match self.network.kind {
            Kind::Sparse => self.widths().into(),
            Kind::Resnet => self.tower(game.planes().ok_or_else(|| refuse(no_planes()))?).into(),
        };
        shape.check(game.layout()).map_err(refuse)?;
        Ok(shape)
    }

    /// What `[network]` says to give this shape.
    pub(crate) fn keys_of(shape: &Shape) -> String {
        match shape {
            Shape::Sparse(Widths { hidden, head, policy, .. }) => {
                format!("kind = \"sparse\", hidden = {hidden}, head = {head} and policy = {policy}")
            }
            Shape::Resnet(Tower { blocks, channels, head, .. }) => format!(
                "kind = \"resnet\", blocks = {blocks}, channels = {channels} and head = {head}"
            ),
            other => format!("{other:?}"),
        }
    }

    /// The error is the key at fault, without its table, and the reason.
    pub(super) fn check_sizes(&self) -> Result<(), (&'static str, String)> {
        self.widths().check().and_then(|()| self.tower(Planes::default()).check())
    }

    fn widths(&self) -> Widths {
        let mut widths = Widths::default();
        (widths.hidden, widths.head, widths.policy) =
            (self.network.hidden, self.network.head, self.network.policy);
        widths
    }

    fn tower(&self, planes: Planes) -> Tower {
        Tower::new(planes, self.network.blocks, self.network.channels, self.network.head)
    }
}
