//! Training time, which stands still while the process is suspended or the machine sleeps.

use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use crate::TrainError;

const TICK: Duration = Duration::from_millis(100);
/// A thread reads the clock every tick, so a gap longer than this is time in which nothing ran.
const LONGEST_GAP: Duration = Duration::from_secs(1);

/// The time so far, and when it was last read.
pub struct Clock(Arc<Mutex<(Duration, Instant)>>);

impl Clock {
    pub fn starting_at(seconds: f64) -> Result<Clock, TrainError> {
        let time = Duration::try_from_secs_f64(seconds).unwrap_or_default();
        let clock = Clock(Arc::new(Mutex::new((time, Instant::now()))));
        let shared = Arc::downgrade(&clock.0);
        let tick = move || {
            while let Some(clock) = shared.upgrade().map(Clock) {
                clock.now();
                thread::sleep(TICK);
            }
        };
        let thread = thread::Builder::new().name("crownhead-clock".to_owned()).spawn(tick);
        thread.map_err(|error| TrainError::Refused(format!("cannot start a thread: {error}")))?;
        Ok(clock)
    }

    pub fn now(&self) -> Duration {
        let (time, read_at) = &mut *self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let now = Instant::now();
        *time += (now - std::mem::replace(read_at, now)).min(LONGEST_GAP);
        *time
    }
}
