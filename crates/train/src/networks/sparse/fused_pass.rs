//! The forward and backward passes of the sparse network's hidden layer and of the two matrices that
//! read it, by hand.
//!
//! They touch only the weights of a sample's active inputs, active units and legal moves, where burn
//! would multiply whole matrices. A name such as `d_units` is the gradient of the loss with respect to
//! `units`.

use crownhead_net::Widths;
use crownhead_net::math::{ln, softmax};

use super::lists::Lists;
use crate::networks::kind::{FusedGradients, FusedPass};
use crate::samples::Sample;
use crate::vectors::{BLOCK, TILE, add_scaled, dot, sum_rows, tile_of, transposed, vectorised};

pub struct SparsePass {
    widths: Widths,
    /// For each tile of hidden units, its weights for each input, and then its biases.
    hidden: Vec<Vec<[f32; TILE]>>,
    /// The value head's weights for each hidden unit in turn.
    head: Vec<f32>,
    /// The weights of each policy row in turn.
    policy: Vec<f32>,
}

/// The policy's loss and its gradients.
struct PolicyGradients {
    loss: f32,
    d_weights: Vec<f32>,
    /// `[samples, widths.policy]`: the policy reads only the first of the hidden units.
    d_units: Vec<f32>,
}

impl SparsePass {
    pub fn new(widths: Widths, hidden: &[f32], head: Vec<f32>, policy: &[f32]) -> SparsePass {
        let tiles = (0..widths.hidden / TILE).map(|tile| tile_of(hidden, widths.hidden, tile));
        let policy = transposed(policy, policy.len() / widths.policy);
        SparsePass { widths, hidden: tiles.collect(), head, policy }
    }

    /// `[samples, hidden]`: `clamp(bias + Σ the rows of the active inputs, 0, 1)`.
    fn activate(&self, samples: &[Sample]) -> Vec<f32> {
        let width = self.widths.hidden;
        let mut units = vec![0.0; samples.len() * width];
        vectorised!({
            for (tile, weights) in self.hidden.iter().enumerate() {
                let bias = &weights[weights.len() - 1];
                for (sample, units) in samples.iter().zip(units.chunks_exact_mut(width)) {
                    let units = &mut units.as_chunks_mut().0[tile];
                    *units = sum_rows(weights, sample.inputs);
                    for (unit, bias) in units.iter_mut().zip(bias) {
                        *unit = (*unit + bias).clamp(0.0, 1.0);
                    }
                }
            }
        });
        units
    }

    /// `[samples, head]`: the products of the units and the value head's first matrix.
    fn head(&self, units: &[f32], active: &Lists) -> Vec<f32> {
        let Widths { hidden, head, .. } = self.widths;
        let weights = self.head.as_chunks::<BLOCK>().0;
        let mut products = vec![0.0; units.len() / hidden * head];
        let rows = units.chunks_exact(hidden).zip(products.chunks_exact_mut(head));
        vectorised!({
            for (sample, (units, products)) in rows.enumerate() {
                for (block, stored) in products.as_chunks_mut().0.iter_mut().enumerate() {
                    let mut sums = [0.0; BLOCK];
                    for &unit in active.get(sample) {
                        let unit = usize::from(unit);
                        add_scaled(&mut sums, units[unit], &weights[unit * (head / BLOCK) + block]);
                    }
                    *stored = sums;
                }
            }
        });
        products
    }

    /// Returns the gradient of the value head's first matrix, and overwrites `units` with the
    /// gradient of their sums. No gradient passes through a unit that was clipped.
    fn through_heads(
        &self,
        units: &mut [f32],
        active: &Lists,
        d_products: &[f32],
        d_policy_units: &[f32],
    ) -> Vec<f32> {
        let Widths { hidden, head, policy } = self.widths;
        let mut d_head = vec![0.0; self.head.len()];
        let from_heads = d_products.chunks_exact(head).zip(d_policy_units.chunks_exact(policy));
        let rows = units.chunks_exact_mut(hidden).zip(from_heads);
        vectorised!({
            for (sample, (units, (d_products, d_policy))) in rows.enumerate() {
                for &unit in active.get(sample) {
                    let unit = usize::from(unit);
                    add_scaled(&mut d_head[unit * head..][..head], units[unit], d_products);
                    let d_unit = dot(d_products, &self.head[unit * head..][..head])
                        + d_policy.get(unit).unwrap_or(&0.0);
                    units[unit] = d_unit * f32::from(units[unit] < 1.0);
                }
            }
        });
        d_head
    }

