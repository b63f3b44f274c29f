//! Warm starts: a new run takes its first weights from the model that `run.start_from` names.

use std::path::Path;

use crownhead_config::{Config, Settings};
use crownhead_net::{Encoding, Model, Shape, Weights};
use crownhead_rules::{AnyGame, with_game};

use crate::networks::{self, grow, kind_of};
use crate::{ConfigError, TrainError};

/// A new run's settings, and the model's weights grown to fit the run's network.
///
/// Each size that the config leaves out is the larger of the model's and the default. If the model
/// cannot grow to those sizes, it keeps its own.
pub fn warm_start<G: Encoding>(
    game: &G,
    source: &str,
    config: &Config,
    seed: u64,
) -> Result<(Settings, Weights), TrainError> {
    let refuse = |reason: String| TrainError::Refused(format!("run.start_from: {reason}"));
    // The checksum is ignored: if a user's game has changed its encoding, training will adapt to
    // it.
    let model = load(source).map_err(refuse)?.with_encoding_checksum(None);
    if let Err(error) = model.check_game(game)
        && !has_compatible_encoding(&model, game)
    {
        return Err(refuse(format!("{error}, and sees the board in another way")));
    }
    let old = model.weights();
    let version = old.layout.version;
    let kind = kind_of(&old.shape);
    let (default_layout, default_shape) =
        networks::resolve_shape(game, &mut config.settings().clone(), version)?;
    if default_layout.version != version {
        return Err(refuse(format!("{source} needs [network] to say inputs = {version}")));
    }
    let default_sizes = kind_of(&default_shape).sizes();
    let larger = |(key, size): (&'static str, usize)| {
        let default = default_sizes.iter().copied().find(|&(other, _)| other == key);
        (key, default.map_or(size, |(_, default)| size.max(default)))
    };
    for sizes in [kind.sizes().into_iter().map(larger).collect(), kind.sizes()] {
        let Ok(mut settings) = with_network(game, config, kind.name(), &sizes) else { continue };
        if let Ok((layout, shape)) = networks::resolve_shape(game, &mut settings, version)
            && let Some(weights) = grow(old, Weights::random(layout, shape, seed))
        {
            return Ok((settings, weights));
        }
    }
    let sizes = kind.sizes().into_iter().map(|(key, size)| (key, size.to_string()));
    let given: Vec<_> = [("kind", format!("{:?}", kind.name()))]
        .into_iter()
        .chain(sizes)
        .filter(|(key, _)| config.gives(&format!("network.{key}")))
        .map(|(key, value)| format!("{key} = {value}"))
        .collect();
    Err(refuse(format!(
        "{source} has {}, and cannot grow into the [network] that is given: leave those keys out",
        given.join(", ")
    )))
}

/// The settings of a new run whose network has `shape`, except where the config gives other sizes.
pub fn settings_with_shape<G: Encoding>(
    game: &G,
    config: &Config,
    shape: &Shape,
) -> Result<Settings, ConfigError> {
    with_network(game, config, kind_of(shape).name(), &kind_of(shape).sizes())
}

/// The config's settings, with this kind of network and these sizes as the defaults.
fn with_network<G: Encoding>(
    game: &G,
    config: &Config,
    kind: &str,
    sizes: &[(&str, usize)],
) -> Result<Settings, ConfigError> {
    let sizes = sizes.iter().map(|(key, size)| format!("network.{key}={size}"));
    let keys: Vec<_> = sizes.chain([format!("network.kind={kind}")]).collect();
    Ok(config.with_defaults(game, &keys)?.settings().clone())
}

/// Loads a model from a path, or else the bundled model of the game with that name.
fn load(source: &str) -> Result<Model, String> {
    let path = Path::new(source);
    let is_on_disk = path.is_file() || path.join(Model::FILE_NAME).exists();
    let model = match AnyGame::named(source) {
        Ok(game) if !is_on_disk => {
            let missing = || format!("{} has no bundled model", game.name());
            crownhead_models::find(&game).ok_or_else(missing)?.model()
        }
        _ => Model::load(path),
    };
    model.map_err(|error| error.to_string())
}

/// Whether the model's game has the same inputs and policy rows, on the same squares.
fn has_compatible_encoding<G: Encoding>(model: &Model, game: &G) -> bool {
    let theirs = model.weights().layout;
    let version = theirs.version;
    let (Ok(ours), Ok(relative)) = (version.layout(game), model.game()) else { return false };
    let planes = with_game!(&relative, relative => version.planes(relative));
    (ours.inputs, ours.policy_rows) == (theirs.inputs, theirs.policy_rows)
        && planes.is_some()
        && planes == version.planes(game)
}
