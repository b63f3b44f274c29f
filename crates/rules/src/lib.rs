//! Games on a checkerboard: positions, moves, results, notation and FEN.
//!
//! A game is a value that implements [`Game`]. [`AnyGame`] finds the built-in ones by name, and
//! [`with_game!`] hands the one it holds to generic code. To add a rule option to draughts, start
//! in `variant.rs`; to add a game, start in `catalog/games.rs`.
//!
//! ```
//! use crownhead_rules::{AnyGame, Game, History, fen, notation, with_game};
//!
//! with_game!(&AnyGame::named("checkers")?, game => {
//!     let mut history = History::new(game, game.start());
//!     for text in ["11-15", "22-18"] {
//!         history.play(game, notation::read(game, history.position(), text)?);
//!     }
//!     let refused = notation::read(game, history.position(), "9-13").unwrap_err();
//!     assert_eq!(refused.to_string(), "you must capture: 15x22");
//!     assert!(fen::write(game, history.position()).starts_with("B:W18,21,23"));
//! });
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod any_game;
mod bitboard;
mod board;
mod catalog;
pub mod conformance;
pub mod draughts;
pub mod fen;
mod game;
mod grid;
mod history;
mod names;
pub mod notation;
pub mod other_games;
mod perft;
mod presentation;
mod random;
mod route;
mod search_hints;
mod setup;
mod side;
mod variant;

pub use any_game::AnyGame;
pub use bitboard::{Bitboard, Wide};
pub use board::{Board, Direction};
pub use catalog::{GAMES, GameInfo, Solved, UnknownGame};
pub use game::Game;
pub use grid::{Grid, Square};
pub use history::History;
pub use names::{is_near, nearest};
pub use perft::perft;
pub use presentation::Presentation;
pub use random::{Random, mix};
pub use route::Route;
pub use search_hints::{Family, SearchHints};
pub use setup::{Piece, Setup, SetupError};
pub use side::{Outcome, Side};
