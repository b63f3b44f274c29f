//! The training loop: self-play, the replay buffer, the learner and the run folder.
//!
//! A run goes in rounds. In each round, some threads play games with the network as it was at the
//! round's start, while the learner trains on the games of earlier rounds. Every random choice
//! follows from the seed and the round's number, so with a budget in games, neither the number of
//! threads nor a restart changes the result.
//!
//! A position goes through these files on its way from self-play to a gradient step:
//!
//! | File | What happens |
//! |---|---|
//! | `trainer/mod.rs` | The loop plans a round's games and gradient steps, by `schedule.rs`. |
//! | `round.rs` | The jobs and the learner run side by side, on one pool of threads. |
//! | `self_player/` | A job's games are played. Each search's policy and value are recorded. |
//! | `samples/` | The position becomes a sample: inputs, a policy target and a value target. |
//! | `encoded_games.rs` | The round's samples are put together, in the order of their jobs. |
//! | `replay_buffer.rs` | The sample joins the replay buffer, which the config calls the window. |
//! | `learner/mod.rs` | In a later round, a step draws it into a batch, with a random symmetry. |
//! | `learner/batch.rs` | The batch becomes tensors. |
//! | `learner/model.rs` | The forward pass, with a trunk from `networks/`. |
//! | `learner/gradients.rs` | The loss, and the backward pass. |
//! | `learner/optimiser.rs` | AdamW updates the weights. |
//! | `learner_task.rs` | A moving average of the weights plays the next round. |
//!
//! That is the plain path, which a ResNet and a GPU take. For a sparse network on the CPU, which is
//! the default, `networks/sparse/fused_pass.rs` does the same arithmetic faster, in place of the
//! tensors of all but the value head's end. `learner/pattern_tables.rs` updates the patterns, by AdaGrad.
//!
//! # Example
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

mod bench;
mod device;
mod diagnostics;
mod encoded_games;
mod error;
mod event;
mod export;
mod folder;
mod import;
mod learner;
mod learner_task;
mod machine;
mod networks;
mod pool;
mod replay_buffer;
mod resources;
mod round;
mod samples;
mod schedule;
mod self_player;
mod strength;
mod tensors;
mod trainer;
mod training;
mod vectors;

pub use bench::{Speeds, bench};
pub use crownhead_config::{Budget, Config, ConfigError};
pub use device::Device;
pub use error::TrainError;
pub use event::{Event, Summary};
pub use export::{export_samples, export_samples_of};
pub use machine::memory as machine_memory;
pub use self_player::SelfPlayer;
pub use training::Training;
