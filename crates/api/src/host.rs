//! What the routes need from the program that runs them: the time, the date and random seeds.

use std::time::Duration;

use crownhead_rules::Random;
use crownhead_search::Timer;

/// The most bytes in a request's body.
pub const MAX_REQUEST_BYTES: usize = 4 << 20;

/// The routes' access to the outside world, which differs between the server and WebAssembly.
pub struct Host {
    /// The timer of all searches.
    pub timer: Timer,
    /// How long the top level thinks about a move.
    pub thinking_time: Duration,
    /// Returns today's date in the form of a PDN tag.
    pub today: fn() -> String,
    /// Returns a seed for one request. A constant seed makes the toss and the weak levels' moves
    /// repeatable.
    pub seed: Box<dyn Fn() -> u64 + Send + Sync>,
}

impl Host {
    /// The random generator for a game in which `plies` plies have been played.
    pub(super) fn random(&self, plies: usize) -> Random {
        Random::stream((self.seed)(), &[plies as u64])
    }
}
