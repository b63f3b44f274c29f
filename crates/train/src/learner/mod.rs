//! The learner: gradient steps on batches from the replay buffer.
//!
//! A batch is cut into slices of a fixed size. Any thread may compute a slice's gradients, and they
//! are summed in the order of the slices. The result therefore does not depend on the number of
//! threads.

mod batch;
mod gradients;
mod model;
mod optimiser;
mod pattern_tables;
mod state;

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
use crate::replay_buffer::ReplayBuffer;
use crate::tensors::to_floats;
use crate::{Device, TrainError};

/// How many parameters one thread updates at a time. It does not affect the result.
const CHUNK_SIZE: usize = 16_384;

/// A network in training, with its optimiser. Cloning is cheap: tensors are shared until they
/// change.
#[derive(Clone)]
pub struct Learner {
    settings: LearnerSettings,
    /// On a CPU, threads share a batch, and a kind's fused pass is used if it has one. A GPU takes
    /// the whole batch from one thread, and uses only burn's operations.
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
        if let (Some(tables), [[_, accumulators], others @ ..]) = (&mut model.tables, moments) {
            tables.restore(accumulators);
            moments = others;
        }
        let is_on_cpu = device == Device::Cpu;
        let chunk_size = if is_on_cpu { CHUNK_SIZE } else { usize::MAX };
        Ok(Learner {
            optimiser: Optimiser::new(&model.layers, moments, state.steps, settings, chunk_size),
            settings: settings.clone(),
            is_on_cpu,
            symmetries: symmetries.into(),
            shape: state.weights.shape.clone(),
            steps: state.steps,
            model,
        })
    }

    /// A copy of this learner with other weights and the same optimiser state.
    pub fn with_weights(&self, weights: Weights, device: Device) -> Result<Learner, TrainError> {
        let state = LearnerState { weights, ..self.state() };
        // No later step could repair a moment that is not finite, so it must never be saved.
        if !state.moments.iter().flatten().flatten().all(|moment| moment.is_finite()) {
            return Err(diverged("its gradients are not finite"));
        }
        Learner::new(&state, &self.settings, self.symmetries.to_vec(), device)
    }

    /// Takes one gradient step on a batch from `buffer`, which must not be empty. Returns the
    /// losses and the time spent, summed over the current pool's threads, or `None` if `abort` is
    /// set first.
    pub fn step(
        &mut self,
        buffer: &ReplayBuffer,
        learning_rate: f64,
        random: &mut Random,
        abort: &AtomicBool,
    ) -> Option<(Losses, Duration)> {
        let LearnerSettings { batch_size, slice_size, warmup_steps, weight_decay, .. } =
            self.settings;
        let start = Instant::now();
        let refs = buffer.sample(batch_size, &self.symmetries, random);
        let (trunk, heads) = self.model.parts();
        let kind = self.is_on_cpu.then(|| kind_of(&self.shape));
        let fused_pass = kind.and_then(|kind| kind.fused_pass(trunk, heads));
        let mut busy = start.elapsed();

        let compute = |refs| {
            if abort.load(Ordering::Relaxed) {
                return None;
            }
            let start = Instant::now();
            let samples = buffer.fetch(refs);
            let samples: Vec<_> = samples.iter().collect();
            let gradients =
                gradients::compute(&self.model, fused_pass.as_deref(), &self.settings, &samples);
            Some((gradients, start.elapsed()))
        };
        let slices = refs.par_chunks(if self.is_on_cpu { slice_size } else { batch_size });
        let mut losses = Losses::default();
        let mut layer_gradients = Vec::new();
        let mut table_gradients = Vec::new();
        for (gradients, time) in slices.map(compute).collect::<Option<Vec<_>>>()? {
            losses += gradients.losses;
            layer_gradients.push(gradients.layers);
            table_gradients.extend(gradients.tables);
            busy += time;
        }

        self.steps += 1;
        // Linear warm-up: rate = learning_rate · min(1, step / warmup_steps).
        let rate = learning_rate * (self.steps as f64 / warmup_steps as f64).min(1.0);
        let Learner { model, optimiser, .. } = self;
        let (layer_time, table_time) = rayon::join(
            || {
                let busy = optimiser.step(rate, &layer_gradients, self.is_on_cpu);
                model.layers = optimiser.layers();
                busy
            },
            || {
                let tables = model.tables.as_mut()?;
                Some(tables.step(self.steps, rate as f32, weight_decay, &table_gradients))
            },
        );
        Some((losses, busy + layer_time + table_time.unwrap_or_default()))
    }

    /// At least `wanted` threads, and as many more as it takes for none to wait while the others
    /// compute a batch's last slices.
    pub fn even_threads(&self, wanted: usize) -> usize {
        let slices = self.settings.batch_size.div_ceil(self.settings.slice_size);
        if self.is_on_cpu && wanted < slices { slices.div_ceil(slices / wanted) } else { wanted }
    }

    pub fn batch_size(&self) -> usize {
        self.settings.batch_size
    }

    pub fn steps(&self) -> u64 {
        self.steps
    }

    pub fn weights(&self) -> Weights {
        let tables = self.model.tables.iter().map(|tables| tables.weights());
        let layers = tables.chain(self.model.layers.iter().cloned().map(to_floats)).collect();
        Weights { layout: self.model.layout, shape: self.shape.clone(), layers }
    }

    pub fn state(&self) -> LearnerState {
        let tables = self.model.tables.iter().map(|tables| [Vec::new(), tables.accumulators()]);
        let moments = tables.chain(self.optimiser.moments()).collect();
        LearnerState { weights: self.weights(), moments, steps: self.steps }
    }
}

#[cfg(test)]
mod tests;
