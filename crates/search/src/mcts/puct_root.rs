//! AlphaZero's root search (Silver et al., 2018).

use crownhead_rules::{Game, Random};
use rand::distr::weighted::WeightedIndex;
use rand_distr::{Distribution, Gamma};

use super::tree::Proof;
use super::{Evaluator, RootChoice, Tree};

/// PUCT at the root too, with Dirichlet noise in its priors. The policy to learn is the visits.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PuctRoot {
    /// The noise's concentration: the lower, the fewer moves it falls on.
    pub alpha: f32,
    /// The share of each prior that is noise.
    pub share: f32,
}

impl Default for PuctRoot {
    fn default() -> PuctRoot {
        PuctRoot { alpha: 1.0, share: 0.25 }
    }
}

impl PuctRoot {
    /// Searches from the tree's root, with priors of `(1 − share) × P + share × noise`.
    /// While `exploring`, the move is drawn by its visits.
    pub fn search<G: Game>(
        &self,
        tree: &mut Tree<G>,
        game: &G,
        evaluator: &mut impl Evaluator<G>,
        random: &mut Random,
        simulations: u32,
        exploring: bool,
    ) -> RootChoice {
        // A Dirichlet sample is a set of Gamma samples, divided by their sum.
        let gamma = Gamma::new(f64::from(self.alpha), 1.0).expect("alpha is positive");
        let noise: Vec<f64> =
            gamma.sample_iter(&mut *random).take(tree.root_edges().len()).collect();
        let sum = noise.iter().sum::<f64>().max(f64::MIN_POSITIVE);
        for (edge, noise) in tree.root_edges_mut().iter_mut().zip(noise) {
            edge.prior += self.share * ((noise / sum) as f32 - edge.prior);
        }
        for _ in 0..simulations {
            tree.simulate(game, None, evaluator, random);
        }

        let best = tree.best_move();
        let won = matches!(tree.root_proof(), Proof::Win { .. });
        let edges = tree.root_edges();
        // A subtree that was kept from the last move brings its visits along.
        let visits: f32 = edges.iter().map(|edge| edge.visits).sum();
        let share = |index: usize| {
            if won { f32::from(index == best) } else { edges[index].visits / visits }
        };
        let policy: Vec<f32> = (0..edges.len()).map(share).collect();
        let by_visits = WeightedIndex::new(&policy).ok().filter(|_| exploring);
        let played = by_visits.map_or(best, |by_visits| by_visits.sample(random));
        RootChoice {
            played,
            policy,
            chances: tree.chances_after(best).unwrap_or(tree.root_evaluation()),
        }
    }
}
