//! The forward and backward passes of the sparse network's hidden layer and policy, by hand.
//!
//! They touch only the weights of a sample's active inputs and legal moves, where burn would
//! multiply whole matrices. A name such as `d_units` is the gradient of the loss with respect to
//! `units`.

use crownhead_net::Widths;
use crownhead_net::math::{ln, softmax};

use crate::networks::kind::{FusedGradients, FusedPass};
use crate::samples::Sample;
use crate::vectors::{add_scaled, dot, sum_rows, transposed, vectorised};

pub struct SparsePass {
    widths: Widths,
    /// A row of weights for each input, followed by the bias.
    hidden: Vec<f32>,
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
    pub fn new(widths: Widths, hidden: Vec<f32>, policy: &[f32]) -> SparsePass {
        SparsePass { widths, hidden, policy: transposed(policy, policy.len() / widths.policy) }
    }

    /// `[samples, hidden]`: `clamp(bias + Σ the rows of the active inputs, 0, 1)`.
    fn activate(&self, samples: &[Sample]) -> Vec<f32> {
        let width = self.widths.hidden;
        let bias = &self.hidden[self.hidden.len() - width..];
        let mut units = vec![0.0; samples.len() * width];
        vectorised!({
            for (sample, units) in samples.iter().zip(units.chunks_exact_mut(width)) {
                sum_rows(units, &self.hidden, sample.inputs);
                for (unit, bias) in units.iter_mut().zip(bias) {
                    *unit = (*unit + bias).clamp(0.0, 1.0);
                }
            }
        });
        units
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
        let mut gradient = vec![0.0; self.hidden.len()];
        let by_input = SamplesByInput::new(samples, self.hidden.len() / width);
        vectorised!({
            for (input, row) in gradient.chunks_exact_mut(width).enumerate() {
                sum_rows(row, d_sums, by_input.get(input));
            }
        });
        gradient
    }
}

impl FusedPass for SparsePass {
    fn run(
        &self,
        samples: &[Sample],
        policy_weight: f32,
        value_head: &mut dyn FnMut(&[f32]) -> Vec<f32>,
    ) -> FusedGradients {
        let Widths { hidden, policy: policy_units, .. } = self.widths;
        let units = self.activate(samples);
        let policy = self.policy(samples, &units, policy_weight);
        let mut d_sums = value_head(&units);
        vectorised!({
            let d_policy = policy.d_units.chunks_exact(policy_units);
            for (d_sums, d_policy) in d_sums.chunks_exact_mut(hidden).zip(d_policy) {
                add_scaled(&mut d_sums[..policy_units], 1.0, d_policy);
            }
            // No gradient passes through a unit that was clipped.
            for (d_sum, &unit) in d_sums.iter_mut().zip(&units) {
                *d_sum = if (0.0 < unit) & (unit < 1.0) { *d_sum } else { 0.0 };
            }
        });
        FusedGradients {
            trunk: vec![self.hidden_gradient(samples, &d_sums)],
            policy: transposed(&policy.d_weights, policy_units),
            policy_loss: policy.loss,
        }
    }
}

/// For each input, the samples in which it is active. The last input is the bias, which all have.
struct SamplesByInput {
    samples: Vec<u16>,
    ends: Vec<usize>,
}

impl SamplesByInput {
    fn new(samples: &[Sample], inputs: usize) -> SamplesByInput {
        // A counting sort: count each input's samples, find where its list starts, then fill it.
        let mut ends = vec![0; inputs];
        for sample in samples {
            sample.inputs.iter().for_each(|&input| ends[usize::from(input)] += 1);
        }
        ends[inputs - 1] = samples.len();
        let mut total = 0;
        for count in &mut ends {
            total += std::mem::replace(count, total);
        }
        let mut by_input = vec![0; total];
        for (index, sample) in samples.iter().enumerate() {
            let mut add = |input: usize| {
                by_input[ends[input]] = index as u16;
                ends[input] += 1;
            };
            sample.inputs.iter().for_each(|&input| add(input.into()));
            add(inputs - 1);
        }
        SamplesByInput { samples: by_input, ends }
    }

    #[inline(always)]
    fn get(&self, input: usize) -> &[u16] {
        let start = input.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.samples[start..self.ends[input]]
    }
}
