//! Monte Carlo tree search and alpha-beta, each over whatever judges positions for it.
//!
//! A [`Searcher`] chooses moves in a game under way; [`baseline`], [`rollout`] and [`network`] make
//! them. Self-play drives an [`mcts::Tree`] directly.
//!
//! ```
//! use crownhead_rules::{Game, History, Random, other_games::InARow, fen, notation};
//! use crownhead_search::{Limits, baseline};
//!
//! let game = InARow::tic_tac_toe();
//! let position = fen::read(&game, "B:Wa2,b2:Ba1,b1")?;
//! let history = History::new(&game, position);
//! let result = baseline(&game).search(&history, &Limits::depth(3), &mut Random::new(1)).unwrap();
//! assert_eq!(notation::write(&game, &position, result.best), "c1");
//! assert_eq!(result.proven_plies, Some(1));
//! # Ok::<(), crownhead_rules::SetupError>(())
//! ```

mod alphabeta;
mod clock;
mod constructors;
mod equipment;
pub mod forced_moves;
mod heuristic;
mod limits;
pub mod mcts;
mod parallel;
mod params;
mod policy;
mod result;
mod root_probe;
mod searcher;
mod timer;

pub use clock::{Clock, TimeControl};
pub use constructors::{Method, Playable, baseline, network, rollout};
pub use equipment::{Equipment, MAX_MEGABYTES, MAX_THREADS, can_allocate};
pub use heuristic::Heuristic;
pub use limits::Limits;
pub use params::{Param, SearchParams};
pub use result::SearchResult;
pub use searcher::Searcher;
pub use timer::Timer;

/// Whether a position has stood on the board before. `earlier` has the keys of the positions before
/// it, of which only the last `reversible_plies` can match.
///
/// Searches score the first repetition as a draw: whoever chose it can choose it again.
#[inline(always)]
fn repeats(key: u64, earlier: &[u64], reversible_plies: usize) -> bool {
    let recent = || &earlier[earlier.len().saturating_sub(reversible_plies)..];
    reversible_plies >= 4
        && recent().as_rchunks().1.iter().any(|&[same_mover, _]| same_mover == key)
}
