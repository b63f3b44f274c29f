//! A casual game against the computer: its moves, its clock and the other table rules.
//!
//! This crate does no input or output, and is told the time by its caller, so it also runs in
//! WebAssembly. A front end such as the terminal keeps a [`Session`] and calls its methods. The web
//! board sends JSON to the routes of `crownhead-api`, which rebuild a session for each request.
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
//! let options = SessionOptions { humans: vec![Side::Black], ..SessionOptions::default() };
//! let mut session = Session::new(computer, GameTree::new(game.start()), options, timer.now());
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

pub use computer::{Computer, StopFlag};
pub use ending::{Ending, why_ended};
pub use opponent::{Opponent, OpponentSource};
pub use session::{HUMAN, Session, SessionError, SessionOptions};
pub use start::{Animal, StartOptions};
pub use table_rules::{
    ClockReading, ClockState, SideChoice, TableTimeControl, Touch, Touched, has_red_pieces,
};
