//! The threads that play and learn.

use std::panic::{self, AssertUnwindSafe};

use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::error::{Halt, TrainError};

pub fn start(threads: usize) -> Result<ThreadPool, TrainError> {
    let name = |_| "crownhead-worker".to_owned();
    let pool = ThreadPoolBuilder::new().num_threads(threads).thread_name(name).build();
    pool.map_err(|error| TrainError::Refused(format!("cannot start {threads} threads: {error}")))
}

/// Makes an error of a panic, so that the last round can still be saved. The program's panic hook
/// has told of the place.
pub fn guarded<T>(work: impl FnOnce() -> Result<T, Halt>) -> Result<T, Halt> {
    panic::catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|payload| {
        let literal = payload.downcast_ref::<&str>().copied();
        let formatted = payload.downcast_ref::<String>().map(String::as_str);
        let message = literal.or(formatted).unwrap_or("no message");
        Err(TrainError::Failed(format!("a worker failed: {message}")).into())
    })
}
