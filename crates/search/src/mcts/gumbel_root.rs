//! Gumbel root search (Danihelka et al., "Policy improvement by planning with Gumbel", 2022).

use crownhead_net::math::{gumbel_noise, ln, softmax};
use crownhead_rules::{Game, Random};

use super::{Evaluator, RootChoice, Tree, argmax};

/// Samples a few of the root's moves and halves them until one is left. It improves on the policy
/// even with a handful of simulations.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GumbelRoot {
    /// The most moves that are sampled.
    pub candidates: usize,
    /// The weight of values against logits: the paper's c_scale.
    pub value_scale: f32,
}

impl Default for GumbelRoot {
    fn default() -> GumbelRoot {
        GumbelRoot { candidates: 8, value_scale: 0.7 }
    }
}

/// The paper's c_visit.
const C_VISIT: f32 = 50.0;

impl GumbelRoot {
    /// Searches from the tree's root. The candidates are the moves with the largest `logit + g`,
    /// where g is Gumbel noise, and each halving keeps those with the largest `logit + g + σ(q)`.
    /// The policy to learn is `softmax(logit + σ(q))`. Of the last candidates, the best with the
    /// noise is played while `exploring`, and otherwise the best without it.
    pub fn search<G: Game>(
        &self,
        tree: &mut Tree<G>,
        game: &G,
        evaluator: &mut impl Evaluator<G>,
        random: &mut Random,
        simulations: u32,
        exploring: bool,
    ) -> RootChoice {
        let logits: Vec<f32> = tree.root_edges().iter().map(|edge| ln(edge.prior)).collect();
        let noisy: Vec<f32> = logits.iter().map(|logit| logit + gumbel_noise(random)).collect();
        let mut candidates: Vec<usize> = (0..logits.len()).collect();
        candidates.sort_by(|&one, &other| noisy[other].total_cmp(&noisy[one]));
        candidates.truncate(self.candidates.min(simulations as usize).max(1));

        // Sequential halving: each phase gets an equal share of what is left.
        let mut left = simulations as usize;
        let mut sigmas = Vec::new();
        for phases in (1..=candidates.len().next_power_of_two().ilog2().max(1) as usize).rev() {
            let visits = (left / phases).max(candidates.len()).min(left);
            for &candidate in candidates.iter().cycle().take(visits) {
                tree.simulate(game, Some(candidate), evaluator, random);
            }
            left -= visits;
            self.sigma_completed_q(tree, &mut sigmas);
            let score = |index: usize| noisy[index] + sigmas[index];
            candidates.sort_by(|&one, &other| score(other).total_cmp(&score(one)));
            if phases > 1 {
                candidates.truncate(candidates.len().div_ceil(2));
            }
        }

        let mut policy: Vec<f32> =
            logits.iter().zip(&sigmas).map(|(logit, sigma)| logit + sigma).collect();
        softmax(&mut policy);
        // Only the last candidates count, since a move that was dropped has too few visits to
        // trust.
        let best = candidates[argmax(candidates.iter().map(|&index| policy[index]))];
        let chances = tree.chances_after(best).unwrap_or(tree.root_evaluation());
        RootChoice { played: if exploring { candidates[0] } else { best }, policy, chances }
    }

    /// σ of each move's completed value q (the paper's sections 3.4 and 4):
    ///
    /// ```text
    /// σ(q) = (c_visit + most visits of any move) × c_scale × value_transform(q)
    /// q of an untried move = (v + N × Σ p·q / Σ p) / (1 + N)
    /// ```
    ///
    /// v is the network's value of the root, N the visits of all moves, and the sums are over the
    /// tried moves, whose priors are p.
    fn sigma_completed_q<G: Game>(&self, tree: &Tree<G>, sigmas: &mut Vec<f32>) {
        let edges = tree.root_edges();
        let value = |index| tree.chances_after(index).map(|chances| chances.value());
        let mut visits = 0.0;
        let mut most_visits = 0f32;
        let mut priors = f32::MIN_POSITIVE;
        let mut weighted = 0.0;
        for (index, edge) in edges.iter().enumerate() {
            let Some(value) = value(index) else { continue };
            visits += edge.visits;
            most_visits = most_visits.max(edge.visits);
            priors += edge.prior;
            weighted += edge.prior * value;
        }
        let untried =
            (tree.root_evaluation().value() + visits * weighted / priors) / (1.0 + visits);
        let scale = (C_VISIT + most_visits) * self.value_scale;
        sigmas.clear();
        sigmas.extend(
            (0..edges.len()).map(|index| scale * value_transform(value(index).unwrap_or(untried))),
        );
    }
}

/// About `atanh(value)`, so that a side which is winning anyway still tells its better moves from
/// its worse. The paper's min-max normalisation would magnify noise in drawn positions.
#[inline]
fn value_transform(value: f32) -> f32 {
    0.5 * ln((1.01 + value) / (1.01 - value))
}
