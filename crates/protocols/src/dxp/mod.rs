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

pub use message::{Claim, Message};
pub use minutes::Minutes;
pub use peer::{GameRequest, Peer, Reply};

/// The port that engines listen on by custom.
pub const DEFAULT_PORT: u16 = 27531;

/// What a peer did wrong. Each message reads on from its name.
#[derive(Debug, thiserror::Error)]
pub enum DxpError {
    #[error("does not answer at {address} ({cause})")]
    Unreachable { address: String, cause: std::io::Error },
    #[error("closed the connection")]
    Vanished,
    #[error("stalled: it sent no {awaited} within {patience:.1?}")]
    Stalled { awaited: &'static str, patience: Duration },
    #[error("sent `{text}`, which {cause}")]
    Rubbish { text: String, cause: String },
    #[error("moved illegally in {fen}: {cause}")]
    IllegalMove { fen: String, cause: String },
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
    let written = Minutes::within(clock.time).duration();
    if written == clock.time {
        return Ok(());
    }
    let nearest = written.max(Minutes::SHORTEST).as_secs_f64();
    Err(format!("a DXP clock is minutes in three characters, from .01 to 999: try {nearest}s"))
}

/// The clock's number of moves, if both sides have made them after so many plies. By custom an
/// engine may then end the game, however it stands.
pub fn reached_move_limit(clock: TimeControl, plies: usize) -> Option<u32> {
    clock.moves.filter(|&moves| plies / 2 >= moves as usize)
}
