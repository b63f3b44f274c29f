//! Exact game values: all of tic-tac-toe and Fox and Geese, and endgame [`Tables`] for draughts.
//!
//! ```
//! use crownhead_rules::{Game, other_games::InARow, fen, notation};
//! use crownhead_solver::{Exact, Solver};
//!
//! let game = InARow::tic_tac_toe();
//! let solver = Solver::for_game(&game).expect("tic-tac-toe is solved");
//! assert_eq!(solver.value(&game.start()), Some(Exact::Draw));
//!
//! let position = fen::read(&game, "B:Wa2,b2:Ba1,b1")?;
//! assert_eq!(solver.value(&position), Some(Exact::Win(1)));
//! assert_eq!(solver.best_moves(&position), Some(vec![notation::read(&game, &position, "c1")?]));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod exact;
mod minimax;
mod solver;
mod tables;

pub use exact::Exact;
pub use solver::{DEFAULT_TABLE_PIECES, Solver};
pub use tables::{
    CostEstimate, MAX_TABLE_PIECES, ProbeResult, TableBuilder, TableStats, Tables, TablesError,
    cache_folder,
};
