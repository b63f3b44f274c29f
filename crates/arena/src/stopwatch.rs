//! Time that stands still while the process is suspended or the machine sleeps.

use std::io;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

const TICK: Duration = Duration::from_millis(100);
/// A thread reads the stopwatch every tick, so a longer gap means that the process was suspended.
const MAX_GAP: Duration = Duration::from_secs(1);

/// Measures elapsed time, leaving out the time in which the process was suspended.
pub struct Stopwatch(Arc<Mutex<Reading>>);

struct Reading {
    time: Duration,
    read_at: Instant,
    is_paused: bool,
}

impl Stopwatch {
    /// A running stopwatch that reads `seconds`. It fails if its thread cannot be started.
    pub fn starting_at(seconds: f64) -> io::Result<Stopwatch> {
        let time = Duration::try_from_secs_f64(seconds).unwrap_or_default();
        let reading = Reading { time, read_at: Instant::now(), is_paused: false };
        let clock = Stopwatch(Arc::new(Mutex::new(reading)));
        let shared = Arc::downgrade(&clock.0);
        let tick = move || {
            while let Some(clock) = shared.upgrade().map(Stopwatch) {
                clock.now();
                thread::sleep(TICK);
            }
        };
        thread::Builder::new().name("crownhead-clock".to_owned()).spawn(tick)?;
        Ok(clock)
    }

    /// The time that the stopwatch reads.
    pub fn now(&self) -> Duration {
        self.read().time
    }

    /// Pauses the stopwatch, or lets it run again.
    pub fn set_paused(&self, is_paused: bool) {
        self.read().is_paused = is_paused;
    }

    fn read(&self) -> MutexGuard<'_, Reading> {
        let mut reading = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let now = Instant::now();
        let gap = now - std::mem::replace(&mut reading.read_at, now);
        if !reading.is_paused {
            reading.time += if gap > MAX_GAP { TICK } else { gap };
        }
        reading
    }
}
