//! The learner, the replay window, the run folder and the training loop.
//!
//! A run goes in rounds. In each, workers play games with the network as it was at the round's
//! start, while the learner trains on the games of the rounds before. Everything random follows
//! from the seed and the round's number, so neither the threads nor a restart change the result.
//!
//! ```
//! use crownhead_rules::other_games::InARow;
//! use crownhead_train::{Config, Training};
//!
//! let game = InARow::tic_tac_toe();
//! let config = Config::for_game(&game, None, &["run.games=200".into(), "run.seed=1".into()])?;
//! # let folder = tempfile::tempdir()?;
//! let summary = Training::new(&game, &config, folder.path()).run(|_event| {})?;
//! assert_eq!(summary.metrics.games, 200);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod advice;
mod bench;
mod device;
mod error;
mod event;
mod export;
mod folder;
mod footprint;
mod learner;
mod machine;
mod networks;
mod played;
mod pool;
mod round;
mod samples;
mod schedule;
mod self_player;
mod sources;
mod steps;
mod strength;
mod tensors;
mod trainer;
mod training;
mod vectors;
mod window;

pub use bench::{Speeds, bench};
pub use crownhead_config::{Budget, Config, ConfigError};
pub use device::Device;
pub use error::TrainError;
pub use event::{Event, Summary};
pub use export::{export_samples, export_samples_of};
pub use machine::memory as machine_memory;
pub use self_player::SelfPlayer;
pub use training::Training;
