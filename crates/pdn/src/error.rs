//! The errors of reading a file.

use std::io;

/// What is wrong with one game of a file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("game {game}, line {line}: {message}")]
pub struct Fault {
    /// The game's number in the file, from 1.
    pub game: u64,
    /// The line on which the fault was found, from 1.
    pub line: u64,
    /// What is wrong.
    pub message: String,
}

/// Why a game could not be read.
#[derive(Debug, thiserror::Error)]
pub enum ReadError {
    /// This game is bad. The next may be good.
    #[error(transparent)]
    Fault(#[from] Fault),
    /// The file cannot be read any further.
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// Shortens a file's text and puts it on one line, to be quoted in a message.
pub(crate) fn excerpt(text: &str) -> String {
    const MAX_CHARS: usize = 40;
    let shown = text.chars().take(MAX_CHARS).map(|c| if c.is_control() { '\u{fffd}' } else { c });
    shown.chain(text.chars().nth(MAX_CHARS).map(|_| '…')).collect()
}
