//! Game files in Portable Draughts Notation, read and written.
//!
//! ```
//! use crownhead_pdn::{Mark, Record};
//! use crownhead_rules::{AnyGame, Game, History, notation, with_game};
//!
//! with_game!(&AnyGame::named("english")?, game => {
//!     let mut history = History::new(game, game.start());
//!     history.play(game, notation::read(game, history.position(), "11-15")?);
//!     let mut record = Record::new(game, history).with_tag("Black", "Marion");
//!     record.note(0).mark = Some(Mark::Good);
//!     assert!(record.to_pdn(game).contains("1. 11-15! *"));
//! });
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod game_type;
mod record;
mod tags;
mod writer;

pub use game_type::{game_type, result_text};
pub use record::{Mark, Note, Record};
pub use tags::{Tags, today};
