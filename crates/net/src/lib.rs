//! Network inputs, the model file and SIMD inference.
//!
//! An [`Encoding`] turns a game's positions into sparse inputs and its moves into policy rows. A
//! [`Model`] holds the weights as they are trained and stored, a [`Network`] holds them
//! ready to run, and an [`Inference`] runs that network on one thread.
//!
//! ```
//! use std::sync::Arc;
//! use crownhead_net::{Inference, Model, Network, Widths};
//! use crownhead_rules::{Game, booklet::InARow};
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

pub mod conformance;
mod encoding;
mod encodings;
mod file;
mod inference;
mod kernels;
pub mod math;
mod model;
mod network;
mod resnet;
mod sparse;
mod wdl;
mod weights;

pub use encoding::{Encoding, Inputs, Layout, Symmetry};
pub use inference::Inference;
pub use kernels::Simd;
pub use model::{Model, ModelError, Provenance};
pub use network::Network;
pub use resnet::{Planes, Tower};
pub use sparse::Widths;
pub use wdl::Wdl;
pub use weights::{Layer, Shape, Weights};
