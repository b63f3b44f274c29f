//! The errors of making endgame tables.

use std::io;
use std::path::PathBuf;

use super::material::MAX_TABLE_PIECES;

/// Why endgame tables could not be made.
#[derive(Debug, thiserror::Error)]
pub enum TablesError {
    /// The game with this name is not a draughts game.
    #[error("endgame tables are for draughts games, and {0} is not one")]
    NotDraughts(String),
    /// This number of pieces is out of range.
    #[error("endgame tables have 2 to {MAX_TABLE_PIECES} pieces, not {0}")]
    Pieces(usize),
    /// The game's tables of this many pieces are too large for the file format.
    #[error("this game's tables of {0} pieces are too large to solve: ask for fewer")]
    TooLarge(usize),
    /// There is not enough memory to solve this many pieces.
    #[error("there is not enough memory to solve {0} pieces")]
    Memory(usize),
    /// A table could not be saved in this folder.
    #[error("cannot write endgame tables to {}: {}; CROWNHEAD_CACHE can name another folder", .0.display(), .1)]
    Write(PathBuf, io::Error),
}
