//! The learner's part of a round: its gradient steps, and then the network that plays next.

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use crownhead_net::Weights;
use crownhead_rules::Random;

use crate::error::{RoundAbort, diverged};
use crate::learner::{Learner, Losses};
use crate::replay_buffer::ReplayBuffer;
use crate::{Device, SelfPlayer};

/// The learner, and what it needs for one round.
pub struct LearnerTask<'a> {
    pub learner: Learner,
    pub buffer: &'a ReplayBuffer,
    pub steps: u64,
    pub learning_rate: f64,
    pub random: Random,
    /// The weights that play: an exponential moving average (EMA) of the learner's weights.
    pub averaged: &'a Weights,
    /// The share of `averaged` that is kept when the learner's new weights are mixed in.
    pub ema_decay: f32,
    pub device: Device,
}

/// The learner after its steps, and the network that plays next.
pub struct LearnerOutput {
    pub learner: Learner,
    pub averaged: Weights,
    pub player: SelfPlayer,
    pub totals: StepTotals,
}

/// What the learner did in a round.
#[derive(Default)]
pub struct StepTotals {
    pub samples: u64,
    pub losses: Losses,
    /// The time spent, summed over the threads.
    pub busy: Duration,
}

impl LearnerTask<'_> {
    /// Takes the steps on the free threads of the current pool, and then updates the average:
    ///
    /// ```text
    /// averaged ← ema_decay · averaged + (1 − ema_decay) · weights
    /// ```
    pub fn run(mut self, abort: &AtomicBool) -> Result<LearnerOutput, RoundAbort> {
        let steps = if self.buffer.len() == 0 { 0 } else { self.steps };
        let samples = steps * self.learner.batch_size() as u64;
        let mut totals = StepTotals { samples, ..StepTotals::default() };
        for _ in 0..steps {
            let step = self.learner.step(self.buffer, self.learning_rate, &mut self.random, abort);
            let (losses, busy) = step.ok_or(RoundAbort::Stopped)?;
            if !(losses.policy + losses.value).is_finite() {
                return Err(diverged("the loss is not finite").into());
            }
            totals.losses += losses;
            totals.busy += busy;
        }
        // Weights that are too large for integer inference are shrunk, in the learner as well.
        let mut averaged = self.learner.weights();
        if averaged.clip() {
            self.learner = self.learner.with_weights(averaged.clone(), self.device)?;
        }
        for (new, old) in averaged.layers.iter_mut().zip(&self.averaged.layers) {
            new.iter_mut().zip(old).for_each(|(new, old)| *new += self.ema_decay * (old - *new));
        }
        let player = SelfPlayer::new(&averaged, self.device)?;
        Ok(LearnerOutput { learner: self.learner, averaged, player, totals })
    }
}
