//! The players of a round robin that rates a run's checkpoints against fixed baselines.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crownhead_net::{Model, ModelError, Network};
use crownhead_search::Playable;

use crate::player::split_path;
use crate::{Player, PlayerError, SearchOptions};

/// The baselines on every ladder, the anchor first.
const BASELINES: [&str; 5] =
    ["alphabeta,depth=6", "alphabeta,depth=4", "alphabeta,depth=2", "rollout,sims=200", "random"];
/// A round robin grows with the square of its players, so a long run is sampled.
const MAX_MODELS: usize = 8;

/// The players that put a run on one Elo scale: the baselines, then its models from the oldest to
/// the newest.
#[derive(Clone, Debug)]
pub struct Ladder {
    models: Vec<(String, Model)>,
    options: SearchOptions,
}

/// Why a folder gives no ladder.
#[derive(Debug, thiserror::Error)]
pub enum LadderError {
    /// The folder or the options are wrong, or a model cannot be read.
    #[error(transparent)]
    Player(#[from] PlayerError),
    /// The checkpoints cannot be listed.
    #[error("cannot list {}: {cause}; a ladder needs a run's folder", folder.display())]
    Checkpoints {
        /// Where they should be.
        folder: PathBuf,
        /// What went wrong.
        cause: io::Error,
    },
}

impl From<ModelError> for LadderError {
    fn from(error: ModelError) -> LadderError {
        LadderError::Player(error.into())
    }
}

impl Ladder {
    /// The index among the [players](Ladder::players) of the one rated 0: `alphabeta,depth=6`.
    pub const ANCHOR: usize = 0;

    /// Loads the newest model of a run and up to seven checkpoints, evenly spread. The text is the
    /// run's folder, then any options for their search: `runs/english,sims=100`.
    pub fn from_run(text: &str) -> Result<Ladder, LadderError> {
        let (run, options) = split_path(text).map_err(|error| match error {
            PlayerError::Unknown { typed, .. } => PlayerError::NoSuchModel(typed.into()),
            other => other,
        })?;
        let options = if options.is_empty() { "search=mcts,sims=400" } else { options }.parse()?;
        let newest = Model::load(run)?;
        let folder = run.join("checkpoints");
        let paths = checkpoints(run, &folder)
            .map_err(|cause| LadderError::Checkpoints { folder, cause })?;
        let mut models = Vec::new();
        for path in paths {
            let model = Model::load(&path)?;
            if model.provenance() != newest.provenance() {
                let name = path.file_name().unwrap_or_default().to_string_lossy();
                models.push((format!("checkpoints/{name}"), model));
            }
        }
        models.sort_by_key(|(_, model)| model.provenance().games);
        models.push((Model::FILE_NAME.to_owned(), newest));
        let last = models.len() - 1;
        let is_picked = |index| (0..MAX_MODELS).any(|step| step * last / (MAX_MODELS - 1) == index);
        let picked = (0..).zip(models).filter(|&(index, _)| is_picked(index));
        Ok(Ladder { models: picked.map(|(_, model)| model).collect(), options })
    }

    /// The run's newest model, which knows the game.
    pub fn newest(&self) -> &Model {
        &self.models[self.models.len() - 1].1
    }

    /// The model with this index among the [players](Ladder::players), or `None` for a baseline.
    pub fn model(&self, player: usize) -> Option<&Model> {
        Some(&self.models.get(player.checked_sub(BASELINES.len())?)?.1)
    }

    /// The baselines, then the models under their paths within the run.
    pub fn players<G: Playable>(&self, game: &G) -> Result<Vec<Player<G>>, PlayerError> {
        let networks = self.models.iter().map(|(name, model)| {
            let network = Arc::new(Network::new(model, game)?);
            Ok(Player::network(name, game, network, &self.options).with_weights_of(model))
        });
        BASELINES.iter().map(|text| Player::parse(text, game)).chain(networks).collect()
    }
}

/// The checkpoints' paths, sorted. A young run has none yet, but a `run` that is not a folder is an
/// error.
fn checkpoints(run: &Path, folder: &Path) -> io::Result<Vec<PathBuf>> {
    if run.is_dir() && !folder.exists() {
        return Ok(Vec::new());
    }
    let mut paths =
        folder.read_dir()?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    // Copies made on macOS come with a `._` twin for each file.
    let is_hidden = |path: &Path| {
        path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
    };
    paths.retain(|path| {
        path.extension().is_some_and(|end| end == "safetensors") && !is_hidden(path)
    });
    paths.sort();
    Ok(paths)
}
