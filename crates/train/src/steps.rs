//! The learner's share of a round.

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use crownhead_net::Weights;
use crownhead_rules::Random;

use crate::error::{Halt, diverged};
use crate::learner::{Learner, Losses};
use crate::window::Window;
use crate::{Device, SelfPlayer};

pub struct Steps<'a> {
    pub learner: Learner,
    pub window: &'a Window,
    pub count: u64,
    pub learning_rate: f64,
    pub random: Random,
    /// The weights that play, and how much of them is kept beside the learner's newest.
    pub averaged: &'a Weights,
    pub kept: f32,
    pub device: Device,
}

/// The learner after its steps, and the network that plays next.
pub struct Learnt {
    pub learner: Learner,
    pub averaged: Weights,
    pub player: SelfPlayer,
    pub totals: StepTotals,
}

/// What the learner did in a round.
#[derive(Default)]
pub struct StepTotals {
    pub steps: u64,
    pub samples: u64,
    /// Summed over the steps.
    pub losses: Losses,
    /// Summed over the threads.
    pub busy: Duration,
}

impl Steps<'_> {
    /// Takes the steps, with the help of whichever threads of the current pool are free.
    pub fn take(mut self, abandon: &AtomicBool) -> Result<Learnt, Halt> {
        let steps = if self.window.len() == 0 { 0 } else { self.count };
        let samples = steps * self.learner.batch_size() as u64;
        let mut totals = StepTotals { steps, samples, ..StepTotals::default() };
        for _ in 0..steps {
            let step =
                self.learner.step(self.window, self.learning_rate, &mut self.random, abandon);
            let (losses, busy) = step.ok_or(Halt::Stopped)?;
            if !(losses.policy + losses.value).is_finite() {
                return Err(diverged("the loss is not finite").into());
            }
            totals.losses += losses;
            totals.busy += busy;
        }
        let mut averaged = self.learner.weights();
        if averaged.confine() {
            self.learner = self.learner.with_weights(averaged.clone(), self.device)?;
        }
        for (new, old) in averaged.layers.iter_mut().zip(&self.averaged.layers) {
            new.iter_mut().zip(old).for_each(|(new, old)| *new += self.kept * (old - *new));
        }
        let player = SelfPlayer::new(&averaged, self.device)?;
        Ok(Learnt { learner: self.learner, averaged, player, totals })
    }
}
