//! The neural network as it is played: its inputs, its file, and fast inference on the CPU.
//!
//! An [`Encoding`] turns a position into binary inputs, of which few are on. It turns a move into
//! one or more *policy rows*: outputs of the policy head, whose sum is the move's logit. The value
//! head gives a [`Wdl`], the chances of a win, a draw and a loss.
//!
//! A [`Model`] holds the weights as they are trained and stored, a [`Network`] holds them ready to
//! run, and an [`Inference`] runs that network on one thread. Training is in `crownhead-train`.
//!
//! ```
//! use std::sync::Arc;
//! use crownhead_net::{Inference, Model, Network, Widths};
//! use crownhead_rules::{Game, other_games::InARow};
//!
//! let game = InARow::tic_tac_toe();
//! let model = Model::untrained(&game, Widths::default(), 1);
//! let mut inference = Inference::new(Arc::new(Network::new(&model, &game)?));
//!
//! let moves = game.moves(&game.start());
//! let mut logits = vec![0.0; moves.len()];
//! let chances = inference.evaluate(&game, &game.start(), &moves, &mut logits);
//! assert!((chances.win + chances.draw + chances.loss - 1.0).abs() < 1e-5);
//! # Ok::<(), crownhead_net::ModelError>(())
//! ```

mod architecture;
pub mod conformance;
mod encoding;
mod encoding_checksum;
mod encodings;
mod error;
mod file;
mod inference;
mod inputs;
mod kinds;
mod layer;
mod layout;
pub mod math;
mod model;
mod network;
mod planes;
mod simd;
mod symmetry;
mod versions;
mod wdl;
mod weights;
mod windows;

pub use encoding::{Encoding, LaterInputs};
pub use encoding_checksum::encoding_checksum;
pub use error::ModelError;
pub use inference::Inference;
pub use inputs::Inputs;
pub use kinds::*;
pub use layer::Layer;
pub use layout::{InputVersion, Layout};
pub use model::{Model, NamedParams, Provenance};
pub use network::Network;
pub use planes::Planes;
pub use simd::Simd;
pub use symmetry::Symmetry;
pub use wdl::Wdl;
pub use weights::Weights;
pub use windows::{PatternIndices, PatternLookup, Windows};
