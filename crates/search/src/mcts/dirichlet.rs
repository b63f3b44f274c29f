//! AlphaZero's root search (Silver et al., 2018).

use crownhead_net::math::{ln, softmax};
use crownhead_rules::{Game, Random};

use super::tree::Proof;
use super::{Evaluator, RootChoice, Tree, argmax};

/// PUCT at the root too, with Dirichlet noise in its priors. The policy to learn is the visits.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Dirichlet {
    /// The noise's concentration: the lower, the fewer moves it falls on.
    pub alpha: f32,
    /// The share of each prior that is noise.
    pub share: f32,
}

impl Default for Dirichlet {
    fn default() -> Dirichlet {
        Dirichlet { alpha: 1.0, share: 0.25 }
    }
}

impl Dirichlet {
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
        let mut noise: Vec<f32> =
            tree.root_edges().iter().map(|_| log_gamma_sample(self.alpha, random)).collect();
        softmax(&mut noise);
        for (edge, noise) in tree.root_edges_mut().iter_mut().zip(noise) {
            edge.prior += self.share * (noise - edge.prior);
        }
        for _ in 0..simulations {
            tree.simulate(game, None, evaluator, random);
        }

        let best = tree.best_move();
        let won = matches!(tree.root_proof(), Proof::Win { .. });
        let edges = tree.root_edges().iter().enumerate();
        let share = |(index, visits)| {
            if won { f32::from(index == best) } else { visits / simulations as f32 }
        };
        let policy: Vec<f32> = edges.map(|(index, edge)| (index, edge.visits)).map(share).collect();
        // An exponential race picks each move with its probability.
        let played = if exploring {
            argmax(policy.iter().map(|share| share / -ln(random.uniform())))
        } else {
            best
        };
        RootChoice {
            played,
            policy,
            chances: tree.chances_after(best).unwrap_or(tree.root_evaluation()),
        }
    }
}

/// The logarithm of a draw from Gamma(shape), by Marsaglia and Tsang's method for shape + 1.
fn log_gamma_sample(shape: f32, random: &mut Random) -> f32 {
    let scale = shape + 2.0 / 3.0;
    loop {
        let normal = (-2.0 * ln(random.uniform())).sqrt()
            * libm::cosf(std::f32::consts::TAU * random.uniform());
        let root = 1.0 + normal / (9.0 * scale).sqrt();
        let cube = root * root * root;
        if cube > 0.0
            && ln(random.uniform()) < 0.5 * normal * normal + scale * (1.0 - cube + ln(cube))
        {
            return ln(scale * cube) + ln(random.uniform()) / shape;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn gamma_samples_have_their_shape_as_their_mean() {
        let mut random = Random::new(1);
        for shape in [0.3, 1.0, 4.0] {
            let mean = (0..20_000).map(|_| log_gamma_sample(shape, &mut random).exp()).sum::<f32>()
                / 20_000.0;
            assert!((mean / shape - 1.0).abs() < 0.04, "{shape}: {mean}");
        }
    }
}
