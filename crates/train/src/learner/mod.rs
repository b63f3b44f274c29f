//! The learner: gradient steps on batches from the replay window. Only this module knows burn.

mod batch;
mod model;

use std::sync::Arc;

use burn::optim::{AdamW, AdamWConfig, AdamWState, AdaptiveMomentumState, Optimizer};
use burn::tensor::{Device, Tensor};
use crownhead_net::{Symmetry, Weights};
use crownhead_rules::Random;
use serde::{Deserialize, Serialize};

pub use batch::Batch;
pub use model::BurnModel;
use model::{matrix, numbers};

use crate::config::LearnerSettings;
use crate::window::Window;

/// Cloning is cheap: the tensors are shared until they change.
#[derive(Clone)]
pub struct Learner {
    device: Device,
    settings: LearnerSettings,
    symmetries: Arc<[Symmetry]>,
    /// The sizes of the weights; its numbers are stale.
    template: Arc<Weights>,
    model: BurnModel,
    optimiser: AdamW,
    /// By layer, from the first step on. They are held here and not under burn's parameter ids,
    /// which differ from one process to the next.
    moments: Vec<Option<AdamWState<2>>>,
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

impl LearnerState {
    pub fn fresh(weights: Weights) -> LearnerState {
        LearnerState { weights, moments: Vec::new(), steps: 0 }
    }
}

pub fn cpu() -> Device {
    Device::flex()
}

impl Learner {
    pub fn new(
        state: &LearnerState,
        settings: &LearnerSettings,
        symmetries: Vec<Symmetry>,
    ) -> Learner {
        let device = cpu();
        let model = BurnModel::new(&state.weights, &device);
        let restore = |(layer, tensor): (usize, &Tensor<2>)| {
            let [first, second] =
                state.moments.get(layer)?.each_ref().map(|it| matrix(it, tensor.dims(), &device));
            Some(AdamWState::new(AdaptiveMomentumState::new(state.steps as usize, first, second)))
        };
        Learner {
            moments: model.layers.iter().enumerate().map(restore).collect(),
            optimiser: AdamWConfig::new()
                .with_beta_1(settings.momentum)
                .with_beta_2(settings.variance_decay)
                .with_epsilon(1e-8)
                .with_weight_decay(settings.weight_decay)
                .build(),
            settings: settings.clone(),
            symmetries: symmetries.into(),
            template: Arc::new(state.weights.clone()),
            steps: state.steps,
            model,
            device,
        }
    }

    /// One step of the optimiser, on a batch drawn from a window that is not empty.
    pub fn step(&mut self, window: &Window, learning_rate: f64, random: &mut Random) -> Losses {
        let samples = window.draw(self.settings.batch_size, random);
        let batch = Batch::new(
            &samples,
            self.template.layout,
            &self.symmetries,
            random,
            &self.device.clone().autodiff(),
        );
        let track = |layer: &Tensor<2>| layer.clone().autodiff().require_grad();
        let tracked = BurnModel { layers: self.model.layers.iter().map(track).collect() };
        let output = tracked.forward(&batch);
        let cross_entropy =
            |logs: Tensor<2>, target: Tensor<2>| (logs * target).sum() / -(samples.len() as f32);
        let (policy, value) =
            (cross_entropy(output.policy, batch.policy), cross_entropy(output.value, batch.value));
        let mut gradients =
            (policy.clone() * self.settings.policy_weight + value.clone()).backward();

        self.steps += 1;
        let warmth = (self.steps as f64 / self.settings.warmup_steps as f64).min(1.0);
        let layers = self.model.layers.iter_mut().zip(&mut self.moments);
        for ((layer, moments), tracked) in layers.zip(tracked.layers) {
            let gradient =
                tracked.grad_remove(&mut gradients).expect("every layer bears on the loss");
            (*layer, *moments) = self.optimiser.step(
                learning_rate * warmth,
                layer.clone(),
                gradient,
                moments.take(),
            );
        }
        Losses {
            policy: policy.into_scalar::<f32>().into(),
            value: value.into_scalar::<f32>().into(),
        }
    }

    pub fn batch_size(&self) -> usize {
        self.settings.batch_size
    }

    pub fn steps(&self) -> u64 {
        self.steps
    }

    pub fn weights(&self) -> Weights {
        let mut weights = Weights::clone(&self.template);
        weights.layers = self.model.layers.iter().map(numbers).collect();
        weights
    }

    pub fn state(&self) -> LearnerState {
        let pair = |it: &AdamWState<2>| [&it.momentum.moment_1, &it.momentum.moment_2].map(numbers);
        LearnerState {
            weights: self.weights(),
            moments: self.moments.iter().flatten().map(pair).collect(),
            steps: self.steps,
        }
    }
}

#[cfg(test)]
mod tests;
