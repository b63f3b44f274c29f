//! burn's AdamW, over pieces of the layers that threads can take one each.

use std::time::{Duration, Instant};

use burn::optim::{AdamW, AdamWConfig, AdamWState, AdaptiveMomentumState, Optimizer};
use burn::tensor::Tensor;
use crownhead_config::LearnerSettings;
use rayon::prelude::*;

use crate::tensors::{matrix, numbers};

/// Added to every gradient. Without it, the moments of an idle weight would sink among the tiniest
/// floats, on which some processors are a hundred times slower.
const FLOOR: f32 = 1e-15;

#[derive(Clone)]
pub struct Optimiser {
    rule: AdamW,
    pieces: Vec<Piece>,
}

/// Some rows of a layer.
#[derive(Clone)]
struct Piece {
    layer: usize,
    first_row: usize,
    weights: Tensor<2>,
    /// From the first step on. They are held here and not under burn's parameter ids, which differ
    /// from one process to the next.
    moments: Option<AdamWState<2>>,
}

impl Optimiser {
    /// For these layers and their moments after so many steps, in pieces of about so many parameters.
    pub fn new(
        layers: &[Tensor<2>],
        moments: &[[Vec<f32>; 2]],
        steps: u64,
        settings: &LearnerSettings,
        piece_size: usize,
    ) -> Optimiser {
        let mut pieces = Vec::new();
        for (layer, tensor) in layers.iter().enumerate() {
            let [rows, columns] = tensor.dims();
            let height = rows.div_ceil((rows * columns).div_ceil(piece_size));
            let whole = numbers(tensor.clone());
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
                pieces.push(Piece { layer, first_row, weights: cut(&whole), moments });
            }
        }
        let rule = AdamWConfig::new()
            .with_beta_1(settings.momentum)
            .with_beta_2(settings.variance_decay)
            .with_epsilon(1e-8)
            .with_weight_decay(settings.weight_decay)
            .build();
        Optimiser { rule, pieces }
    }

    /// Steps by the sum of some sets of gradients, in their order, and gives the threads' time.
    pub fn step(
        &mut self,
        learning_rate: f64,
        gradients: &[Vec<Tensor<2>>],
        share: bool,
    ) -> Duration {
        let step = |piece: &mut Piece| {
            let start = Instant::now();
            let [rows, _] = piece.weights.dims();
            let parts =
                gradients.iter().map(|it| it[piece.layer].clone().narrow(0, piece.first_row, rows));
            let gradient = parts.reduce(|sum, part| sum + part).expect("a batch has a slice");
            (piece.weights, piece.moments) = self.rule.step(
                learning_rate,
                piece.weights.clone(),
                gradient + FLOOR,
                piece.moments.take(),
            );
            start.elapsed()
        };
        if share {
            self.pieces.par_iter_mut().map(step).sum()
        } else {
            self.pieces.iter_mut().map(step).sum()
        }
    }

    pub fn layers(&self) -> Vec<Tensor<2>> {
        let join = |pieces: &[Piece]| match pieces {
            [whole] => whole.weights.clone(),
            _ => Tensor::cat(pieces.iter().map(|piece| piece.weights.clone()).collect(), 0),
        };
        self.by_layer().map(join).collect()
    }

    /// The two moments of each layer; none before the first step.
    pub fn moments(&self) -> Vec<[Vec<f32>; 2]> {
        let join = |pieces: &[Piece]| {
            let mut first = Vec::new();
            let mut second = Vec::new();
            for piece in pieces {
                let moments = &piece.moments.as_ref()?.momentum;
                first.extend(numbers(moments.moment_1.clone()));
                second.extend(numbers(moments.moment_2.clone()));
            }
            Some([first, second])
        };
        self.by_layer().filter_map(join).collect()
    }

    fn by_layer(&self) -> impl Iterator<Item = &[Piece]> {
        self.pieces.chunk_by(|one, other| one.layer == other.layer)
    }
}
