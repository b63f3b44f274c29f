//! The error of loading or using a model.

use std::path::PathBuf;

/// Why a model cannot be used.
#[derive(Debug, thiserror::Error)]
pub enum ModelError {
    /// The file cannot be read, or is damaged, foreign or too new.
    #[error("{}: {reason}", path.display())]
    File {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        reason: String,
    },
    /// The model does not suit the game or cannot run, or the bytes given are not a model.
    #[error("{0}")]
    Unusable(String),
}
