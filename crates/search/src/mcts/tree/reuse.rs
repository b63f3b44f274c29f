//! Keeping a tree from one move to the next.

use std::num::NonZeroU32;

use crownhead_net::Wdl;
use crownhead_rules::{Game, History, Random};

use super::{Node, Tree};
use crate::mcts::Evaluator;

impl<G: Game> Tree<G> {
    /// Makes the history's last position the root, where that is `plies` beyond the present root.
    /// Its subtree is kept, and the rest is freed. Returns the evaluator's chances for it.
    pub fn advance_root(
        &mut self,
        game: &G,
        history: &History<G>,
        plies: usize,
        evaluator: &mut impl Evaluator<G>,
        random: &mut Random,
    ) -> Wdl {
        if !self.follow(game, history, plies) {
            return self.set_root(game, history, evaluator, random);
        }
        self.prune();
        self.ensure_priors(game, self.root, evaluator, random);
        self.root_evaluation()
    }

    /// Moves the root `plies` down to the history's last position. Returns false if the tree does
    /// not have that position there.
    pub(in crate::mcts) fn follow(&mut self, game: &G, history: &History<G>, plies: usize) -> bool {
        let Some(earlier) = history.moves().len().checked_sub(plies) else { return false };
        let child = |node: usize, played: &G::Move| {
            let edge = self.edge_range(node).find(|&edge| self.moves[edge] == *played)?;
            self.edges[edge].child()
        };
        let is_root = |root: &Node<G::Position>| root.position == history.positions()[earlier];
        let reached = self.nodes.get(self.root).filter(|root| is_root(root));
        let reached =
            reached.and_then(|_| history.moves()[earlier..].iter().try_fold(self.root, child));
        let Some(root) = reached.filter(|&node| self.nodes[node].edges > 0) else { return false };
        self.root = root;
        self.set_history(game, history);
        true
    }

    /// Frees all that is not below the root. A node lies after its parent, and edges lie in the order
    /// of their nodes, so one pass moves what is kept to the front.
    fn prune(&mut self) {
        // For each node that is kept, the new index of the edge that leads to it.
        let mut leading = vec![None; self.nodes.len()];
        let mut nodes = 0;
        let mut edges = 0;
        for node in self.root..self.nodes.len() {
            match leading[node] {
                Some(edge) => self.edges[edge as usize].child = NonZeroU32::new(nodes as u32),
                None if node == self.root => {}
                None => continue,
            }
            let range = self.edge_range(node);
            self.nodes[nodes] = Node { first_edge: edges as u32, ..self.nodes[node] };
            nodes += 1;
            for edge in range {
                self.edges[edges] = self.edges[edge];
                self.moves[edges] = self.moves[edge];
                if let Some(child) = self.edges[edges].child() {
                    leading[child] = Some(edges as u32);
                }
                edges += 1;
            }
        }
        self.nodes.truncate(nodes);
        self.edges.truncate(edges);
        self.moves.truncate(edges);
        self.root = 0;
    }
}

#[cfg(test)]
mod tests {
    use crownhead_rules::other_games::InARow;

    use super::*;
    use crate::mcts::{Playouts, PuctParams};

    #[test]
    fn a_pruned_tree_searches_as_the_whole_one_does() {
        let game = InARow::tic_tac_toe();
        let evaluator = &mut Playouts::default();
        let search = |tree: &mut Tree<InARow>, evaluator: &mut _| {
            let random = &mut Random::new(2);
            (0..200).map(|_| tree.simulate(&game, None, evaluator, random)).collect::<Vec<_>>()
        };
        let mut history = History::new(&game, game.start());
        let mut whole = Tree::new(PuctParams::default());
        whole.set_root(&game, &history, evaluator, &mut Random::new(1));
        search(&mut whole, evaluator);
        whole.line(whole.best_move())[..2].iter().for_each(|&played| history.play(&game, played));
        assert!(!whole.follow(&game, &history, 1));
        assert!(whole.follow(&game, &history, 2));

        let mut pruned = whole.clone();
        pruned.prune();
        assert!(pruned.nodes.len() > 1 && pruned.bytes() < whole.bytes() / 2);
        assert_eq!(search(&mut pruned, evaluator), search(&mut whole, evaluator));
        assert_eq!(pruned.line(pruned.best_move()), whole.line(whole.best_move()));
    }
}
