//! Monte Carlo tree search and alpha-beta, each over whatever judges positions for it.
//!
//! A [`Searcher`] chooses moves in a game under way; [`baseline`], [`rollout`] and [`network`] make
//! them. Self-play drives an [`mcts::Tree`] directly.
//!
//! ```
//! use crownhead_rules::{Game, History, Random, booklet::InARow, fen, notation};
//! use crownhead_search::{Limits, baseline};
//!
//! let game = InARow::tic_tac_toe();
//! let position = fen::read(&game, "B:Wa2,b2:Ba1,b1")?;
//! let history = History::new(&game, position);
//! let verdict = baseline(&game).search(&history, &Limits::depth(3), &mut Random::new(1)).unwrap();
//! assert_eq!(notation::write(&game, &position, verdict.best), "c1");
//! assert_eq!(verdict.proven_plies, Some(1));
//! # Ok::<(), crownhead_rules::SetupError>(())
//! ```

mod alphabeta;
mod equipment;
pub mod forced;
mod guide;
mod heuristic;
mod limits;
pub mod mcts;
mod players;
mod policy;
mod searcher;
mod team;
mod timer;
mod verdict;

pub use equipment::Equipment;
pub use heuristic::Heuristic;
pub use limits::Limits;
pub use players::{Method, Playable, baseline, network, rollout};
pub use searcher::Searcher;
pub use timer::Timer;
pub use verdict::Verdict;

/// Whether a position has stood on the board before. `earlier` has the keys of the positions
/// before it, and `reach` is its count of reversible plies.
///
/// Searches score the first repetition as a draw: whoever chose it can choose it again.
#[inline]
fn repeats(key: u64, earlier: &[u64], reach: usize) -> bool {
    reach >= 4 && earlier.iter().rev().take(reach).skip(1).step_by(2).any(|&other| other == key)
}
