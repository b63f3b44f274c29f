//! Game files in Portable Draughts Notation, read and written.
//!
//! A [`Reader`] streams a file's games as [`Transcript`]s, which have good syntax. Replayed under
//! the rules of a game, a transcript becomes a [`GameTree`], which is also what gets written. Where a
//! file does not say which game it holds, a [`Checker`] finds out.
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
mod checker;
mod comment;
mod draft;
mod error;
mod game_type;
mod lexer;
pub mod limits;
mod mark;
mod passages;
mod reader;
mod replay;
mod source;
mod tags;
mod transcript;
mod tree;
mod variations;
mod view;
mod vote;
mod writer;

pub use annotation::Annotation;
pub use append::bytes_to_append;
pub use checker::{Checker, Fit, Legal};
pub use error::{Fault, ReadError};
pub use mark::Mark;
pub use passages::{Passage, Passages};
pub use reader::Reader;
pub use tags::{Tags, today};
pub use transcript::Transcript;
pub use tree::{GameTree, NodeId};
pub use vote::{Reach, usual_game};
