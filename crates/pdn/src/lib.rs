//! Game files in Portable Draughts Notation, read and written.
//!
//! A [`Reader`] streams a file's games as [`Transcript`]s, which have good syntax. Replayed under
//! the rules of a game, a transcript becomes a [`Record`], which is also what gets written. Where a
//! file does not say which game it holds, a [`Checker`] finds out.
//!
//! ```
//! use crownhead_pdn::{Mark, Reader};
//! use crownhead_rules::{AnyGame, with_game};
//!
//! let file = r#"[Black "Marion"] 1. 11-15 22-18 2. 15x22 1-0   1. 11-15 22-18 2. 9-13 *"#;
//! with_game!(&AnyGame::named("english")?, game => {
//!     let mut records = Reader::new(file.as_bytes()).records(game);
//!
//!     let mut record = records.next().unwrap()?;
//!     assert_eq!(record.tags.get("Black"), Some("Marion"));
//!     assert_eq!(record.history.moves().len(), 3);
//!     record.note(0).mark = Some(Mark::Good);
//!     assert!(record.to_pdn(game).contains("1. 11-15! 22-18 2. 15x22 *"));
//!
//!     assert_eq!(
//!         records.next().unwrap().unwrap_err().to_string(),
//!         "game 2, line 1: 2. 9-13 is illegal in english: you must capture: 15x22",
//!     );
//! });
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod annotation;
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
mod record;
mod replay;
mod source;
mod tags;
mod transcript;
mod tree;
mod variations;
mod view;
mod vote;
mod writer;

#[doc(hidden)]
pub use annotation::Annotation;
pub use checker::{Checker, Fit, Legal};
pub use error::{Fault, ReadError};
pub use game_type::game_type;
pub use mark::Mark;
#[doc(hidden)]
pub use passages::{Passage, Passages};
pub use reader::Reader;
pub use record::{Note, Record};
pub use tags::{Tags, today};
pub use transcript::Transcript;
#[doc(hidden)]
pub use tree::{GameTree, NodeId};
#[doc(hidden)]
pub use vote::{Reach, usual_game};
