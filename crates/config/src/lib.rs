//! A run's settings: defaults that suit the game or else the run's own, then the config file, then `--set`.
//!
//! This crate joins Crownhead's others, and may change in any release. Programs use
//! `crownhead::Config`.

mod assignment;
mod defaults;
mod game;
mod lookalikes;
mod migration;
mod network;
mod read;
mod request;
mod resume;
mod selfplay;
mod settings;
mod tables;
mod units;
mod value;

pub use assignment::ConfigError;
pub use game::game_of;
pub use request::Request;
pub use resume::{FileValues, Resumed};
pub use settings::{Change, Settings};
pub use tables::Learner as LearnerSettings;
pub use units::Bytes;
