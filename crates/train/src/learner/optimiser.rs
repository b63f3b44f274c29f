//! The optimiser: AdamW (Loshchilov and Hutter, "Decoupled Weight Decay Regularization", 2019).
//!
//! Step `t` updates each weight `w` by its gradient `g`:
//!
//! ```text
//! m ← β₁ · m + (1 − β₁) · g        m̂ = m / (1 − β₁ᵗ)
//! v ← β₂ · v + (1 − β₂) · g²       v̂ = v / (1 − β₂ᵗ)
//! w ← (1 − rate · weight_decay) · w − rate · m̂ / (√v̂ + ε)
//! ```
//!
//! `β₁` is `learner.momentum` and `β₂` is `learner.variance_decay`. burn does the arithmetic. This
//! file cuts the layers into chunks, so that threads can update them in parallel.

use std::time::{Duration, Instant};

use burn::optim::{AdamW, AdamWConfig, AdamWState, AdaptiveMomentumState, Optimizer};
use burn::tensor::Tensor;
use crownhead_config::LearnerSettings;
use rayon::prelude::*;

use crate::tensors::{matrix, to_floats};

/// This is added to every gradient. Without it, the moments of an unused weight would decay into
/// subnormal floats, on which some processors are a hundred times slower.
const GRADIENT_OFFSET: f32 = 1e-15;

/// AdamW, with the weights that it updates and their moments.
#[derive(Clone)]
pub struct Optimiser {
    adamw: AdamW,
    chunks: Vec<Chunk>,
}

/// Consecutive rows of a layer.
#[derive(Clone)]
struct Chunk {
    layer: usize,
    first_row: usize,
    weights: Tensor<2>,
    /// `m` and `v`, from the first step on. They are not kept under burn's parameter ids, which
    /// differ from one process to the next.
    moments: Option<AdamWState<2>>,
}

impl Optimiser {
    /// An optimiser that has taken `steps` steps, with chunks of about `chunk_size` parameters.
    pub fn new(
        layers: &[Tensor<2>],
        moments: &[[Vec<f32>; 2]],
        steps: u64,
        settings: &LearnerSettings,
        chunk_size: usize,
    ) -> Optimiser {
        let mut chunks = Vec::new();
        for (layer, tensor) in layers.iter().enumerate() {
            let [rows, columns] = tensor.dims();
            let height = rows.div_ceil((rows * columns).div_ceil(chunk_size));
            let whole = to_floats(tensor.clone());
            for first_row in (0..rows).step_by(height) {
                let height = height.min(rows - first_row);
                let cut = |whole: &[f32]| {
                    let part = &whole[first_row * columns..][..height * columns];
                    matrix(part.to_vec(), height, &tensor.device())
                };
                let moments = moments.get(layer).map(|[first, second]| {
                    let steps = steps as usize;
                    AdamWState::new(AdaptiveMomentumState::new(steps, cut(first), cut(second)))
                });
                chunks.push(Chunk { layer, first_row, weights: cut(&whole), moments });
            }
        }
        let adamw = AdamWConfig::new()
            .with_beta_1(settings.momentum)
            .with_beta_2(settings.variance_decay)
            .with_epsilon(1e-8)
            .with_weight_decay(settings.weight_decay)
            .build();
        Optimiser { adamw, chunks }
    }

    /// Updates the weights. `gradients` has each slice's gradient of each layer, and the slices are
    /// summed in order. Returns the time spent, summed over the threads.
    pub fn step(
        &mut self,
        learning_rate: f64,
        gradients: &[Vec<Tensor<2>>],
        in_parallel: bool,
    ) -> Duration {
        let step = |chunk: &mut Chunk| {
            let start = Instant::now();
            let [rows, _] = chunk.weights.dims();
            let parts =
                gradients.iter().map(|it| it[chunk.layer].clone().narrow(0, chunk.first_row, rows));
            let gradient = parts.reduce(|sum, part| sum + part).expect("a batch has a slice");
            (chunk.weights, chunk.moments) = self.adamw.step(
                learning_rate,
                chunk.weights.clone(),
                gradient + GRADIENT_OFFSET,
                chunk.moments.take(),
            );
            start.elapsed()
        };
        if in_parallel {
            self.chunks.par_iter_mut().map(step).sum()
        } else {
            self.chunks.iter_mut().map(step).sum()
        }
    }

    /// The current weights, as a matrix for each layer.
    pub fn layers(&self) -> Vec<Tensor<2>> {
        let join = |chunks: &[Chunk]| match chunks {
            [whole] => whole.weights.clone(),
            _ => Tensor::cat(chunks.iter().map(|chunk| chunk.weights.clone()).collect(), 0),
        };
        self.by_layer().map(join).collect()
    }

    /// The two moments of each layer. The list is empty before the first step.
    pub fn moments(&self) -> Vec<[Vec<f32>; 2]> {
        let join = |chunks: &[Chunk]| {
            let mut first = Vec::new();
            let mut second = Vec::new();
            for chunk in chunks {
                let moments = &chunk.moments.as_ref()?.momentum;
                first.extend(to_floats(moments.moment_1.clone()));
                second.extend(to_floats(moments.moment_2.clone()));
            }
            Some([first, second])
        };
        self.by_layer().filter_map(join).collect()
    }

    fn by_layer(&self) -> impl Iterator<Item = &[Chunk]> {
        self.chunks.chunk_by(|one, other| one.layer == other.layer)
    }
}
