//! How much is played and learnt in each round.

use std::time::Duration;

use crownhead_config::Settings;

use crate::Budget;

/// The first round's size, before it is known how long games are.
const FIRST_GAMES: u64 = 32;
/// A round is at most this share of the run so far, so that a young network is replaced often.
const ROUND_SHARE: u64 = 24;
const SMALLEST_ROUND: u64 = 1000;
/// What is left of the learning rate at the very end.
const COOLED: f64 = 0.01;

/// How far a run has come.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Counters {
    pub round: u64,
    pub games: u64,
    pub samples: u64,
    pub seconds: f64,
    /// The part of that time that went into matches against the baseline.
    pub match_seconds: f64,
    /// Uses of samples that the learner has yet to make.
    pub owed_uses: f64,
    pub last_round: RoundSize,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct RoundSize {
    pub games: u64,
    pub samples: u64,
    pub seconds: f64,
}

impl Counters {
    /// The share of the budget that is spent.
    pub fn progress(&self, settings: &Settings) -> f64 {
        let spent = match settings.budget() {
            Budget::Time(time) => self.seconds / time.as_secs_f64(),
            Budget::Games(games) => self.games as f64 / games as f64,
        };
        spent.min(1.0)
    }

    /// Whether there is no room for another round, and for learning from it afterwards.
    pub fn is_spent(&self, settings: &Settings) -> bool {
        match settings.budget() {
            Budget::Time(time) => {
                self.seconds + 2.0 * self.last_round.seconds >= time.as_secs_f64()
            }
            Budget::Games(games) => self.games >= games,
        }
    }

    /// Flat and then cooling, so that a larger budget takes the rate back up.
    pub fn learning_rate(&self, settings: &Settings) -> f64 {
        let left = (1.0 - self.progress(settings)) / f64::from(settings.learner.cooling_share);
        f64::from(settings.learner.learning_rate) * if left < 1.0 { left.max(COOLED) } else { 1.0 }
    }

    /// The time that matches against the baseline may have taken by now. They come early, when
    /// strength changes fastest, and have had their share by the end.
    pub fn match_allowance(&self, settings: &Settings) -> f64 {
        self.seconds * f64::from(settings.progress.time_share) / self.progress(settings).sqrt()
    }

    /// How many games the next round plays.
    pub fn round_games(&self, settings: &Settings) -> u64 {
        let wanted =
            (self.samples / ROUND_SHARE).max(SMALLEST_ROUND).min(settings.run.round_samples);
        let games = match self.last_round {
            RoundSize { games: 0, .. } => FIRST_GAMES,
            RoundSize { games, samples, .. } => (wanted * games).div_ceil(samples.max(games)),
        };
        settings.run.games.map_or(games, |budget| games.min(budget - self.games))
    }

    /// Takes the whole steps that are owed off the account.
    pub fn take_steps(&mut self, settings: &Settings) -> u64 {
        let batch = settings.learner.batch_size as f64;
        let steps = (self.owed_uses / batch).floor();
        self.owed_uses -= steps * batch;
        steps as u64
    }

    pub fn add_round(&mut self, games: u64, samples: u64, time: Duration, settings: &Settings) {
        self.round += 1;
        self.games += games;
        self.add_samples(samples, settings);
        self.last_round = RoundSize { games, samples, seconds: time.as_secs_f64() };
    }

    pub fn add_samples(&mut self, samples: u64, settings: &Settings) {
        self.samples += samples;
        self.owed_uses += samples as f64 * f64::from(settings.learner.uses);
    }

    /// How much of the playing network is kept. Early on, it changes too fast for its past to be
    /// worth much.
    pub fn averaging(&self, settings: &Settings) -> f32 {
        settings.learner.averaging.min(self.round as f32 / (self.round as f32 + 10.0))
    }

    pub fn window_capacity(&self, settings: &Settings) -> u64 {
        let share = self.samples as f64 * f64::from(settings.learner.window_share);
        (share as u64).min(settings.learner.window_samples)
    }
}
