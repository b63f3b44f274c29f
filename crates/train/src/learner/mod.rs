//! The learner: gradient steps on batches from the replay window.
//!
//! A batch is cut into slices of a fixed size, whose gradients are found on any threads and added
//! in their order. The result therefore does not depend on the number of threads.

mod batch;
mod gradients;
mod model;
mod optimiser;
mod state;
mod tables;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use crownhead_config::LearnerSettings;
use crownhead_net::{Shape, Symmetry, Weights};
use crownhead_rules::Random;
use rayon::prelude::*;

pub use gradients::Losses;
pub use model::BurnModel;
use optimiser::Optimiser;
pub use state::LearnerState;

use crate::error::diverged;
use crate::networks::kind_of;
use crate::tensors::numbers;
use crate::window::Window;
use crate::{Device, TrainError};

/// Parameters that one thread updates at a stretch. The result is the same with any number.
const PIECE_SIZE: usize = 16_384;

/// Cloning is cheap: the tensors are shared until they change.
#[derive(Clone)]
pub struct Learner {
    settings: LearnerSettings,
    /// A GPU takes a batch whole, from one thread, and all through burn's own operations.
    is_on_cpu: bool,
    symmetries: Arc<[Symmetry]>,
    shape: Shape,
    model: BurnModel,
    optimiser: Optimiser,
    steps: u64,
}

impl Learner {
    pub fn new(
        state: &LearnerState,
        settings: &LearnerSettings,
        symmetries: Vec<Symmetry>,
        device: Device,
    ) -> Result<Learner, TrainError> {
        let mut model = BurnModel::new(&state.weights, &device.open()?);
        let mut moments = &state.moments[..];
        if let (Some(tables), [[_, evidence], others @ ..]) = (&mut model.tables, moments) {
            tables.restore(evidence);
            moments = others;
        }
        let is_on_cpu = device == Device::Cpu;
        let piece_size = if is_on_cpu { PIECE_SIZE } else { usize::MAX };
        Ok(Learner {
            optimiser: Optimiser::new(&model.layers, moments, state.steps, settings, piece_size),
            settings: settings.clone(),
            is_on_cpu,
            symmetries: symmetries.into(),
            shape: state.weights.shape.clone(),
            steps: state.steps,
            model,
        })
    }

    /// The same learner, going on from other weights.
    pub fn with_weights(&self, weights: Weights, device: Device) -> Result<Learner, TrainError> {
        let state = LearnerState { weights, ..self.state() };
        // No later step could mend these, so they must never be saved.
        if !state.moments.iter().flatten().flatten().all(|moment| moment.is_finite()) {
            return Err(diverged("its gradients are not finite"));
        }
        Learner::new(&state, &self.settings, self.symmetries.to_vec(), device)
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
        let LearnerSettings { batch_size, slice_size, warmup_steps, weight_decay, .. } =
            self.settings;
        let start = Instant::now();
        let draws = window.draw(batch_size, &self.symmetries, random);
        let (trunk, [.., policy]) = self.model.parts();
        let kind = self.is_on_cpu.then(|| kind_of(&self.shape));
        let operation = kind.and_then(|kind| kind.operation(trunk, policy));
        let mut busy = start.elapsed();

        let find = |draws| {
            let start = (!abandon.load(Ordering::Relaxed)).then(Instant::now)?;
            let samples = window.fetch(draws);
            let samples: Vec<_> = samples.iter().collect();
            let found =
                gradients::find(&self.model, operation.as_deref(), &self.settings, &samples);
            Some((found, start.elapsed()))
        };
        let slices = draws.par_chunks(if self.is_on_cpu { slice_size } else { batch_size });
        let mut losses = Losses::default();
        let mut by_layers = Vec::new();
        let mut by_tables = Vec::new();
        for (found, time) in slices.map(find).collect::<Option<Vec<_>>>()? {
            losses += found.losses;
            by_layers.push(found.layers);
            by_tables.extend(found.tables);
            busy += time;
        }

        self.steps += 1;
        let rate = learning_rate * (self.steps as f64 / warmup_steps as f64).min(1.0);
        let Learner { model, optimiser, .. } = self;
        let (for_layers, for_tables) = rayon::join(
            || {
                let busy = optimiser.step(rate, &by_layers, self.is_on_cpu);
                model.layers = optimiser.layers();
                busy
            },
            || Some(model.tables.as_mut()?.step(self.steps, rate as f32, weight_decay, &by_tables)),
        );
        Some((losses, busy + for_layers + for_tables.unwrap_or_default()))
    }

    pub fn batch_size(&self) -> usize {
        self.settings.batch_size
    }

    pub fn steps(&self) -> u64 {
        self.steps
    }

    pub fn weights(&self) -> Weights {
        let tables = self.model.tables.iter().map(|tables| tables.weights());
        let layers = tables.chain(self.model.layers.iter().cloned().map(numbers)).collect();
        Weights::new(self.model.layout, self.shape.clone(), layers)
    }

    pub fn state(&self) -> LearnerState {
        let tables = self.model.tables.iter().map(|tables| [Vec::new(), tables.evidence()]);
        let moments = tables.chain(self.optimiser.moments()).collect();
        LearnerState { weights: self.weights(), moments, steps: self.steps }
    }
}

#[cfg(test)]
mod tests;
