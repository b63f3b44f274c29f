//! A trained network with its game, and the checks that it suits a game.

use std::collections::BTreeMap;

use crownhead_rules::AnyGame;
use crownhead_rules::draughts::Variant;
use serde::{Deserialize, Serialize};

use crate::{Encoding, ModelError, Shape, Weights, encoding_checksum};

/// A network as it is stored: its weights, the game that it plays, and where it came from.
#[derive(Clone, Debug, PartialEq)]
pub struct Model {
    pub(crate) game_name: String,
    pub(crate) variant: Option<Variant>,
    pub(crate) weights: Weights,
    pub(crate) provenance: Provenance,
    pub(crate) encoding_checksum: Option<u32>,
    pub(crate) search_params: NamedParams,
}

/// Values for some of the search's constants, by name. The search gives the names their meaning.
pub type NamedParams = BTreeMap<String, f32>;

/// The training behind a model.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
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
            encoding_checksum: None,
            search_params: NamedParams::new(),
        }
    }

    /// Sets the [`encoding_checksum`] that a game must have to use this model. `None` turns that
    /// check off.
    pub fn with_encoding_checksum(self, encoding_checksum: Option<u32>) -> Model {
        Model { encoding_checksum, ..self }
    }

    /// Sets the search's constants that the model carries, which must be finite.
    pub fn with_search_params(self, search_params: NamedParams) -> Model {
        Model { search_params, ..self }
    }

    /// A model with this seed's random weights, over the game's first inputs.
    pub fn untrained<G: Encoding>(game: &G, shape: impl Into<Shape>, seed: u64) -> Model {
        let weights = Weights::random(game.layout(), shape, seed);
        Model::new(game, weights, Provenance { seed, ..Provenance::default() })
    }

    /// The name of the game that the model plays.
    pub fn game_name(&self) -> &str {
        &self.game_name
    }

    /// The game that the model plays, if it is built in or a variant of a built-in game.
    pub fn game(&self) -> Result<AnyGame, ModelError> {
        match &self.variant {
            Some(variant) => AnyGame::from_variant(variant).map_err(|error| {
                ModelError::Unusable(format!("the model's rules are no game: {error}"))
            }),
            None => AnyGame::named(&self.game_name).map_err(|_| {
                ModelError::Unusable(format!(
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

    /// The CRC-32 of the weights and the constants, by which records know the model.
    pub fn checksum(&self) -> u32 {
        let mut checksum = crc32fast::Hasher::new();
        for layer in &self.weights.layers {
            checksum.update(&layer.iter().flat_map(|it| it.to_le_bytes()).collect::<Vec<_>>());
        }
        for (name, value) in &self.search_params {
            checksum.update(name.as_bytes());
            checksum.update(&value.to_le_bytes());
        }
        checksum.finalize()
    }

    /// The search's constants that the model carries. Its game's defaults apply to the rest.
    pub fn search_params(&self) -> &NamedParams {
        &self.search_params
    }

    /// The training behind the model.
    pub fn provenance(&self) -> &Provenance {
        &self.provenance
    }

    /// Refuses a game that is not the model's, or that lacks the model's version of the inputs.
    pub fn check_game<G: Encoding>(&self, game: &G) -> Result<(), ModelError> {
        let name = &self.game_name;
        let layout = self.weights.layout;
        let reason = if name != game.name() {
            format!("the model plays {name}, not {}", game.name())
        } else if self.variant.as_ref() != game.variant() {
            let detail = self.variant.as_ref().zip(game.variant()).and_then(difference);
            let detail = detail.unwrap_or_default();
            format!("the model plays {name} by other rules{detail}")
        } else if layout != layout.version.layout(game)? {
            format!("the model was made for another encoding of {name}")
        } else {
            return self.check_encoding(game);
        };
        Err(ModelError::Unusable(reason))
    }

    /// Refuses a game of the user's own whose code has changed what the model's inputs mean.
    pub fn check_encoding<G: Encoding>(&self, game: &G) -> Result<(), ModelError> {
        let version = self.weights.layout.version;
        if self.encoding_checksum.is_none_or(|own| Some(own) == encoding_checksum(game, version)) {
            return Ok(());
        }
        Err(ModelError::Unusable(format!(
            "the rules, inputs or policy rows of {} have changed since the model was trained: \
             undo that, or train a new run from the model with run.start_from",
            self.game_name
        )))
    }
}

/// Describes the first rule in which the model's variant, `one`, differs from `other`.
fn difference((one, other): (&Variant, &Variant)) -> Option<String> {
    let one = serde_json::to_value(one).ok()?;
    let other = serde_json::to_value(other).ok()?;
    let mut keys = one.as_object()?.keys().chain(other.as_object()?.keys());
    let key = keys.find(|key| one.get(key) != other.get(key))?;
    let own = if one[key].is_null() { "none".to_owned() } else { one[key].to_string() };
    Some(format!(" (rules.{key} differs: the model has {own})"))
}
