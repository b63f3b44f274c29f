//! The weights that `run.start_from` gives a new run.

use std::path::Path;

use crownhead_config::Settings;
use crownhead_net::{Encoding, Model, Weights};
use crownhead_rules::{AnyGame, with_game};

use crate::TrainError;
use crate::networks::{self, grow, kind_of};

/// The model's weights, in the network that the settings ask for.
pub fn inherit<G: Encoding>(
    game: &G,
    source: &str,
    settings: &mut Settings,
    seed: u64,
) -> Result<Weights, TrainError> {
    let refuse = |reason: String| TrainError::Refused(format!("run.start_from: {reason}"));
    let model = load(source).map_err(refuse)?;
    if let Err(error) = model.check_game(game)
        && !is_related(&model, game)
    {
        return Err(refuse(format!("{error}, and sees the board in another way")));
    }
    let old = model.weights();
    let (layout, shape) = networks::settle(game, settings, old.layout.version)?;
    let needs = |keys: String| refuse(format!("{source} needs [network] to say {keys}"));
    if layout.version != old.layout.version {
        return Err(needs(format!("inputs = {}", old.layout.version)));
    }
    grow(old, Weights::random(layout, shape, seed)).ok_or_else(|| needs(kind_of(&old.shape).keys()))
}

/// A model on disk comes before the bundled one that has the same name.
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
fn is_related<G: Encoding>(model: &Model, game: &G) -> bool {
    let theirs = model.weights().layout;
    let version = theirs.version;
    let (Ok(ours), Ok(relative)) = (version.layout(game), model.game()) else { return false };
    let planes = with_game!(&relative, relative => version.planes(relative));
    (ours.inputs, ours.policy_rows) == (theirs.inputs, theirs.policy_rows)
        && planes.is_some()
        && planes == version.planes(game)
}
