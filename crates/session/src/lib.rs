//! A game at the table: its moves, the table rules and the computer, for any game.
//!
//! Nothing here reads or writes anything, or looks at a clock that it was not handed, so it runs in
//! WebAssembly too. A face such as the terminal keeps a [`Session`] and calls it. A page sends JSON
//! to the routes of `crownhead-api`, which do the same for it. This crate joins Crownhead's own faces: it is not
//! for other programs, and may change in any release.
//!
//! ```
//! use std::time::Duration;
//! use crownhead_pdn::GameTree;
//! use crownhead_rules::{Game, Random, Side, other_games::InARow, notation};
//! use crownhead_search::Timer;
//! use crownhead_session::{Computer, Opponent, Session, SessionOptions};
//!
//! let game = InARow::tic_tac_toe();
//! let timer = Timer::default();
//! let computer = Computer::new(Opponent::baseline(&game), Duration::from_secs(1), timer);
//! let terms = SessionOptions { humans: vec![Side::Black], ..SessionOptions::default() };
//! let mut session = Session::new(computer, GameTree::new(game.start()), terms, timer.now());
//!
//! session.play(notation::read(&game, session.position(), "b2")?, timer.now())?;
//! let reply = session.computer_move(&mut Random::new(1), None)?;
//! session.play(reply, timer.now())?;
//! assert!(session.is_humans_turn());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod computer;
mod ending;
mod opponent;
mod session;
mod start;
mod table_rules;

pub use computer::{Computer, Stop};
pub use ending::{Ending, why_ended};
pub use opponent::{Opponent, Source};
pub use session::{HUMAN, Refusal, Session, SessionOptions};
pub use start::{Animal, Start};
pub use table_rules::{
    ClockReading, ClockState, SideChoice, TableTimeControl, Touch, Touched, has_red_pieces,
};
