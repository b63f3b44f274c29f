use std::io;

/// What is wrong with one game of a file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("game {game}, line {line}: {message}")]
pub struct Fault {
    /// The game's place in the file, from 1.
    pub game: u64,
    /// The line on which the fault shows, from 1.
    pub line: u64,
    /// The cause.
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

/// A file's text as a message quotes it: short, and on one line.
pub(crate) fn excerpt(text: &str) -> String {
    const LONGEST: usize = 40;
    let shown = text.chars().take(LONGEST).map(|c| if c.is_control() { '\u{fffd}' } else { c });
    shown.chain(text.chars().nth(LONGEST).map(|_| '…')).collect()
}
