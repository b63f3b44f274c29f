//! The two protocols of draughts engines, Hub and DXP, from both ends.
//!
//! Hub 2 is lines of text on an engine's standard input and output, and serves any
//! [`Game`](crownhead_rules::Game). A [`Client`] runs an outside engine and asks it for moves; a
//! [`Server`] makes an engine of a [`Searcher`](crownhead_search::Searcher). Both exchange
//! [`HubLine`]s.
//!
//! [`dxp`] connects two programs over TCP, for games on 10×10 squares. Both protocols spell
//! positions and moves with a [`Dialect`].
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

mod dialect;
pub mod dxp;
mod error;
mod hub;
mod timeout;

pub use dialect::Dialect;
pub use error::ProtocolError;
pub use hub::{Client, Engine, EngineError, HubLevel, HubLine, Parameters, Server, Timeouts};
