//! A progress bar that gives way to occasional lines where standard error is not a terminal.

use std::fmt::Display;
use std::ops::Deref;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::log;

const LOG_INTERVAL: Duration = Duration::from_secs(5);

pub struct LoggedBar {
    bar: ProgressBar,
    last_line: Mutex<Instant>,
}

impl LoggedBar {
    /// A bar of `length` steps, followed by the text of an indicatif template.
    pub fn new(length: u64, template: &str) -> LoggedBar {
        let style = ProgressStyle::with_template(&format!("{{bar:24}} {template}"));
        let bar = ProgressBar::new(length).with_style(style.expect("the template is valid"));
        let last_line = Mutex::new(Instant::now());
        LoggedBar { bar: bar.with_finish(ProgressFinish::AndClear), last_line }
    }

    /// Prints the line if the bar cannot be seen, unless one was printed a moment ago.
    pub fn log(&self, line: impl Display) {
        let Ok(mut last_line) = self.last_line.try_lock() else { return };
        if self.bar.is_hidden() && last_line.elapsed() >= LOG_INTERVAL {
            *last_line = Instant::now();
            log::line(line);
        }
    }
}

impl Deref for LoggedBar {
    type Target = ProgressBar;

    fn deref(&self) -> &ProgressBar {
        &self.bar
    }
}
