//! What a search has found out about the positions below its root (Veness et al., "Bootstrapping
//! from Game Tree Search", 2009).

use crownhead_net::Wdl;
use crownhead_rules::Game;

use super::{Edge, Tree};
use crate::mcts::argmax;

/// A node with fewer visits knows little more than the network does.
const MIN_VISITS: f32 = 4.0;

impl<G: Game> Tree<G> {
    /// Up to `count` positions with a choice of moves, the most visited first. Each is given as the
    /// line of move indices from the root, and its mover's chances after the best move. Those below
    /// the move that is `played` are left out, since the next search goes on with them.
    pub fn inner_nodes(&self, played: usize, count: usize) -> Vec<(Vec<u32>, Wdl)> {
        if count == 0 {
            return Vec::new();
        }
        let mut frontier: Vec<_> = self.well_visited(self.root, &[]).collect();
        frontier.retain(|(line, _)| line[0] as usize != played);
        let mut found = Vec::new();
        while found.len() < count && !frontier.is_empty() {
            let most_visited = argmax(frontier.iter().map(|(_, edge)| edge.visits));
            let (line, edge) = frontier.swap_remove(most_visited);
            let Some(node) = edge.child().filter(|&node| self.nodes[node].edges > 0) else {
                continue;
            };
            frontier.extend(self.well_visited(node, &line));
            if self.nodes[node].edges > 1 {
                let chances = self.chances_through(node, self.best_edge(node));
                found.extend(chances.map(|chances| (line, chances)));
            }
        }
        found
    }

    /// The moves with enough visits at the node that `line` leads to, each with its own line.
    fn well_visited(&self, node: usize, line: &[u32]) -> impl Iterator<Item = (Vec<u32>, Edge)> {
        let edges = self.edges[self.edge_range(node)].iter().zip(0..);
        let kept = edges.filter(|(edge, _)| edge.visits >= MIN_VISITS);
        kept.map(move |(&edge, index)| ([line, &[index]].concat(), edge))
    }
}

#[cfg(test)]
mod tests {
    use crownhead_rules::{AnyGame, History, Random, with_game};

    use super::*;
    use crate::mcts::{Playouts, PuctParams};

    #[test]
    fn inner_nodes_are_the_most_visited_choices_beside_the_played_move() {
        with_game!(&AnyGame::named("english").unwrap(), game => {
            let (evaluator, random) = (&mut Playouts::default(), &mut Random::new(1));
            let mut tree = Tree::new(PuctParams { exploration: 2.0, ..PuctParams::default() });
            tree.set_root(game, &History::new(game, game.start()), evaluator, random);
            (0..400).for_each(|_| _ = tree.simulate(game, None, evaluator, random));
            let played = tree.best_move();
            let all = tree.inner_nodes(played, usize::MAX);
            assert_eq!(tree.inner_nodes(played, 3), all[..3]);

            let child = |node, &index: &u32| tree.edges[tree.edge_range(node)][index as usize].child();
            let mut visits = Vec::new();
            for (line, _) in &all {
                let node = tree.nodes[line.iter().try_fold(tree.root, child).unwrap()];
                assert!(line[0] as usize != played && node.edges > 1);
                visits.push(node.visits);
            }
            assert!(visits.is_sorted_by(|one, other| one >= other));
            assert_eq!(visits.last(), Some(&MIN_VISITS));
        });
    }
}
