//! Self-play: a job goes in, game records come out.
//!
//! A [`Job`] is a pure function of its seed, its settings and a network, so it gives the same games
//! on any thread of any machine.
//!
//! ```
//! use std::sync::{Arc, atomic::AtomicBool};
//! use crownhead_net::{Inference, Model, Network, Widths};
//! use crownhead_rules::other_games::InARow;
//! use crownhead_selfplay::{Job, SearchSettings, SelfPlaySettings};
//!
//! let game = InARow::tic_tac_toe();
//! let network = Arc::new(Network::new(&Model::untrained(&game, Widths::default(), 1), &game)?);
//! let job = Job::new(7, 4, SearchSettings::default(), SelfPlaySettings::default());
//! let play = || job.play(&game, &mut Inference::new(network.clone()), &AtomicBool::new(false));
//! assert_eq!(play().unwrap().games.len(), 4);
//! assert_eq!(play(), play());
//! # Ok::<(), crownhead_net::ModelError>(())
//! ```

mod job;
mod record;
mod settings;
mod starts;

pub use job::{Job, JobOutput, SearchCounts};
pub use record::{BadRecord, GameRecord, Ply, Search};
pub use settings::{RootSearch, SearchSettings, SelfPlaySettings};
