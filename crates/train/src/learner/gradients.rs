//! The loss, and its gradients for one slice of a batch.
//!
//! The loss is the sum of two cross-entropies, averaged over the batch:
//!
//! ```text
//! policy loss = −Σ π(move) · ln p(move)        over the legal moves
//! value loss  = −Σ z(result) · ln v(result)    over win, draw and loss
//! loss        = policy_weight · policy loss + value loss
//! ```
//!
//! `p` and `v` are the network's outputs. At a search's root, the target `π` is the search's policy,
//! and the target `z` is a λ-return between the search's value and the game's result. An inner node
//! has no policy loss, and its `z` comes from `InnerNode::value_target`. There is no L2 term, since
//! the optimiser applies the weight decay.

use std::ops::AddAssign;

use burn::tensor::{Gradients, Tensor};
use crownhead_config::LearnerSettings;

use super::batch::{Batch, value_targets};
use super::model::{BurnModel, track};
use super::pattern_tables::TableGradients;
use crate::networks::FusedPass;
use crate::samples::Sample;
use crate::tensors::{matrix, to_floats};

/// The cross-entropies of the policy and the value, summed over some roots. Inner nodes are left
/// out, so that the means can be compared with those on fresh games.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Losses {
    pub policy: f64,
    pub value: f64,
    pub roots: u64,
}

impl AddAssign for Losses {
    fn add_assign(&mut self, other: Losses) {
        self.policy += other.policy;
        self.value += other.value;
        self.roots += other.roots;
    }
}

/// A slice's share of the losses and gradients. A batch's are the sums over its slices.
pub struct SliceGradients {
    pub losses: Losses,
    pub layers: Vec<Tensor<2>>,
    pub tables: Option<TableGradients>,
}

/// Runs the forward and backward passes. With a fused pass, burn differentiates only what
/// follows the value head's first matrix.
pub fn compute(
    model: &BurnModel,
    fused_pass: Option<&dyn FusedPass>,
    settings: &LearnerSettings,
    samples: &[Sample],
) -> SliceGradients {
    let tables = model.tables.as_ref().map(|tables| (tables, tables.rows(samples)));
    let sums = tables.as_ref().map(|(tables, rows)| tables.sums(rows));
    let patterns = sums.map(|sums| track(matrix(sums, samples.len(), &model.device)));
    let slice = Slice { model, tracked: model.tracked(), settings, samples, patterns };
    let (losses, layers, mut gradients) = match fused_pass {
        Some(fused_pass) => slice.by_fused_pass(fused_pass),
        None => slice.by_autodiff(),
    };
    let tables = tables.zip(slice.patterns).map(|((tables, rows), patterns)| {
        let gradient = to_floats(take_gradient(&patterns, &mut gradients));
        tables.gradients(rows, gradient, settings.batch_size)
    });
    SliceGradients { losses, layers, tables }
}

/// A slice of a batch, ready for its forward pass.
struct Slice<'a> {
    model: &'a BurnModel,
    /// A copy of `model` whose gradients burn tracks.
    tracked: BurnModel,
    settings: &'a LearnerSettings,
    samples: &'a [Sample<'a>],
    patterns: Option<Tensor<2>>,
}

impl Slice<'_> {
    /// Differentiates the whole network with burn. Returns the losses, each layer's gradient, and
    /// burn's remaining gradients, which include that of `patterns`.
    fn by_autodiff(&self) -> (Losses, Vec<Tensor<2>>, Gradients) {
        let tracked = &self.tracked;
        let batch =
            Batch::new(self.samples, self.patterns.clone(), tracked.layout, &tracked.device);
        let output = tracked.forward(&batch);
        let policy = cross_entropies(output.policy, batch.policy);
        let value = cross_entropies(output.value, batch.value);
        let loss = policy.clone() * self.settings.policy_weight + value.clone();
        let mut gradients = self.backward(loss);
        let layers =
            tracked.layers.iter().map(|layer| take_gradient(layer, &mut gradients)).collect();
        (self.losses(to_floats(policy).iter().sum(), value), layers, gradients)
    }

    /// Differentiates the sparse part of the network by hand, and the rest with burn. Returns the
    /// losses, each layer's gradient, and burn's remaining gradients.
    fn by_fused_pass(&self, fused_pass: &dyn FusedPass) -> (Losses, Vec<Tensor<2>>, Gradients) {
        let Slice { model, tracked, settings, samples, patterns } = self;
        let share = 1.0 / settings.batch_size as f32;
        let mut value_pass = None;
        let pass = fused_pass.run(samples, share * settings.policy_weight, &mut |products| {
            let products = track(matrix(products, samples.len(), &model.device));
            let output = tracked.value(products.clone(), patterns.clone());
            let loss = cross_entropies(output, value_targets(samples, &tracked.device));
            let (_, gradients) = value_pass.insert((loss.clone(), self.backward(loss)));
            to_floats(take_gradient(&products, gradients))
        });
        let (value, mut gradients) = value_pass.expect("a fused pass runs the value head");

        let (trunk, [head, value_head @ .., policy]) = tracked.parts();
        let shaped_like =
            |(numbers, layer): (_, &Tensor<2>)| matrix(numbers, layer.dims()[0], &model.device);
        let mut layers: Vec<_> = pass.trunk.into_iter().zip(trunk).map(shaped_like).collect();
        layers.push(shaped_like((pass.head, head)));
        layers.extend(value_head.iter().map(|layer| take_gradient(layer, &mut gradients)));
        layers.push(shaped_like((pass.policy, policy)));
        (self.losses(pass.policy_loss, value), layers, gradients)
    }

    /// The gradients of the samples' summed losses, divided by the whole batch's size so that the
    /// slices add up to the mean.
    fn backward(&self, losses: Tensor<2>) -> Gradients {
        (losses.sum() / self.settings.batch_size as f32).backward()
    }

    /// The losses to report, given the summed policy loss and each sample's value loss.
    fn losses(&self, policy: f32, values: Tensor<2>) -> Losses {
        let mut losses = Losses { policy: policy.into(), ..Losses::default() };
        for (_, value) in self.samples.iter().zip(to_floats(values)).filter(|it| it.0.is_root()) {
            losses += Losses { policy: 0.0, value: value.into(), roots: 1 };
        }
        losses
    }
}

/// `[samples, 1]`: each sample's `−Σ target · log_probabilities`.
fn cross_entropies(log_probabilities: Tensor<2>, target: Tensor<2>) -> Tensor<2> {
    -(log_probabilities * target).sum_dim(1)
}

fn take_gradient(tracked: &Tensor<2>, gradients: &mut Gradients) -> Tensor<2> {
    tracked.grad_remove(gradients).expect("it bears on the loss")
}
