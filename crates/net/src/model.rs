use std::path::{Path, PathBuf};

use crownhead_rules::AnyGame;
use crownhead_rules::draughts::Variant;
use serde::{Deserialize, Serialize};

use crate::{Encoding, Shape, Weights, file};

/// A network as it is stored: its weights, the game that it plays, and where it came from.
#[derive(Clone, Debug, PartialEq)]
pub struct Model {
    pub(crate) game_name: String,
    pub(crate) variant: Option<Variant>,
    pub(crate) weights: Weights,
    pub(crate) provenance: Provenance,
}

/// The training behind a model.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Provenance {
    /// The run's seed.
    pub seed: u64,
    /// Rounds finished.
    pub round: u64,
    /// Self-play games played.
    pub games: u64,
    /// Training time. A run with a budget of games leaves it out, so that its files are the same
    /// on every machine.
    pub seconds: Option<f64>,
}

/// Why a model cannot be used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ModelError {
    /// The file cannot be read, or is damaged, foreign or too new.
    #[error("{}: {reason}", path.display())]
    #[non_exhaustive]
    File {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        reason: String,
    },
    /// The model is not for this use, or the bytes given are not a model.
    #[error("{0}")]
    Unfit(String),
}

impl Model {
    /// The name of the newest model in a run folder.
    pub const FILE_NAME: &str = "model.safetensors";

    /// A model of a game with these weights, which must pass [`Weights::check`].
    pub fn new<G: Encoding>(game: &G, weights: Weights, provenance: Provenance) -> Model {
        Model {
            game_name: game.name().to_owned(),
            variant: game.variant().cloned(),
            weights,
            provenance,
        }
    }

    /// The model with random weights that a run with this seed starts from.
    pub fn untrained<G: Encoding>(game: &G, shape: impl Into<Shape>, seed: u64) -> Model {
        let weights = Weights::random(game.layout(), shape, seed);
        Model::new(game, weights, Provenance { seed, ..Provenance::default() })
    }

    /// Reads a model file, or the newest model of a run folder.
    pub fn load(path: impl AsRef<Path>) -> Result<Model, ModelError> {
        let path = path.as_ref();
        let file = if path.is_dir() { path.join(Model::FILE_NAME) } else { path.to_owned() };
        if path.is_dir() && !file.exists() {
            let reason = format!("this folder is no run: it has no {}", Model::FILE_NAME);
            return Err(ModelError::File { path: path.to_owned(), reason });
        }
        file::read(&file).map_err(|reason| ModelError::File { path: file, reason })
    }

    /// Reads the bytes of a model file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Model, ModelError> {
        file::read_from(bytes, bytes.len() as u64).map_err(ModelError::Unfit)
    }

    /// The bytes of the model's file.
    pub fn to_bytes(&self) -> Vec<u8> {
        file::write(self)
    }

    /// The name of the game that the model plays.
    pub fn game_name(&self) -> &str {
        &self.game_name
    }

    /// That game, if it is built in or a variant of one that is.
    pub fn game(&self) -> Result<AnyGame, ModelError> {
        match &self.variant {
            Some(variant) => AnyGame::from_variant(variant).map_err(|error| {
                ModelError::Unfit(format!("the model's rules are no game: {error}"))
            }),
            None => AnyGame::named(&self.game_name).map_err(|_| {
                ModelError::Unfit(format!(
                    "the model plays {:?}, which is not built in: use the program that trained it",
                    self.game_name
                ))
            }),
        }
    }

    /// The weights.
    pub fn weights(&self) -> &Weights {
        &self.weights
    }

    /// The training behind the model.
    pub fn provenance(&self) -> &Provenance {
        &self.provenance
    }

    /// Refuses a game that is not the model's.
    pub fn check_game<G: Encoding>(&self, game: &G) -> Result<(), ModelError> {
        let name = &self.game_name;
        let fault = if name != game.name() {
            format!("the model plays {name}, not {}", game.name())
        } else if self.variant.as_ref() != game.variant() {
            format!("the model plays {name} by other rules")
        } else if self.weights.layout != game.layout() {
            format!("the model was made for another encoding of {name}")
        } else {
            return Ok(());
        };
        Err(ModelError::Unfit(fault))
    }
}
