//! Shows how far a tuning, or its final match, has come.

use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::commands::log;

/// How often a line is printed when standard error is not a terminal.
const LOG_INTERVAL: Duration = Duration::from_secs(10);
const BAR_STEPS: f64 = 1000.0;

pub struct TuneProgress {
    bar: ProgressBar,
    last_line: Instant,
}

impl TuneProgress {
    pub fn new() -> anyhow::Result<TuneProgress> {
        let style = ProgressStyle::with_template("{bar:24} {percent}%  {wide_msg}")?;
        let bar = ProgressBar::new(BAR_STEPS as u64).with_style(style);
        Ok(TuneProgress {
            bar: bar.with_finish(ProgressFinish::AndClear),
            last_line: Instant::now(),
        })
    }

    /// Shows that this share of the work is done.
    pub fn show(&mut self, share: f64, status: String) {
        let share = share.min(1.0);
        if self.bar.is_hidden() && self.last_line.elapsed() >= LOG_INTERVAL {
            self.last_line = Instant::now();
            log::line(format_args!("{:3.0}%  {status}", 100.0 * share));
        }
        self.bar.set_position((share * BAR_STEPS) as u64);
        self.bar.set_message(status);
    }
}
