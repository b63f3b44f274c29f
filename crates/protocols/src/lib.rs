//! Hub 2, the protocol of draughts engines, for any [`Game`](crownhead_rules::Game).
//!
//! A [`Client`] runs an outside engine and asks it for moves; a [`Server`] makes an engine of a
//! [`Searcher`](crownhead_search::Searcher). Both stand on [`HubLine`], the
//! protocol's syntax, and on [`Dialect`], its positions and moves.
//!
//! ```
//! use crownhead_protocols::{Dialect, HubLine};
//! use crownhead_rules::{AnyGame, Game, with_game};
//!
//! let start = format!("W{}{}{}", "b".repeat(20), "e".repeat(10), "w".repeat(20));
//! let line: HubLine = format!("pos pos={start} moves=\"32-28 19-23\"").parse()?;
//! with_game!(&AnyGame::named("international")?, game => {
//!     let history = Dialect::Standard.read_history(game, &line)?;
//!     let capture = game.moves(history.position())[0];
//!     assert_eq!(Dialect::Standard.write_move(game, history.position(), capture), "28x19x23");
//! });
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod client;
mod connection;
mod dialect;
pub mod dxp;
mod engine;
mod inbox;
mod level;
mod line;
mod offer;
mod parameters;
mod process;
mod search;
mod server;

pub use client::{Client, EngineError, Timeouts};
pub use dialect::Dialect;
pub use engine::Engine;
pub use level::HubLevel;
pub use line::{HubLine, ProtocolError};
pub use parameters::Parameters;
pub use server::Server;
