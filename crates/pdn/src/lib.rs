//! Reads and writes game files in Portable Draughts Notation (PDN).
//!
//! A [`Reader`] yields a file's games as [`Transcript`]s, of which only the syntax has been
//! checked. Replaying a transcript under the rules of a game gives a [`GameTree`], which can be
//! edited and written. If a file does not say which game it holds, a [`Checker`] detects it.
//!
//! ```
//! use crownhead_pdn::{Mark, Reader};
//! use crownhead_rules::{AnyGame, with_game};
//!
//! let file = r#"[Black "Marion"] 1. 11-15 22-18 2. 15x22 1-0   1. 11-15 22-18 2. 9-13 *"#;
//! with_game!(&AnyGame::named("english")?, game => {
//!     let mut games = Reader::new(file.as_bytes()).replayed(game);
//!
//!     let mut tree = games.next().unwrap()?;
//!     assert_eq!(tree.tags.get("Black"), Some("Marion"));
//!     assert_eq!(tree.main_line(game).moves().len(), 3);
//!     tree.annotation_mut(tree.end()).mark = Some(Mark::Good);
//!     assert!(tree.to_pdn(game).contains("1. 11-15 22-18 2. 15x22! *"));
//!
//!     assert_eq!(
//!         games.next().unwrap().unwrap_err().to_string(),
//!         "game 2, line 1: 2. 9-13 is illegal in english: you must capture: 15x22",
//!     );
//! });
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod annotation;
mod append;
mod char_reader;
mod checker;
mod comment;
mod detection;
mod error;
mod game_text;
mod game_type;
mod lexer;
pub mod limits;
mod orientation;
mod parser;
mod reader;
mod replay;
mod tags;
mod transcript;
mod tree;
mod tree_builder;
mod writer;

pub use annotation::{Annotation, Mark};
pub use append::bytes_to_append;
pub use checker::{Checker, Fit, LegalGame};
pub use detection::{Legality, detect_game};
pub use error::{Fault, ReadError};
pub use game_text::{GameText, GameTexts};
pub use reader::Reader;
pub use tags::{Tags, today};
pub use transcript::Transcript;
pub use tree::{GameTree, NodeId};
