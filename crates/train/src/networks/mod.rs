//! The kinds of network, each in its own folder. Elsewhere, only [`kind_of`] tells them apart.

mod growth;
mod kind;
mod patterns;
mod resnet;
mod sparse;

use crownhead_config::{Config, Settings};
use crownhead_net::{Encoding, InputVersion, Layout, Shape};

pub use growth::{copy_columns, grow};
pub use kind::{FusedPass, TrainableKind, Trunk};

use crate::ConfigError;

pub fn kind_of(shape: &Shape) -> &dyn TrainableKind {
    match shape {
        Shape::Sparse(widths) => widths,
        Shape::Resnet(tower) => tower,
        Shape::Patterns(patterns) => patterns,
    }
}

/// The version of the inputs for a new run, unless its settings or its starting model name another.
/// A run's own `config.toml` that names none means the first.
pub fn default_inputs<G: Encoding>(game: &G, config: &Config) -> InputVersion {
    if config.is_from_run_folder() { InputVersion::FIRST } else { InputVersion::newest(game) }
}

/// The layout and shape that `[network]` asks for. `inputs` is the version to use if the settings
/// name none. Any version but the first is written back into the settings.
pub fn resolve_shape<G: Encoding>(
    game: &G,
    settings: &mut Settings,
    inputs: InputVersion,
) -> Result<(Layout, Shape), ConfigError> {
    let number = settings.network.inputs.unwrap_or(inputs.number());
    let Some(layout) = InputVersion::new(number).and_then(|it| it.layout(game).ok()) else {
        let known = format!("it has 1 to {} in this program", InputVersion::newest(game));
        let reason = format!("{} has no inputs of version {number}: {known}", game.name());
        return Err(ConfigError(format!("network.inputs: {reason}")));
    };
    settings.network.inputs = (number > 1).then_some(number);
    let refuse = |reason: String| ConfigError(format!("network.kind: {reason}"));
    let no_planes = || format!("this kind needs {} to implement Encoding::planes", game.name());
    let shape = settings.network.shape(layout.version.planes(game), game.pattern_planes());
    let shape = shape.ok_or_else(|| refuse(no_planes()))?;
    let key = if kind_of(&shape).windows().is_some() { "patterns" } else { "kind" };
    shape.check(layout).map_err(|reason| ConfigError(format!("network.{key}: {reason}")))?;
    Ok((layout, shape))
}
