//! What a tree has found out about its root's moves, each of which is named by its index.

use crownhead_net::Wdl;
use crownhead_rules::Game;

use super::{Edge, Node, Proof, Tree};
use crate::mcts::argmax;

impl<G: Game> Tree<G> {
    /// The root mover's chances after a move, if it has been tried.
    pub(in crate::mcts) fn chances_after(&self, index: usize) -> Option<Wdl> {
        self.chances_through(self.root, index)
    }

    /// The chances of a node's mover after one of its moves, if that has been tried.
    pub(super) fn chances_through(&self, node: usize, index: usize) -> Option<Wdl> {
        let child = self.edges[self.edge_range(node)][index].child()?;
        Some(self.chances(child).a_ply_earlier(self.puct.discount))
    }

    /// What is proven for the opponent after a move.
    pub(in crate::mcts) fn proof_after(&self, index: usize) -> Proof {
        self.root_edges()[index].child().map_or(Proof::Open, |child| self.nodes[child].proof)
    }

    /// The best move: a proven win, or else the most visited that is not proven to lose.
    pub(in crate::mcts) fn best_move(&self) -> usize {
        self.best_edge(self.root)
    }

    /// All the moves, the best first.
    pub(in crate::mcts) fn ranked_moves(&self) -> Vec<usize> {
        let edges = self.root_edges();
        let mut ranked: Vec<usize> = (0..edges.len()).collect();
        ranked.sort_by(|&one, &other| move_rank(&edges[other]).total_cmp(&move_rank(&edges[one])));
        ranked
    }

    pub(super) fn best_edge(&self, node: usize) -> usize {
        argmax(self.edges[self.edge_range(node)].iter().map(move_rank))
    }

    /// A move, and the best moves that follow it.
    pub(in crate::mcts) fn line(&self, index: usize) -> Vec<G::Move> {
        let next_edge = |node: usize| {
            let Node { edges, has_priors, .. } = self.nodes[node];
            (edges > 0 && has_priors).then(|| self.edge_range(node).start + self.best_edge(node))
        };
        let first = self.edge_range(self.root).start + index;
        let next = |&edge: &usize| next_edge(self.edges[edge].child()?);
        std::iter::successors(Some(first), next).map(|edge| self.moves[edge]).collect()
    }
}

/// Orders moves for play: proven wins, then by visits with value and prior to break ties, then
/// proven losses.
fn move_rank(edge: &Edge) -> f32 {
    match edge.value {
        value if value > 1.0 => value * 1e9,
        value if value < -1.0 => value,
        value => edge.visits + 0.4 * value + 0.1 * edge.prior,
    }
}
