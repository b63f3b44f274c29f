//! A search's source of time.

use std::sync::LazyLock;
use std::time::{Duration, Instant};

/// Where the time comes from. The default is the system's, which WebAssembly does not have: there,
/// hand in the host's.
#[derive(Clone, Copy, Debug)]
pub struct Timer(fn() -> Duration);

impl Timer {
    /// A timer that reads this function: the time since any fixed moment.
    pub const fn new(now: fn() -> Duration) -> Timer {
        Timer(now)
    }

    /// The time since the timer's fixed starting moment.
    pub fn now(self) -> Duration {
        (self.0)()
    }
}

impl Default for Timer {
    fn default() -> Timer {
        static FIRST_READING: LazyLock<Instant> = LazyLock::new(Instant::now);
        Timer(|| FIRST_READING.elapsed())
    }
}
