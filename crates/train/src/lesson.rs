//! The learner's share of a round.

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use crownhead_rules::Random;

use crate::learner::{Learner, Losses};
use crate::round::{Halt, diverged};
use crate::window::Window;

pub struct Lesson<'a> {
    pub learner: &'a mut Learner,
    pub window: &'a Window,
    pub steps: u64,
    pub learning_rate: f64,
    pub random: Random,
}

/// What the learner did in a round.
#[derive(Default)]
pub struct Learnt {
    pub steps: u64,
    pub samples: u64,
    /// Summed over the steps.
    pub losses: Losses,
    /// Summed over the threads.
    pub busy: Duration,
}

impl Lesson<'_> {
    /// Takes the steps, with the help of whichever threads of the current pool are free.
    pub fn give(mut self, abandon: &AtomicBool) -> Result<Learnt, Halt> {
        let steps = if self.window.len() == 0 { 0 } else { self.steps };
        let samples = steps * self.learner.batch_size() as u64;
        let mut learnt = Learnt { steps, samples, ..Learnt::default() };
        for _ in 0..steps {
            let step =
                self.learner.step(self.window, self.learning_rate, &mut self.random, abandon);
            let (losses, busy) = step.ok_or(Halt::Stopped)?;
            if !(losses.policy + losses.value).is_finite() {
                return Err(diverged("the loss is not finite").into());
            }
            learnt.losses += losses;
            learnt.busy += busy;
        }
        Ok(learnt)
    }
}
