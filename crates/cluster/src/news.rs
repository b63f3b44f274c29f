use std::collections::{HashSet, VecDeque};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// The most that is kept for a user who is not listening.
const MAX_KEPT: usize = 1000;

/// What a trainer or a worker tells its user as it goes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum News {
    /// Something worth knowing, such as a worker that has joined.
    Notice(String),
    /// Something is amiss, and the work goes on.
    Warning(String),
}

/// News on its way from any task to the thread that shows it.
#[derive(Clone, Default)]
pub struct Outbox(Arc<Mutex<(VecDeque<News>, HashSet<String>)>>);

impl Outbox {
    pub fn notice(&self, notice: String) {
        self.push(News::Notice(notice));
    }

    pub fn warn(&self, warning: String) {
        self.push(News::Warning(warning));
    }

    /// For a fault that is met again at every attempt.
    pub fn warn_once(&self, warning: String) {
        let is_new = {
            let given = &mut locked(&self.0).1;
            given.len() < MAX_KEPT && given.insert(warning.clone())
        };
        if is_new {
            self.warn(warning);
        }
    }

    pub fn take(&self) -> VecDeque<News> {
        std::mem::take(&mut locked(&self.0).0)
    }

    fn push(&self, news: News) {
        let waiting = &mut locked(&self.0).0;
        if waiting.len() < MAX_KEPT {
            waiting.push_back(news);
        }
    }
}

pub fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Another machine's text, short and with nothing that a terminal would obey.
pub fn printable(text: &str, longest: usize) -> String {
    text.chars().take(longest).map(|c| if c.is_control() { '?' } else { c }).collect()
}
