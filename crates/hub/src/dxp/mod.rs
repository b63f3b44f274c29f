//! DamExchange (DXP), by which programs play draughts on fifty squares over TCP.
//!
//! The *initiator* asks for each game, and the *follower* accepts it.

mod message;
mod peer;
mod socket;

use std::time::Duration;

use crownhead_rules::Game;

pub use message::{Claim, Message};
pub use peer::{Peer, Reply, Terms};

use crate::Clock;

/// The port that engines listen on by custom.
pub const USUAL_PORT: u16 = 27531;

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
pub fn check_clock(clock: Clock) -> Result<(), String> {
    let minutes = clock.time.as_secs() / 60;
    let is_whole = clock.time == Duration::from_secs(60 * minutes) && (1..=999).contains(&minutes);
    if is_whole && clock.increment.is_zero() && clock.moves.is_none_or(|moves| moves <= 999) {
        return Ok(());
    }
    Err("a DXP clock is 1 to 999 whole minutes with no increment, such as 2m or 75/1m".to_owned())
}
