//! Parallel work whose outcome does not depend on the number of threads.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;

/// Runs the jobs `0..count` on `threads` threads of the current rayon pool, and hands their results
/// to `consume` in the order of their numbers.
///
/// Each thread calls `make_state` once. A job that returns `None`, or a `Break` from `consume`,
/// ends the work, and the results of later jobs are dropped.
pub(crate) fn run_in_order<ThreadState, T: Send, E: Send>(
    count: usize,
    threads: usize,
    make_state: impl Fn() -> Result<ThreadState, E> + Sync,
    job: impl Fn(&mut ThreadState, usize) -> Option<T> + Sync,
    consume: impl FnMut(T) -> ControlFlow<()> + Send,
) -> Result<(), E> {
    let next_job = AtomicUsize::new(0);
    let halt = || next_job.store(count, Ordering::Relaxed);
    let queue = Mutex::new(ReorderBuffer { due: Some(0), waiting: BTreeMap::new(), consume });
    let take_job = || Some(next_job.fetch_add(1, Ordering::Relaxed)).filter(|&job| job < count);
    (0..threads.min(count)).into_par_iter().with_max_len(1).try_for_each(|_| {
        if next_job.load(Ordering::Relaxed) >= count {
            return Ok(());
        }
        let mut state = make_state().inspect_err(|_| halt())?;
        while let Some(number) = take_job() {
            let goes_on = job(&mut state, number).is_some_and(|result| {
                queue.lock().is_ok_and(|mut queue| queue.deliver(number, result))
            });
            if !goes_on {
                halt();
            }
        }
        Ok(())
    })
}

/// Holds each result back until all earlier ones have been consumed.
struct ReorderBuffer<T, F> {
    /// The job whose result comes next, or `None` once the consumer has asked to stop.
    due: Option<usize>,
    waiting: BTreeMap<usize, T>,
    consume: F,
}

impl<T, F: FnMut(T) -> ControlFlow<()>> ReorderBuffer<T, F> {
    /// Passes on every result whose turn has come, and tells whether more are wanted.
    fn deliver(&mut self, number: usize, result: T) -> bool {
        self.waiting.insert(number, result);
        while let Some((due, result)) = self.due.and_then(|due| self.waiting.remove_entry(&due)) {
            self.due = (self.consume)(result).is_continue().then_some(due + 1);
        }
        self.due.is_some()
    }
}
