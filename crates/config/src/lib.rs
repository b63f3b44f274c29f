//! A run's settings: defaults that suit the game or else the run's own, then the config file, then `--set`.

mod assignment;
mod config;
mod defaults;
mod game;
mod lookalikes;
mod migration;
mod network;
mod read;
mod resume;
mod settings;
mod tables;
mod units;
mod value;

pub use assignment::ConfigError;
pub use config::Config;
pub use game::game_of;
pub use resume::{FileValues, Resumed};
pub use settings::{Budget, SettingChange, Settings};
pub use tables::LearnerSettings;
pub use units::ByteCount;
