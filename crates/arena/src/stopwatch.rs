//! Time that stands still while the process is suspended or the machine sleeps.

use std::io;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

const TICK: Duration = Duration::from_millis(100);
/// A thread reads the clock every tick, so a gap longer than this is time in which nothing ran.
const LONGEST_GAP: Duration = Duration::from_secs(1);

pub struct Stopwatch(Arc<Mutex<Reading>>);

struct Reading {
    time: Duration,
    read_at: Instant,
    is_held: bool,
}

impl Stopwatch {
    pub fn starting_at(seconds: f64) -> io::Result<Stopwatch> {
        let time = Duration::try_from_secs_f64(seconds).unwrap_or_default();
        let clock = Stopwatch(Arc::new(Mutex::new(Reading {
            time,
            read_at: Instant::now(),
            is_held: false,
        })));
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

    pub fn now(&self) -> Duration {
        self.read().time
    }

    /// Stops the clock, or lets it go on.
    pub fn hold(&self, is_held: bool) {
        self.read().is_held = is_held;
    }

    fn read(&self) -> MutexGuard<'_, Reading> {
        let mut reading = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let now = Instant::now();
        let gap = now - std::mem::replace(&mut reading.read_at, now);
        if !reading.is_held {
            reading.time += if gap > LONGEST_GAP { TICK } else { gap };
        }
        reading
    }
}
