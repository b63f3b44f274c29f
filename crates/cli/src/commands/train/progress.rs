//! A run's progress on standard error: a bar on a terminal, plain lines in a pipe.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use crownhead_cluster::WorkerRate;
use crownhead_report::{Metrics, Strength};
use crownhead_train::{Budget, Event};
use indicatif::{HumanCount, ProgressBar, ProgressDrawTarget, ProgressStyle};

use crate::commands::log;

const BAR_STEPS: u64 = 1000;
const LOG_INTERVAL: Duration = Duration::from_secs(10);
/// At most this many workers are listed below the bar, so that it all fits on the screen.
const MAX_WORKER_LINES: usize = 16;

pub struct TrainingProgress {
    stop: Arc<AtomicBool>,
    bar: ProgressBar,
    last_line: Option<Instant>,
    /// The last match, and the training time at which it was played.
    strength: Option<(Strength, f64)>,
    /// The workers' latest lines, unless they have been printed.
    unprinted: Vec<String>,
}

impl TrainingProgress {
    pub fn new(stop: Arc<AtomicBool>) -> TrainingProgress {
        let style = ProgressStyle::with_template("{bar:32.cyan/dim} {prefix}\n{msg}")
            .expect("the template is valid");
        let bar = ProgressBar::new(BAR_STEPS).with_style(style.progress_chars("━╸─"));
        TrainingProgress { stop, bar, last_line: None, strength: None, unprinted: Vec::new() }
    }

    pub fn show(&mut self, event: Event) {
        let is_stopping = self.check_stop();
        match event {
            Event::Notice(notice) => self.print(&notice),
            Event::Warning(warning) => self.bar.suspend(|| log::warning(warning)),
            Event::Round { metrics, budget, progress, workers, .. } if !is_stopping => {
                self.unprinted = worker_lines(workers);
                self.round(metrics, budget, progress);
            }
            _ => {}
        }
    }

    pub fn finish(&mut self) {
        self.check_stop();
        self.bar.finish_and_clear();
        self.print_workers();
    }

    /// Whether the run is stopping. If so, the bar is not drawn again, because a terminal's echo of
    /// Ctrl-C has moved the cursor.
    fn check_stop(&self) -> bool {
        let is_stopping = self.stop.load(Ordering::Relaxed);
        if is_stopping && !self.bar.is_hidden() {
            self.bar.set_draw_target(ProgressDrawTarget::hidden());
            self.print("");
        }
        is_stopping
    }

    fn round(&mut self, metrics: &Metrics, budget: Budget, progress: f64) {
        let fresh = metrics.strength.clone().map(|strength| (strength, metrics.seconds));
        self.strength = fresh.or(self.strength.take());
        let left = match budget {
            Budget::Time(time) => (time.as_secs_f64() - metrics.seconds).max(0.0),
            Budget::Games(_) => metrics.seconds * (1.0 - progress) / progress,
        };
        let time = format!("{}, {} left", format_time(metrics.seconds), format_time(left));
        let loss = |loss: Option<f64>| loss.map_or("-".to_owned(), |loss| format!("{loss:.3}"));
        let figures = format!(
            "{} games | {:.2}M sims/s | loss: policy {}, value {} | {:.0}% drawn",
            format_count(metrics.games),
            metrics.simulations_per_second / 1e6,
            loss(metrics.policy_loss),
            loss(metrics.value_loss),
            100.0 * metrics.draw_rate,
        );
        let strength = self.strength.as_ref().map_or("no match played".to_owned(), |(it, at)| {
            let age = metrics.strength.is_none().then(|| format!(" at {}", format_time(*at)));
            let score = 100.0 * it.score;
            let margin = 50.0 * (it.score_high - it.score_low);
            format!("{score:.0}% ±{margin:.0} against {}{}", it.opponent, age.unwrap_or_default())
        });
        if self.bar.is_hidden() {
            if self.last_line.is_none_or(|printed| printed.elapsed() >= LOG_INTERVAL) {
                self.last_line = Some(Instant::now());
                self.print(&format!("{time} | {figures} | {strength}"));
                self.print_workers();
            }
            return;
        }
        // Each match leaves a line behind, so that the earlier scores stay on the screen.
        if metrics.strength.is_some() {
            let elapsed = format_time(metrics.seconds);
            let games = format_count(metrics.games);
            self.print(&format!("{elapsed:>7} {games:>11} games   {strength}"));
        }
        self.bar.set_prefix(time);
        let mut lines = [&[figures], &self.unprinted[..]].concat();
        if let Some(more @ 1..) = self.unprinted.len().checked_sub(MAX_WORKER_LINES) {
            lines.truncate(1 + MAX_WORKER_LINES);
            lines.push(format!("  and {more} more"));
        }
        self.bar.set_message(lines.join("\n"));
        self.bar.set_position((progress * BAR_STEPS as f64) as u64);
    }

    fn print_workers(&mut self) {
        std::mem::take(&mut self.unprinted).iter().for_each(|line| self.print(line));
    }

    /// Prints a line above the bar.
    fn print(&self, line: &str) {
        self.bar.suspend(|| log::line(line));
    }
}

fn worker_lines(workers: &[WorkerRate]) -> Vec<String> {
    let width = workers.iter().map(|worker| worker.name.chars().count()).max().unwrap_or(0);
    let line = |WorkerRate { name, threads, games_per_second }: &WorkerRate| {
        let plural = if *threads == 1 { "" } else { "s" };
        format!("  {name:width$} {games_per_second:9.1} games/s on {threads} thread{plural}")
    };
    workers.iter().map(line).collect()
}

pub fn format_count(number: u64) -> String {
    HumanCount(number).to_string()
}

/// Writes a time as `4:05` or `1:04:05`.
pub fn format_time(seconds: f64) -> String {
    let seconds = seconds.round() as u64;
    match (seconds / 3600, seconds / 60 % 60, seconds % 60) {
        (0, minutes, seconds) => format!("{minutes}:{seconds:02}"),
        (hours, minutes, seconds) => format!("{hours}:{minutes:02}:{seconds:02}"),
    }
}
