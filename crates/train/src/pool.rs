//! The threads that play and learn.

use std::panic::{self, AssertUnwindSafe};

use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::error::{RoundAbort, TrainError};

pub fn start(threads: usize) -> Result<ThreadPool, TrainError> {
    let name = |_| "crownhead-worker".to_owned();
    let pool = ThreadPoolBuilder::new().num_threads(threads).thread_name(name).build();
    pool.map_err(|error| TrainError::Refused(format!("cannot start {threads} threads: {error}")))
}

/// Turns a panic into an error, so that the last complete round can still be saved. The panic hook
/// has already printed where it happened.
pub fn catch_panic<T>(work: impl FnOnce() -> Result<T, RoundAbort>) -> Result<T, RoundAbort> {
    panic::catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|payload| {
        let literal = payload.downcast_ref::<&str>().copied();
        let formatted = payload.downcast_ref::<String>().map(String::as_str);
        let message = literal.or(formatted).unwrap_or("no message");
        Err(TrainError::Failed(format!("a worker failed: {message}")).into())
    })
}
