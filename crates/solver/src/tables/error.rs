use std::io;
use std::path::PathBuf;

use super::material::LARGEST_TABLES;

/// Why there are no tables.
#[derive(Debug, thiserror::Error)]
pub enum TablesError {
    /// The game with this name is of another kind.
    #[error("endgame tables are for draughts games, and {0} is not one")]
    NotDraughts(String),
    /// This is no number of pieces.
    #[error("endgame tables have 2 to {LARGEST_TABLES} pieces, not {0}")]
    Pieces(usize),
    /// The game's tables of so many pieces are beyond what the format holds.
    #[error("this game's tables of {0} pieces are too large to solve: ask for fewer")]
    TooLarge(usize),
    /// The system refused the memory.
    #[error("there is not enough memory to solve {0} pieces")]
    Memory(usize),
    /// A table could not be saved in this folder.
    #[error("cannot write endgame tables to {}: {}; CROWNHEAD_CACHE can name another folder", .0.display(), .1)]
    Write(PathBuf, io::Error),
}
