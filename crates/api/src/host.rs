//! What a request may count on, beside its own contents.

use std::time::Duration;

use crownhead_rules::Random;
use crownhead_search::Timer;

/// The most bytes in a request's body.
pub const LARGEST_REQUEST: usize = 4 << 20;

/// What the program that carries the routes knows of the world outside.
pub struct Host {
    /// What searches are timed by.
    pub timer: Timer,
    /// How long the top level thinks about a move.
    pub thinking_time: Duration,
    /// The date, as a PDN tag has it.
    pub today: fn() -> String,
    /// A seed for one request. If it is always the same, so are the toss and the weak levels' moves.
    pub seed: Box<dyn Fn() -> u64 + Send + Sync>,
}

impl Host {
    /// Chance for a game that has come so many plies.
    pub(super) fn random(&self, plies: usize) -> Random {
        Random::stream((self.seed)(), &[plies as u64])
    }
}
