//! The learner: gradient steps on batches from the replay window.
//!
//! A batch is cut into slices of a fixed size, whose gradients are found on any threads and added
//! in their order. The result therefore does not depend on the number of threads.

mod batch;
mod model;
mod optimiser;
mod tower;

use std::ops::AddAssign;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use burn::tensor::Tensor;
use crownhead_net::{Shape, Symmetry, Weights};
use crownhead_rules::Random;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

pub use batch::Batch;
pub use model::{BurnModel, numbers};
use optimiser::Optimiser;

use crate::config::LearnerSettings;
use crate::samples::Sample;
use crate::window::Window;
use crate::{Device, TrainError};

/// Parameters that one thread updates at a stretch. The result is the same with any number.
const PIECE_SIZE: usize = 16_384;

/// Cloning is cheap: the tensors are shared until they change.
#[derive(Clone)]
pub struct Learner {
    settings: LearnerSettings,
    /// A GPU takes a batch whole, from one thread.
    shares_work: bool,
    symmetries: Arc<[Symmetry]>,
    shape: Shape,
    model: BurnModel,
    optimiser: Optimiser,
    steps: u64,
}

/// All that a learner needs to carry on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LearnerState {
    pub weights: Weights,
    /// AdamW's two moments for each layer; none before the first step.
    pub moments: Vec<[Vec<f32>; 2]>,
    pub steps: u64,
}

/// Mean cross-entropies.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Losses {
    pub policy: f64,
    pub value: f64,
}

impl AddAssign for Losses {
    fn add_assign(&mut self, other: Losses) {
        self.policy += other.policy;
        self.value += other.value;
    }
}

impl LearnerState {
    pub fn fresh(weights: Weights) -> LearnerState {
        LearnerState { weights, moments: Vec::new(), steps: 0 }
    }
}

impl Learner {
    pub fn new(
        state: &LearnerState,
        settings: &LearnerSettings,
        symmetries: Vec<Symmetry>,
        device: Device,
    ) -> Result<Learner, TrainError> {
        let (model, shares_work) =
            (BurnModel::new(&state.weights, &device.open()?), device == Device::Cpu);
        let piece_size = if shares_work { PIECE_SIZE } else { usize::MAX };
        Ok(Learner {
            optimiser: Optimiser::new(&model.layers, state, settings, piece_size),
            settings: settings.clone(),
            shares_work,
            symmetries: symmetries.into(),
            shape: state.weights.shape.clone(),
            steps: state.steps,
            model,
        })
    }

    /// One step of the optimiser, on a batch drawn from a window that is not empty. It gives the
    /// losses, and the time that the current pool's threads spent on it, unless `abandon` is set first.
    pub fn step(
        &mut self,
        window: &Window,
        learning_rate: f64,
        random: &mut Random,
        abandon: &AtomicBool,
    ) -> Option<(Losses, Duration)> {
        let LearnerSettings { batch_size, slice_size, warmup_steps, .. } = self.settings;
        let samples = window.draw(batch_size, random);
        let views: Vec<_> =
            samples.iter().map(|_| random.below(self.symmetries.len() + 1)).collect();
        let slice_size = if self.shares_work { slice_size } else { batch_size };
        let slices = samples.par_chunks(slice_size).zip(views.par_chunks(slice_size));
        let find = |(samples, views)| {
            (!abandon.load(Ordering::Relaxed)).then(|| self.gradients(samples, views))
        };
        let found: Vec<_> = slices.map(find).collect::<Option<_>>()?;

        let (mut gradients, mut losses, mut busy) = (Vec::new(), Losses::default(), Duration::ZERO);
        for (its_gradients, its_losses, time) in found {
            gradients.push(its_gradients);
            losses += its_losses;
            busy += time;
        }
        self.steps += 1;
        let warmth = (self.steps as f64 / warmup_steps as f64).min(1.0);
        busy += self.optimiser.step(learning_rate * warmth, &gradients, self.shares_work);
        self.model.layers = self.optimiser.layers();
        Some((losses, busy))
    }

    /// A slice's share of the batch's gradients and losses. Each view is a symmetry's number.
    fn gradients(&self, samples: &[Sample], views: &[usize]) -> (Vec<Tensor<2>>, Losses, Duration) {
        let (start, tracked, mut views) = (Instant::now(), self.model.tracked(), views.iter());
        let view = || self.symmetries.get(*views.next()?);
        let batch = Batch::new(samples, tracked.layout, view, &tracked.device);
        let output = tracked.forward(&batch);
        let cross_entropy = |logs: Tensor<2>, target: Tensor<2>| {
            (logs * target).sum() / -(self.settings.batch_size as f32)
        };
        let (policy, value) =
            (cross_entropy(output.policy, batch.policy), cross_entropy(output.value, batch.value));
        let mut gradients =
            (policy.clone() * self.settings.policy_weight + value.clone()).backward();
        let gradient = |layer: &Tensor<2>| {
            layer.grad_remove(&mut gradients).expect("every layer bears on the loss")
        };
        let [policy, value] = [policy, value].map(|loss| loss.into_scalar::<f32>().into());
        (tracked.layers.iter().map(gradient).collect(), Losses { policy, value }, start.elapsed())
    }

    pub fn batch_size(&self) -> usize {
        self.settings.batch_size
    }

    pub fn steps(&self) -> u64 {
        self.steps
    }

    pub fn weights(&self) -> Weights {
        let layers = self.model.layers.iter().map(numbers).collect();
        Weights::new(self.model.layout, self.shape.clone(), layers)
    }

    pub fn state(&self) -> LearnerState {
        LearnerState {
            weights: self.weights(),
            moments: self.optimiser.moments(),
            steps: self.steps,
        }
    }
}

#[cfg(test)]
mod tests;
