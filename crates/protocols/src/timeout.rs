//! Timeouts that do not count the time in which this program was suspended.

use std::time::{Duration, Instant};

/// A long wait is made of short ones of this length.
pub(crate) const POLL_INTERVAL: Duration = Duration::from_millis(50);

/// Takes one short wait off `time_left`. A wait that took much longer than [`POLL_INTERVAL`] was
/// suspended, so at most two intervals count.
pub(crate) fn charge_wait(time_left: &mut Duration, started: Instant) {
    *time_left = time_left.saturating_sub(started.elapsed().min(2 * POLL_INTERVAL));
}
