//! Long work on a thread of its own, while the calling thread frees the GIL, heeds Ctrl-C and runs
//! the user's callbacks.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use pyo3::prelude::*;
use rayon::{ThreadBuilder, ThreadPoolBuilder};

use crate::errors;

const SIGNAL_INTERVAL: Duration = Duration::from_millis(50);
/// What a program's first thread has.
const STACK_BYTES: usize = 8 << 20;

type Errand = Box<dyn FnOnce(Python<'_>) -> PyResult<()> + Send>;

/// The work's way back to the thread that called.
#[derive(Clone)]
pub struct Caller {
    errands: Sender<Errand>,
    /// Set once the call is bound to raise.
    pub stop: Arc<AtomicBool>,
}

impl Caller {
    /// Has the calling thread do this. There is no answer if it raises, or if the call is ending.
    pub fn ask<T: Send + 'static>(
        &self,
        errand: impl FnOnce(Python<'_>) -> PyResult<T> + Send + 'static,
    ) -> Option<T> {
        let (reply, answer) = mpsc::channel();
        let errand = move |py: Python<'_>| errand(py).map(|value| _ = reply.send(value));
        self.errands.send(Box::new(errand)).ok()?;
        answer.recv().ok()
    }
}

/// The work has a rayon pool of so many `threads`, or of one for each core.
///
/// An exception asks the work to stop, and is raised once it has. A second does not wait.
pub fn run<T: Send + 'static>(
    py: Python<'_>,
    threads: Option<usize>,
    work: impl FnOnce(&Caller) -> PyResult<T> + Send + 'static,
) -> PyResult<T> {
    let (errands, mut inbox) = mpsc::channel::<Errand>();
    let stop = Arc::new(AtomicBool::new(false));
    let caller = Caller { errands, stop: stop.clone() };
    let worker = thread::Builder::new().spawn(move || on_own_pool(threads, || work(&caller)))?;
    let mut raised = None;
    loop {
        let inbox = &mut inbox;
        let done = match py.detach(move || inbox.recv_timeout(SIGNAL_INTERVAL)) {
            Ok(errand) if raised.is_none() => errand(py),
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
