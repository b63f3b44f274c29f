//! What a program sees of `crownhead-config`.

use std::fmt;
use std::path::Path;
use std::time::Duration;

use crownhead_config::{Request, Settings};
use crownhead_rules::{AnyGame, Game};

/// Every setting of a run: defaults that suit the game, then the config file, then `--set`.
/// `Display` writes it as a commented config file.
///
/// A stored run takes no defaults. It keeps its own settings and budget, but for the changes and
/// for the lines of the file that are new to it.
#[derive(Clone, Debug, Default)]
pub struct Config(pub(crate) Request);

/// How long a run trains, in all.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Budget {
    /// For this long.
    Time(Duration),
    /// Until it has played this many games.
    Games(u64),
}

/// What is wrong with a config: where, under which key, and what to do.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ConfigError(pub(crate) String);

impl Config {
    /// The config of a built-in game or variant, and that game. `source` is a config file or a
    /// game's name, and each of `changes` is `table.key=value`.
    pub fn load(source: &Path, changes: &[String]) -> Result<(Config, AnyGame), ConfigError> {
        let (request, game) = Request::load(source, changes).map_err(ConfigError::of)?;
        Ok((Config(request), game))
    }

    /// The config for any game, a user's own too: the defaults, then a file, then `changes`.
    pub fn for_game<G: Game>(
        game: &G,
        file: Option<&Path>,
        changes: &[String],
    ) -> Result<Config, ConfigError> {
        Request::for_game(game, file, changes).map(Config).map_err(ConfigError::of)
    }

    /// How long a new run trains.
    pub fn budget(&self) -> Budget {
        Budget::of(self.0.settings())
    }

    /// The seed, if one is given.
    #[doc(hidden)]
    pub fn seed(&self) -> Option<u64> {
        self.0.settings().run.seed
    }
}

impl PartialEq for Config {
    fn eq(&self, other: &Config) -> bool {
        self.0.settings() == other.0.settings()
    }
}

impl fmt::Display for Config {
    fn fmt(&self, file: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.settings().fmt(file)
    }
}

impl Budget {
    pub(crate) fn of(settings: &Settings) -> Budget {
        let time = settings.run.time.map_or(Duration::ZERO, |time| time.0);
        settings.run.games.map_or(Budget::Time(time), Budget::Games)
    }
}

impl ConfigError {
    pub(crate) fn of(error: crownhead_config::ConfigError) -> ConfigError {
        ConfigError(error.to_string())
    }
}
