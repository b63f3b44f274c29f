//! The hidden layer and the policy on the processor, by the rows that each sample has on.

use crownhead_net::Widths;
use crownhead_net::math::{ln, softmax};

use crate::networks::kind::{Operation, Pass};
use crate::samples::Sample;
use crate::vectors::{add_scaled, dot, sum_rows, transposed, vectorised};

pub struct ByRows {
    widths: Widths,
    /// A row for each input, and last the bias.
    hidden: Vec<f32>,
    /// The weights of each policy row in turn.
    policy: Vec<f32>,
}

/// The policy's loss and its gradients.
struct Policy {
    loss: f32,
    by_rows: Vec<f32>,
    /// `[samples, the units that it reads]`.
    by_units: Vec<f32>,
}

impl ByRows {
    pub fn new(widths: Widths, hidden: Vec<f32>, policy: &[f32]) -> ByRows {
        ByRows { widths, hidden, policy: transposed(policy, policy.len() / widths.policy) }
    }

    /// `[samples, hidden]`.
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

    /// The sum of the samples' cross-entropies, and its gradients times `weight`.
    fn policy(&self, samples: &[Sample], units: &[f32], weight: f32) -> Policy {
        let width = self.widths.policy;
        let weights = |row: u16| &self.policy[usize::from(row) * width..][..width];
        let mut loss = 0.0;
        let mut by_rows = vec![0.0; self.policy.len()];
        let mut by_units = vec![0.0; samples.len() * width];
        let mut chances = Vec::new();
        let units = units.chunks_exact(self.widths.hidden).zip(by_units.chunks_exact_mut(width));
        vectorised!({
            for (sample, (units, by_units)) in samples.iter().zip(units) {
                let units = &units[..width];
                chances.clear();
                let mut largest = f32::MIN;
                for (wanted, rows) in sample.policy() {
                    let mut logit = 0.0;
                    for &row in rows {
                        logit += dot(units, weights(row));
                    }
                    loss -= wanted * logit;
                    largest = largest.max(logit);
                    chances.push(logit);
                }
                softmax(&mut chances);
                // The logarithm of the softmax's divisor, from the likeliest move.
                loss += largest - ln(chances.iter().copied().fold(0.0, f32::max));
                for ((wanted, rows), chance) in sample.policy().zip(&chances) {
                    let by_logit = weight * (chance - wanted);
                    for &row in rows {
                        add_scaled(by_units, by_logit, weights(row));
                        let by_row = &mut by_rows[usize::from(row) * width..][..width];
                        add_scaled(by_row, by_logit, units);
                    }
                }
            }
        });
        Policy { loss, by_rows, by_units }
    }

    /// The hidden layer's gradient, from that by each sample's sums.
    fn hidden_gradient(&self, samples: &[Sample], by_sums: &[f32]) -> Vec<f32> {
        let width = self.widths.hidden;
        let mut gradient = vec![0.0; self.hidden.len()];
        let users = Users::of(samples, self.hidden.len() / width);
        vectorised!({
            for (input, row) in gradient.chunks_exact_mut(width).enumerate() {
                sum_rows(row, by_sums, users.of_input(input));
            }
        });
        gradient
    }
}

impl Operation for ByRows {
    fn run(
        &self,
        samples: &[Sample],
        policy_weight: f32,
        value_head: &mut dyn FnMut(&[f32]) -> Vec<f32>,
    ) -> Pass {
        let Widths { hidden, policy: read, .. } = self.widths;
        let units = self.activate(samples);
        let policy = self.policy(samples, &units, policy_weight);
        let mut by_sums = value_head(&units);
        vectorised!({
            let by_policy = policy.by_units.chunks_exact(read);
            for (by_sums, by_policy) in by_sums.chunks_exact_mut(hidden).zip(by_policy) {
                add_scaled(&mut by_sums[..read], 1.0, by_policy);
            }
            for (by_sum, &unit) in by_sums.iter_mut().zip(&units) {
                *by_sum = if (0.0 < unit) & (unit < 1.0) { *by_sum } else { 0.0 };
            }
        });
        Pass {
            trunk: vec![self.hidden_gradient(samples, &by_sums)],
            policy: transposed(&policy.by_rows, read),
            policy_loss: policy.loss,
        }
    }
}

/// For each input, the samples that have it on. All have the last, which is the bias.
struct Users {
    samples: Vec<u16>,
    ends: Vec<usize>,
}

impl Users {
    fn of(samples: &[Sample], inputs: usize) -> Users {
        let mut ends = vec![0; inputs];
        for sample in samples {
            sample.inputs.iter().for_each(|&input| ends[usize::from(input)] += 1);
        }
        ends[inputs - 1] = samples.len();
        let mut total = 0;
        for count in &mut ends {
            total += std::mem::replace(count, total);
        }
        let mut users = vec![0; total];
        for (number, sample) in samples.iter().enumerate() {
            let mut add = |input: usize| {
                users[ends[input]] = number as u16;
                ends[input] += 1;
            };
            sample.inputs.iter().for_each(|&input| add(input.into()));
            add(inputs - 1);
        }
        Users { samples: users, ends }
    }

    #[inline(always)]
    fn of_input(&self, input: usize) -> &[u16] {
        let start = input.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.samples[start..self.ends[input]]
    }
}
