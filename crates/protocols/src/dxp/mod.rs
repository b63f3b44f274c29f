//! DamExchange (DXP), by which programs play draughts on fifty squares over TCP.
//!
//! The *initiator* asks for each game, and the *follower* accepts it.

mod message;
mod minutes;
mod peer;
mod socket;

use std::time::Duration;

use crownhead_rules::Game;
use crownhead_search::TimeControl;

pub use message::{Claim, DxpMessage};
pub use minutes::Minutes;
pub use peer::{GameRequest, Peer, Reply};

/// The port that engines listen on by custom.
pub const DEFAULT_PORT: u16 = 27531;

/// What a peer did wrong. Each message is the rest of a sentence that begins with the peer's name.
#[derive(Debug, thiserror::Error)]
pub enum DxpError {
    /// No connection could be made.
    #[error("does not answer at {address} ({cause})")]
    Unreachable {
        /// The address that was tried.
        address: String,
        /// What went wrong.
        cause: std::io::Error,
    },
    /// The connection was closed or lost.
    #[error("closed the connection")]
    Disconnected,
    /// The peer did not answer in time.
    #[error("stalled: it sent no {awaited} within {timeout:.1?}")]
    Stalled {
        /// The message that did not come.
        awaited: &'static str,
        /// How long it was waited for.
        timeout: Duration,
    },
    /// A message was malformed, unusable or out of turn.
    #[error("sent `{text}`, which {cause}")]
    BadMessage {
        /// The message, or its beginning.
        text: String,
        /// What is wrong with it.
        cause: String,
    },
    /// The peer's move is not legal.
    #[error("moved illegally in {fen}: {cause}")]
    IllegalMove {
        /// The position.
        fen: String,
        /// What is wrong with the move.
        cause: String,
    },
    /// The peer will not play, for this reason.
    #[error("refused the game: {0}")]
    Refused(&'static str),
}

/// Refuses a game that the protocol cannot describe.
pub fn check_game(game: &impl Game) -> Result<(), String> {
    match game.grid().squares().len() {
        message::SQUARES => Ok(()),
        _ => Err(format!("DXP is for the games on 10×10 squares, and {} is none", game.name())),
    }
}

/// Refuses a clock that the protocol cannot describe.
pub fn check_clock(clock: TimeControl) -> Result<(), String> {
    if !clock.increment.is_zero() || clock.moves.is_some_and(|moves| moves > 999) {
        return Err("a DXP clock has no increment, and at most 999 moves: 2m, or 75/30s".to_owned());
    }
    let written = Minutes::round_down(clock.time).duration();
    if written == clock.time {
        return Ok(());
    }
    let nearest = written.max(minutes::HUNDREDTH).as_secs_f64();
    Err(format!("a DXP clock is minutes in three characters, from .01 to 999: try {nearest}s"))
}

/// The clock's number of moves, if both sides have made that many after `plies` plies. By custom an
/// engine may then end the game, whatever the position.
pub fn reached_move_limit(clock: TimeControl, plies: usize) -> Option<u32> {
    clock.moves.filter(|&moves| plies / 2 >= moves as usize)
}