    /// The sum of the samples' cross-entropies, and its gradients times `weight`:
    ///
    /// ```text
    /// loss    = ln Σ exp(logit) − Σ target · logit
    /// d_logit = softmax(logit) − target
    /// ```
    fn policy(&self, samples: &[Sample], units: &[f32], weight: f32) -> PolicyGradients {
        let width = self.widths.policy;
        let weights = |row: u16| &self.policy[usize::from(row) * width..][..width];
        let mut loss = 0.0;
        let mut d_weights = vec![0.0; self.policy.len()];
        let mut d_units = vec![0.0; samples.len() * width];
        let mut probabilities = Vec::new();
        let units = units.chunks_exact(self.widths.hidden).zip(d_units.chunks_exact_mut(width));
        vectorised!({
            for (sample, (units, d_units)) in samples.iter().zip(units) {
                if !sample.is_root() {
                    continue;
                }
                let units = &units[..width];
                probabilities.clear();
                let mut max_logit = f32::MIN;
                for (target, rows) in sample.policy() {
                    let mut logit = 0.0;
                    for &row in rows {
                        logit += dot(units, weights(row));
                    }
                    loss -= target * logit;
                    max_logit = max_logit.max(logit);
                    probabilities.push(logit);
                }
                softmax(&mut probabilities);
                // ln Σ exp(logit) = max_logit − ln(the largest probability).
                loss += max_logit - ln(probabilities.iter().copied().fold(0.0, f32::max));
                for ((target, rows), probability) in sample.policy().zip(&probabilities) {
                    let d_logit = weight * (probability - target);
                    for &row in rows {
                        add_scaled(d_units, d_logit, weights(row));
                        let d_row = &mut d_weights[usize::from(row) * width..][..width];
                        add_scaled(d_row, d_logit, units);
                    }
                }
            }
        });
        PolicyGradients { loss, d_weights, d_units }
    }

    /// The gradient of the hidden layer's weights. An input's row is the sum of `d_sums` over the
    /// samples in which the input is active.
    fn hidden_gradient(&self, samples: &[Sample], d_sums: &[f32]) -> Vec<f32> {
        let width = self.widths.hidden;
        let inputs = self.hidden[0].len();
        let mut gradient = vec![0.0; inputs * width];
        let by_input = Lists::samples_by_input(samples, inputs);
        for tile in 0..width / TILE {
            let d_sums = tile_of(d_sums, width, tile);
            vectorised!({
                for (input, row) in gradient.chunks_exact_mut(width).enumerate() {
                    row.as_chunks_mut().0[tile] = sum_rows(&d_sums, by_input.get(input));
                }
            });
        }
        gradient
    }
}

impl FusedPass for SparsePass {
    fn run(
        &self,
        samples: &[Sample],
        policy_weight: f32,
        value_head: &mut dyn FnMut(Vec<f32>) -> Vec<f32>,
    ) -> FusedGradients {
        let mut units = self.activate(samples);
        let active = Lists::active_units(&units, self.widths.hidden);
        let policy = self.policy(samples, &units, policy_weight);
        let d_products = value_head(self.head(&units, &active));
        let head = self.through_heads(&mut units, &active, &d_products, &policy.d_units);
        let d_sums = units;
        FusedGradients {
            trunk: vec![self.hidden_gradient(samples, &d_sums)],
            head,
            policy: transposed(&policy.d_weights, self.widths.policy),
            policy_loss: policy.loss,
        }
    }
}
