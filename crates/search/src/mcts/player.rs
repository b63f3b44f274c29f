use crownhead_rules::{Game, History, Random};

use super::evaluator::Tempered;
use super::tree::Proof;
use super::{Evaluator, Puct, Tree};
use crate::{Limits, Searcher, Verdict};

/// The most edges that a tree grows to, some 400 MB, after which the search answers.
const LARGEST_TREE: usize = 8_000_000;
/// A tree is kept from move to move, dead branches and all, until it has this many edges.
const LARGEST_KEPT: usize = 1_500_000;
/// A policy is taught by short searches. One that may outlast this many simulations does better
/// to flatten it, and to explore more.
const LONG_SEARCH: u64 = 1000;
const LONG_TEMPERATURE: f32 = 2.0;
const LONG_EXPLORATION: f32 = 0.8;

/// MCTS in a real game: no noise, and the tree is kept for the next move.
pub struct Mcts<G: Game, E> {
    game: G,
    evaluator: E,
    tree: Tree<G>,
    exploration: f32,
    widens: bool,
}

impl<G: Game, E> Mcts<G, E> {
    pub fn new(game: G, evaluator: E, puct: Puct) -> Mcts<G, E> {
        let (tree, exploration) = (Tree::new(puct), puct.exploration);
        Mcts { game, evaluator, tree, exploration, widens: false }
    }

    /// Has long searches look wider than the policy would.
    pub fn widening(self) -> Mcts<G, E> {
        Mcts { widens: true, ..self }
    }
}

impl<G: Game, E: Evaluator<G> + Send> Searcher<G> for Mcts<G, E> {
    fn new_game(&mut self) {
        self.tree.clear();
    }

    fn search(
        &mut self,
        history: &History<G>,
        limits: &Limits,
        random: &mut Random,
    ) -> Option<Verdict<G::Move>> {
        let Mcts { game, evaluator, tree, exploration, widens } = self;
        let (budget, is_slow) = (limits.start(), evaluator.is_slow());
        let is_wide = *widens && !is_slow && budget.allows(LONG_SEARCH);
        let (temperature, exploration) =
            if is_wide { (LONG_TEMPERATURE, LONG_EXPLORATION) } else { (1.0, *exploration) };
        tree.set_exploration(exploration);
        let evaluator = &mut Tempered { evaluator, temperature };
        let moves = game.moves(history.position());
        let forced = moves.len() == 1 && !limits.thorough;
        moves.first()?;
        if tree.size() > LARGEST_KEPT || !tree.follow(game, history) {
            tree.plant(game, history, evaluator, random);
        }
        let (mut simulations, mut plies) = (0, 0);
        let interval = if is_slow { 1 } else { 16 };
        let depth = |simulations: u64, plies: u64| (plies / simulations.max(1)) as u32;
        while tree.root_proof() == Proof::Open {
            plies += tree.simulate(game, None, evaluator, random) as u64;
            simulations += 1;
            let deep_enough = limits.depth.is_some_and(|limit| depth(simulations, plies) >= limit);
            // Visits are counted in floats, which stop at 2²⁴.
            let full = tree.size() > LARGEST_TREE || simulations as usize > LARGEST_TREE;
            if forced || deep_enough || full || budget.is_spent(simulations, interval) {
                break;
            }
        }
        let (best, line) = (tree.best_move(), tree.line());
        let wdl = tree.chances_after(best).unwrap_or(tree.root_evaluation());
        let proven_plies = match tree.root_proof() {
            Proof::Win { plies } => Some(i32::from(plies)),
            Proof::Loss { plies } => Some(-i32::from(plies)),
            Proof::Open | Proof::Draw => None,
        };
        let verdict = Verdict {
            best: moves[best],
            line,
            value: wdl.value(),
            wdl: Some(wdl),
            proven_plies,
            depth: depth(simulations, plies),
            nodes: simulations,
        };
        Some(verdict.settled())
    }
}

#[cfg(test)]
mod tests {
    use crownhead_net::Wdl;
    use crownhead_rules::booklet::InARow;

    use super::*;

    /// Finds every position drawn, and far prefers the first move.
    struct Narrow;

    impl<G: Game> Evaluator<G> for Narrow {
        fn evaluate(
            &mut self,
            _: &G,
            _: &G::Position,
            _: &[G::Move],
            logits: &mut [f32],
            _: &mut Random,
        ) -> Wdl {
            logits.fill(0.0);
            logits[0] = 6.0;
            Wdl::DRAW
        }
    }

    #[test]
    fn only_a_long_search_flattens_the_policy() {
        let game = InARow::tic_tac_toe();
        let history = History::new(&game, game.start());
        let logit_lead = |simulations| {
            let mut mcts = Mcts::new(game.clone(), Narrow, Puct::default()).widening();
            mcts.search(&history, &Limits::simulations(simulations), &mut Random::new(1));
            let edges = mcts.tree.root_edges();
            (edges[0].prior / edges[1].prior).ln()
        };
        assert!((logit_lead(LONG_SEARCH) - 6.0).abs() < 0.01);
        assert!((logit_lead(LONG_SEARCH + 1) - 3.0).abs() < 0.01);
    }
}
