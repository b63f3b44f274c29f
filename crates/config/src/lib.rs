//! Reads, checks and writes the settings of a training run.
//!
//! The settings come in three layers, each overriding the one before: the game's defaults (or a
//! stored run's own settings), the config file, and the `--set` arguments.

mod apply;
mod assignment;
mod config;
mod defaults;
mod game;
mod migration;
mod network;
mod resume;
mod settings;
mod tables;
mod unicode;
mod units;
mod value;

pub use assignment::{ConfigError, normalise_key};
pub use config::Config;
pub use game::read_game;
pub use resume::{FileValues, Resumed};
pub use settings::{Budget, SettingChange, Settings};
pub use tables::{LearnerSettings, NetworkKind};
pub use units::{ByteCount, Time};
