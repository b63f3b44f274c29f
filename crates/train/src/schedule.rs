//! The schedules: the size of a round, its number of steps, the learning rate and the buffer's
//! size.

use std::time::Duration;

use crownhead_config::Settings;

use crate::Budget;
use crate::samples::PackedSamples;

/// The first round has a fixed number of games, since it is not yet known how long games are.
const FIRST_ROUND_GAMES: u64 = 32;
/// A round aims for the samples so far divided by this, so that an early network is replaced often.
const ROUND_DIVISOR: u64 = 24;
const MIN_ROUND_SAMPLES: u64 = 1000;
/// The share of the learning rate that is left at the end of the budget.
const FINAL_RATE_FACTOR: f64 = 0.01;

/// How far a run has come.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct RunCounters {
    pub round: u64,
    pub games: u64,
    /// The positions searched, which leaves out inner nodes.
    pub samples: u64,
    pub seconds: f64,
    /// The part of `seconds` that went into matches against the baseline.
    pub match_seconds: f64,
    /// How many samples the learner has yet to train on. Each new root or inner node adds
    /// `learner.uses`, and each step takes off `learner.batch_size`.
    pub owed_uses: f64,
    pub last_round: RoundSize,
}

/// What a round played, and how long it took.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct RoundSize {
    pub games: u64,
    pub samples: u64,
    pub seconds: f64,
}

impl RunCounters {
    /// The share of the budget that is spent.
    pub fn progress(&self, settings: &Settings) -> f64 {
        let spent = match settings.budget() {
            Budget::Time(time) => self.seconds / time.as_secs_f64(),
            Budget::Games(games) => self.games as f64 / games as f64,
        };
        spent.min(1.0)
    }

    /// Whether the budget is spent. A time budget is spent when too little is left to play another
    /// round and then to learn from it.
    pub fn is_budget_spent(&self, settings: &Settings) -> bool {
        match settings.budget() {
            Budget::Time(time) => {
                self.seconds + 2.0 * self.last_round.seconds >= time.as_secs_f64()
            }
            Budget::Games(games) => self.games >= games,
        }
    }

    /// The learning rate is constant, and then falls linearly over the last `cooling_share` of the
    /// budget:
    ///
    /// ```text
    /// rate = learning_rate · clamp((1 − progress) / cooling_share, FINAL_RATE_FACTOR, 1)
    /// ```
    ///
    /// Extending a run's budget lowers its progress, and so raises the rate again. The warm-up is
    /// in `Learner::step`.
    pub fn learning_rate(&self, settings: &Settings) -> f64 {
        let left = (1.0 - self.progress(settings)) / f64::from(settings.learner.cooling_share);
        let factor = if left < 1.0 { left.max(FINAL_RATE_FACTOR) } else { 1.0 };
        f64::from(settings.learner.learning_rate) * factor
    }

    /// The seconds that matches against the baseline may have taken by now: `seconds · time_share /
    /// √progress`. That favours early matches, when strength changes fastest, and comes to
    /// `time_share` of the whole run.
    pub fn match_allowance(&self, settings: &Settings) -> f64 {
        self.seconds * f64::from(settings.progress.time_share) / self.progress(settings).sqrt()
    }

    /// How many games the next round plays, going by the last round's samples per game.
    pub fn round_games(&self, settings: &Settings) -> u64 {
        let wanted =
            (self.samples / ROUND_DIVISOR).max(MIN_ROUND_SAMPLES).min(settings.run.round_samples);
        let games = match self.last_round {
            RoundSize { games: 0, .. } => FIRST_ROUND_GAMES,
            RoundSize { games, samples, .. } => (wanted * games).div_ceil(samples.max(games)),
        };
        settings.run.games.map_or(games, |budget| games.min(budget - self.games))
    }

    /// Returns how many whole batches `owed_uses` holds, and subtracts them from it.
    pub fn take_owed_steps(&mut self, settings: &Settings) -> u64 {
        let batch = settings.learner.batch_size as f64;
        let steps = (self.owed_uses / batch).floor();
        self.owed_uses -= steps * batch;
        steps as u64
    }

    pub fn add_round(
        &mut self,
        games: u64,
        samples: &PackedSamples,
        time: Duration,
        settings: &Settings,
    ) {
        self.round += 1;
        self.games += games;
        self.add_samples(samples, settings);
        self.last_round =
            RoundSize { games, samples: samples.roots() as u64, seconds: time.as_secs_f64() };
    }

    pub fn add_samples(&mut self, samples: &PackedSamples, settings: &Settings) {
        self.samples += samples.roots() as u64;
        self.owed_uses += samples.len() as f64 * f64::from(settings.learner.uses);
    }

    /// The decay of the weights' moving average: `min(averaging, round / (round + 10))`. It starts
    /// low because an early network improves too fast for old weights to be worth keeping.
    pub fn ema_decay(&self, settings: &Settings) -> f32 {
        settings.learner.averaging.min(self.round as f32 / (self.round as f32 + 10.0))
    }

    /// The replay buffer grows with the run: `min(window_share · samples, window_samples)`.
    pub fn buffer_capacity(&self, settings: &Settings) -> u64 {
        let share = self.samples as f64 * f64::from(settings.learner.window_share);
        (share as u64).min(settings.learner.window_samples)
    }
}
