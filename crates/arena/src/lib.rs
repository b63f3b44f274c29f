//! Players, openings, matches and their statistics, for any game.
//!
//! An [`Arena`] plays a match between two [`Player`]s. It plays each of its [`Openings`] twice,
//! with the colours swapped, and counts the results in a [`Tally`].
//!
//! ```
//! use crownhead_arena::{Arena, Openings, Player};
//! use crownhead_rules::{AnyGame, with_game};
//!
//! with_game!(&AnyGame::named("english")?, game => {
//!     let searcher = Player::parse("alphabeta,depth=4", game)?;
//!     let random = Player::parse("random", game)?;
//!     let arena = Arena::new(game, Openings::generate(game, 10, 1));
//!     let tally = arena.play([&searcher, &random])?;
//!     assert_eq!(tally.games(), 20);
//!     assert!(tally.score().low > 0.5);
//! });
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod adjudication;
pub mod analysis;
mod arbiter;
mod arena;
mod clock_tags;
mod ladder;
mod level;
mod match_game;
mod move_comment;
mod openings;
mod parallel;
mod player;
mod referee;
mod resumption;
pub mod statistics;
mod stopwatch;
mod tally;
mod tournament;
mod tuning;

pub use arbiter::Arbiter;
pub use arena::{Arena, Watcher};
pub use ladder::{Ladder, LadderError};
pub use level::Level;
pub use match_game::{Forfeit, MATCH_EVENT, MatchGame};
pub use openings::{Openings, OpeningsError};
pub use player::{Player, PlayerError, PlayerSpec, SearchOptions};
pub use resumption::ResumeError;
pub use stopwatch::Stopwatch;
pub use tally::{Results, Tally};
pub use tournament::Tournament;
pub use tuning::{Tuner, TuningState};
