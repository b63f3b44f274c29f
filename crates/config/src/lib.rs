//! A run's settings: defaults that suit the game, then the config file, then `--set`.
//!
//! This crate joins Crownhead's others, and may change in any release. Programs use
//! `crownhead::Config`.

mod assignment;
mod defaults;
mod game;
mod network;
mod read;
mod request;
mod selfplay;
mod settings;
mod tables;
mod units;
mod value;

pub use assignment::ConfigError;
pub use game::game_of;
pub use request::Request;
pub use settings::Settings;
pub use tables::Learner as LearnerSettings;
pub use units::Bytes;
