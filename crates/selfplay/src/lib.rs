//! Self-play: a job goes in, game records come out.
//!
//! A position becomes a training sample in these steps:
//!
//! 1. `starts` chooses where a game begins.
//! 2. [`Job::play`] runs MCTS in each position that has more than one move. The search returns a
//!    move to play, a policy that improves on the network's, and the mover's chances.
//! 3. A [`GameRecord`] keeps the moves, the result, and each search's [`SearchTargets`].
//! 4. `crownhead-train` gets the positions back with [`GameRecord::replay`], and encodes them. A
//!    position's policy target is [`SearchTargets::policy`]. Its value target comes from
//!    [`GameRecord::value_targets`], which blends the searches' chances with the game's result.
//!    Each [`InnerNode`] of a search becomes a further sample, for the value alone.
//!
//! A job's games are a pure function of its seed, its settings and a network, so they are the same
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

mod inner_node;
mod job;
pub mod packed_wdl;
mod record;
mod settings;
mod starts;

pub use inner_node::InnerNode;
pub use job::{Job, JobOutput, SearchCounts};
pub use record::{BadRecord, GameRecord, Ply, SearchTargets};
pub use settings::{RootSearch, SearchSettings, SelfPlaySettings};
