//! The models that come with Crownhead, and finding one by its game.
//!
//! They are the files in this crate's `bundle/` folder, whose README has the seed, the budget and
//! the measured strength of each.
//!
//! ```
//! use crownhead_rules::AnyGame;
//!
//! let game = AnyGame::named("checkers")?;
//! let bundled = crownhead_models::find(&game).ok_or("there is no such model")?;
//! assert_eq!(bundled.model()?.game_name(), "english");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use std::fmt;

use crownhead_net::{Model, ModelError};
use crownhead_rules::AnyGame;

static BUNDLE: &[Bundled] = include!(concat!(env!("OUT_DIR"), "/bundle.rs"));

/// A model file that is part of the program.
#[derive(Clone, Copy)]
pub struct Bundled {
    game_name: &'static str,
    bytes: &'static [u8],
}

/// Every bundled model, in the alphabetical order of the games.
pub fn all() -> impl Iterator<Item = Bundled> {
    BUNDLE.iter().copied()
}

/// The bundled model of a game. A `[rules]` variant has none, whatever its name.
pub fn find(game: &AnyGame) -> Option<Bundled> {
    all().find(|bundled| bundled.game_name == game.name() && game.variant().is_none())
}

impl Bundled {
    /// The name of the game that the model plays.
    pub fn game_name(self) -> &'static str {
        self.game_name
    }

    /// The contents of the model's file.
    pub fn bytes(self) -> &'static [u8] {
        self.bytes
    }

    /// Reads the model.
    pub fn model(self) -> Result<Model, ModelError> {
        Model::from_bytes(self.bytes)
    }
}

impl fmt::Debug for Bundled {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("Bundled").field(&self.game_name).finish()
    }
}
