//! Runs long work on another thread.
//!
//! Meanwhile the calling thread releases the GIL, checks for Ctrl-C and runs the user's callbacks.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use pyo3::prelude::*;
use rayon::{ThreadBuilder, ThreadPoolBuilder};

use crate::errors;

const SIGNAL_INTERVAL: Duration = Duration::from_millis(50);
/// The pool's threads get the usual stack size of a main thread.
const STACK_BYTES: usize = 8 << 20;

type Task = Box<dyn FnOnce(Python<'_>) -> PyResult<()> + Send>;

/// A handle by which the work runs Python code on the calling thread.
#[derive(Clone)]
pub struct Caller {
    tasks: Sender<Task>,
    /// The work should stop once this is set, because the call is going to raise an exception.
    pub stop: Arc<AtomicBool>,
}

impl Caller {
    /// Runs `task` on the calling thread. Returns `None` if it raises, or if the call is stopping.
    pub fn ask<T: Send + 'static>(
        &self,
        task: impl FnOnce(Python<'_>) -> PyResult<T> + Send + 'static,
    ) -> Option<T> {
        let (reply, answer) = mpsc::channel();
        let task = move |py: Python<'_>| task(py).map(|value| _ = reply.send(value));
        self.tasks.send(Box::new(task)).ok()?;
        answer.recv().ok()
    }
}

/// Runs `work` in a rayon pool with `threads` threads, or by default one for each core.
///
/// The first exception, such as KeyboardInterrupt, asks the work to stop and is raised once it has
/// stopped. A second exception is raised at once.
pub fn run<T: Send + 'static>(
    py: Python<'_>,
    threads: Option<usize>,
    work: impl FnOnce(&Caller) -> PyResult<T> + Send + 'static,
) -> PyResult<T> {
    let (tasks, mut inbox) = mpsc::channel::<Task>();
    let stop = Arc::new(AtomicBool::new(false));
    let caller = Caller { tasks, stop: stop.clone() };
    let worker = thread::Builder::new().spawn(move || on_own_pool(threads, || work(&caller)))?;
    let mut raised = None;
    loop {
        let inbox = &mut inbox;
        let done = match py.detach(move || inbox.recv_timeout(SIGNAL_INTERVAL)) {
            Ok(task) if raised.is_none() => task(py),
            Ok(_) | Err(RecvTimeoutError::Timeout) => Ok(()),
            Err(RecvTimeoutError::Disconnected) => break,
        };
        match done.and_then(|()| py.check_signals()) {
            Ok(()) => {}
            Err(exception) if raised.is_some() => return Err(exception),
            Err(exception) => {
                stop.store(true, Ordering::Relaxed);
                raised = Some(exception);
            }
        }
    }
    let outcome = py.detach(|| worker.join()).map_err(|_| errors::failure("the work panicked"))?;
    match (raised, outcome) {
        (None, outcome) => outcome,
        (Some(exception), Ok(_)) => Err(exception),
        // A run that could not be saved matters more than why it was stopped.
        (Some(exception), Err(error)) => {
            error.set_cause(py, Some(exception));
            Err(error)
        }
    }
}

/// A forked process has rayon's global pool but none of its threads, and would wait for them for
/// ever. So each call has a pool of its own, whose threads have all ended when the call returns.
fn on_own_pool<T: Send>(
    threads: Option<usize>,
    work: impl FnOnce() -> PyResult<T> + Send,
) -> PyResult<T> {
    let mut started = Vec::new();
    let start = |member: ThreadBuilder| {
        started.push(thread::Builder::new().stack_size(STACK_BYTES).spawn(|| member.run())?);
        Ok(())
    };
    let pool =
        ThreadPoolBuilder::new().num_threads(threads.unwrap_or(0)).spawn_handler(start).build();
    let outcome = pool.map_err(errors::failure).and_then(|pool| pool.install(work));
    started.into_iter().for_each(|thread| drop(thread.join()));
    outcome
}
