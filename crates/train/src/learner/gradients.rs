//! The losses and gradients of a slice of a batch.

use std::ops::AddAssign;

use burn::tensor::{Gradients, Tensor};
use crownhead_config::LearnerSettings;

use super::batch::{Batch, values};
use super::model::{BurnModel, track};
use super::tables::TableGradients;
use crate::networks::Operation;
use crate::samples::Sample;
use crate::tensors::{matrix, numbers};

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

/// A slice's share of its batch's.
pub struct Found {
    pub losses: Losses,
    pub layers: Vec<Tensor<2>>,
    pub tables: Option<TableGradients>,
}

/// With an operation, burn has only the value head to work through.
pub fn find(
    model: &BurnModel,
    operation: Option<&dyn Operation>,
    settings: &LearnerSettings,
    samples: &[Sample],
) -> Found {
    let tables = model.tables.as_ref().map(|tables| (tables, tables.rows(samples)));
    let sums = tables.as_ref().map(|(tables, rows)| tables.sums(rows));
    let patterns = sums.map(|sums| track(matrix(sums, samples.len(), &model.device)));
    let slice = Slice { model, tracked: model.tracked(), settings, samples, patterns };
    let (losses, layers, mut gradients) = match operation {
        Some(operation) => slice.through(operation),
        None => slice.on_burn(),
    };
    let tables = tables.zip(slice.patterns).map(|((tables, rows), patterns)| {
        tables.gradients(rows, numbers(take(&patterns, &mut gradients)), settings.batch_size)
    });
    Found { losses, layers, tables }
}

struct Slice<'a> {
    model: &'a BurnModel,
    tracked: BurnModel,
    settings: &'a LearnerSettings,
    samples: &'a [Sample<'a>],
    patterns: Option<Tensor<2>>,
}

impl Slice<'_> {
    /// The losses, each layer's gradient, and burn's other gradients.
    fn on_burn(&self) -> (Losses, Vec<Tensor<2>>, Gradients) {
        let tracked = &self.tracked;
        let batch =
            Batch::new(self.samples, self.patterns.clone(), tracked.layout, &tracked.device);
        let output = tracked.forward(&batch);
        let policy = self.cross_entropy(output.policy, batch.policy);
        let value = self.cross_entropy(output.value, batch.value);
        let loss = policy.clone() * self.settings.policy_weight + value.clone();
        let mut gradients = loss.backward();
        let layers = tracked.layers.iter().map(|layer| take(layer, &mut gradients)).collect();
        (Losses { policy: scalar(policy), value: scalar(value) }, layers, gradients)
    }

    /// The same, with the trunk and the policy left to their own operation.
    fn through(&self, operation: &dyn Operation) -> (Losses, Vec<Tensor<2>>, Gradients) {
        let Slice { model, tracked, settings, samples, patterns } = self;
        let share = 1.0 / settings.batch_size as f32;
        let mut found = None;
        let pass = operation.run(samples, share * settings.policy_weight, &mut |features| {
            let features = track(matrix(features.to_vec(), samples.len(), &model.device));
            let output = tracked.value(features.clone(), patterns.clone());
            let loss = self.cross_entropy(output, values(samples, &tracked.device));
            let (_, gradients) = found.insert((scalar(loss.clone()), loss.backward()));
            numbers(take(&features, gradients))
        });
        let (value, mut gradients) = found.expect("an operation runs the value head");

        let (trunk, [value_head @ .., policy]) = tracked.parts();
        let like =
            |(numbers, layer): (_, &Tensor<2>)| matrix(numbers, layer.dims()[0], &model.device);
        let mut layers: Vec<_> = pass.trunk.into_iter().zip(trunk).map(like).collect();
        layers.extend(value_head.iter().map(|layer| take(layer, &mut gradients)));
        layers.push(like((pass.policy, policy)));
        (Losses { policy: (share * pass.policy_loss).into(), value }, layers, gradients)
    }

    fn cross_entropy(&self, logs: Tensor<2>, target: Tensor<2>) -> Tensor<1> {
        (logs * target).sum() / -(self.settings.batch_size as f32)
    }
}

fn take(tracked: &Tensor<2>, gradients: &mut Gradients) -> Tensor<2> {
    tracked.grad_remove(gradients).expect("it bears on the loss")
}

fn scalar(loss: Tensor<1>) -> f64 {
    loss.into_scalar::<f32>().into()
}
