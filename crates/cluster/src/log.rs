//! Notices and warnings for the user, passed from background tasks to the thread that shows them.

use std::collections::HashSet;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// The most messages that are buffered. Any more are dropped until the buffer is read.
const MAX_MESSAGES: usize = 1000;

/// A line that a trainer or a worker shows its user while it runs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum LogMessage {
    /// Something worth knowing, such as a worker that has joined.
    Notice(String),
    /// A problem that does not stop the work.
    Warning(String),
}

/// The messages that have not been shown yet. Clones share one buffer.
#[derive(Clone, Default)]
pub struct LogBuffer {
    unread: Arc<Mutex<Vec<LogMessage>>>,
    warned: Arc<Mutex<HashSet<String>>>,
}

impl LogBuffer {
    pub fn notice(&self, notice: String) {
        self.push(LogMessage::Notice(notice));
    }

    pub fn warn(&self, warning: String) {
        self.push(LogMessage::Warning(warning));
    }

    /// Warns unless this text was given before. It suits a problem that recurs at every retry.
    pub fn warn_once(&self, warning: String) {
        let mut warned = locked(&self.warned);
        if warned.len() < MAX_MESSAGES && warned.insert(warning.clone()) {
            self.warn(warning);
        }
    }

    pub fn take(&self) -> Vec<LogMessage> {
        std::mem::take(&mut *locked(&self.unread))
    }

    fn push(&self, message: LogMessage) {
        let mut unread = locked(&self.unread);
        if unread.len() < MAX_MESSAGES {
            unread.push(message);
        }
    }
}

/// Locks a mutex, even one that a panic has poisoned.
pub fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Makes text from another machine safe for a terminal: cuts it short, and replaces control
/// characters.
pub fn printable(text: &str, max_chars: usize) -> String {
    text.chars().take(max_chars).map(|c| if c.is_control() { '?' } else { c }).collect()
}
