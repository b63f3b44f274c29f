//! Gumbel root search (Danihelka et al., "Policy improvement by planning with Gumbel", 2022).

use crownhead_net::math::{ln, softmax};
use crownhead_rules::{Game, Random};
use serde::{Deserialize, Serialize};

use super::{Choice, Evaluator, Tree, best_of};

/// Samples a few of the root's moves and halves them until one is left. It improves on the policy
/// even with a handful of simulations.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Gumbel {
    /// The most moves that are sampled.
    pub candidates: usize,
    /// The weight of values against logits: the paper's c_scale.
    pub value_scale: f32,
}

impl Default for Gumbel {
    fn default() -> Gumbel {
        Gumbel { candidates: 8, value_scale: 0.7 }
    }
}

/// The paper's c_visit.
const VISIT_OFFSET: f32 = 50.0;

impl Gumbel {
    /// Searches a tree that has just been planted. Unless `exploring`, the noise chooses what is searched but
    /// not what is played.
    pub fn search<G: Game>(
        &self,
        tree: &mut Tree<G>,
        game: &G,
        evaluator: &mut impl Evaluator<G>,
        random: &mut Random,
        simulations: u32,
        exploring: bool,
    ) -> Choice {
        let logits: Vec<f32> = tree.root_edges().iter().map(|edge| ln(edge.prior)).collect();
        let sampled: Vec<f32> =
            logits.iter().map(|logit| logit - ln(-ln(random.uniform()))).collect();
        let mut candidates: Vec<usize> = (0..logits.len()).collect();
        candidates.sort_by(|&one, &other| sampled[other].total_cmp(&sampled[one]));
        candidates.truncate(self.candidates.min(simulations as usize).max(1));

        // Sequential halving: each phase gets an equal share of what is left.
        let mut left = simulations as usize;
        let mut bonuses = Vec::new();
        for phases in (1..=candidates.len().next_power_of_two().ilog2().max(1) as usize).rev() {
            let visits = (left / phases).max(candidates.len()).min(left);
            for &candidate in candidates.iter().cycle().take(visits) {
                tree.simulate(game, Some(candidate), evaluator, random);
            }
            left -= visits;
            self.value_bonuses(tree, &mut bonuses);
            let score = |index: usize| sampled[index] + bonuses[index];
            candidates.sort_by(|&one, &other| score(other).total_cmp(&score(one)));
            if phases > 1 {
                candidates.truncate(candidates.len().div_ceil(2));
            }
        }

        let mut policy: Vec<f32> =
            logits.iter().zip(&bonuses).map(|(logit, bonus)| logit + bonus).collect();
        softmax(&mut policy);
        // A move that was dropped has too few visits to be believed.
        let best = candidates[best_of(candidates.iter().map(|&index| policy[index]))];
        let chances = tree.chances_after(best).unwrap_or(tree.root_evaluation());
        Choice { played: if exploring { candidates[0] } else { best }, policy, chances }
    }

    /// σ of each move's completed value (the paper's sections 3.4 and 4).
    fn value_bonuses<G: Game>(&self, tree: &Tree<G>, bonuses: &mut Vec<f32>) {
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
        let scale = (VISIT_OFFSET + most_visits) * self.value_scale;
        bonuses.clear();
        bonuses.extend(
            (0..edges.len()).map(|index| scale * stretched(value(index).unwrap_or(untried))),
        );
    }
}

/// A value on a fixed scale that opens up towards ±1, so that a side which is winning anyway still
/// tells its better moves from its worse. Rescaling each node instead would blow up noise in draws.
#[inline]
fn stretched(value: f32) -> f32 {
    0.5 * ln((1.01 + value) / (1.01 - value))
}
