//! Backing a leaf's chances up its path: as a mean, by minimax, and as a proof.

use crownhead_net::Wdl;
use crownhead_rules::Game;

use super::{Edge, Node, Proof, Tree};
use crate::mcts::argmax;

/// An edge's value when its move wins at once. It outweighs any pull to explore.
const PROVEN: f32 = 1e6;

impl<G: Game> Tree<G> {
    /// Adds the leaf's chances to each node on the path, from that node's mover's side.
    #[inline]
    pub(super) fn back_up(&mut self, leaf: usize, mut chances: Wdl) {
        let (discount, share) = (self.puct.discount, self.puct.minimax_share);
        self.nodes[leaf].record(chances);
        self.nodes[leaf].minimax = chances;
        let mut child = leaf;
        for step in (0..self.path.len()).rev() {
            let (node, edge) = self.path[step];
            let below = self.nodes[child];
            chances = chances.a_ply_earlier(discount);
            self.nodes[node].record(chances);
            let edge = &mut self.edges[edge];
            edge.visits += 1.0;
            edge.minimax = -discount * below.minimax.value();
            edge.value = match below.proof {
                Proof::Open | Proof::Draw => {
                    let mean = discount * (below.losses - below.wins) / below.visits;
                    mean + share * (edge.minimax - mean)
                }
                Proof::Loss { plies } => PROVEN - f32::from(plies),
                Proof::Win { plies } => f32::from(plies) - PROVEN,
            };
            if share > 0.0 {
                self.nodes[node].minimax = self.minimax(node);
            }
            if below.proof != Proof::Open {
                self.prove(node);
            }
            child = node;
        }
    }

    /// The minimax chances after the best of a node's tried moves. Where they are worse than the
    /// node's evaluation, a move that is still untried may be the reason. So they are moved towards
    /// the evaluation, by the untried moves' share of the prior.
    #[inline]
    fn minimax(&self, node: usize) -> Wdl {
        let edges = &self.edges[self.edge_range(node)];
        let best = edges[argmax(edges.iter().map(|edge| edge.minimax))].child();
        let best = best.map_or(Wdl::DRAW, |child| self.nodes[child].minimax);
        let best = best.a_ply_earlier(self.puct.discount);
        let untried = edges.iter().map(|edge| edge.prior * f32::from(edge.child.is_none()));
        let evaluation = self.nodes[node].evaluation;
        best.lerp(evaluation, untried.sum::<f32>() * f32::from(evaluation.value() > best.value()))
    }

    /// A position is won if one move wins, and drawn or lost only when all its moves are proven.
    fn prove(&mut self, node: usize) {
        let edges = &self.edges[self.edge_range(node)];
        let proof = |edge: &Edge| edge.child().map_or(Proof::Open, |child| self.nodes[child].proof);
        let best = proof(&edges[argmax(edges.iter().map(|edge| edge.value))]);
        self.nodes[node].proof = match best {
            Proof::Loss { plies } => Proof::Win { plies: plies + 1 },
            _ if edges.iter().any(|edge| proof(edge) == Proof::Open) => return,
            Proof::Win { plies } => Proof::Loss { plies: plies + 1 },
            _ => {
                // The edge above takes its value from these.
                self.nodes[node].wins = 0.0;
                self.nodes[node].losses = 0.0;
                self.nodes[node].minimax = Wdl::DRAW;
                Proof::Draw
            }
        };
    }

    /// The chances of the mover at a node that has been visited or proven.
    pub(super) fn chances(&self, node: usize) -> Wdl {
        let Node { proof, visits, wins, losses, minimax, .. } = self.nodes[node];
        let left = |plies| (0..plies).fold(1.0, |left, _| left * self.puct.discount);
        match proof {
            Proof::Open => Wdl::from_win_loss(wins / visits, losses / visits)
                .lerp(minimax, self.puct.minimax_share),
            Proof::Draw => Wdl::DRAW,
            Proof::Win { plies } => Wdl::from_win_loss(left(plies), 0.0),
            Proof::Loss { plies } => Wdl::from_win_loss(0.0, left(plies)),
        }
    }
}

impl<P> Node<P> {
    #[inline]
    pub(super) fn record(&mut self, chances: Wdl) {
        self.visits += 1.0;
        self.wins += chances.win;
        self.losses += chances.loss;
    }
}

#[cfg(test)]
mod tests {
    use crownhead_rules::other_games::InARow;
    use crownhead_rules::{History, Random};

    use super::*;
    use crate::mcts::{Evaluator, PuctParams};

    /// Finds every position drawn, except one that its mover has nearly lost.
    struct Trap<P>(P);

    impl<G: Game> Evaluator<G> for Trap<G::Position> {
        fn evaluate(
            &mut self,
            _: &G,
            position: &G::Position,
            _: &[G::Move],
            logits: &mut [f32],
            _: &mut Random,
        ) -> Wdl {
            logits.fill(0.0);
            Wdl::from_win_loss(0.0, 0.9 * f32::from(*position == self.0))
        }
    }

    #[test]
    fn minimax_trusts_a_refutation_as_soon_as_it_is_found() {
        let game = InARow::tic_tac_toe();
        let play = |position, index: usize| game.play(&position, game.moves(&position)[index]);
        // The first move is refuted by the last of its eight replies, which are tried in turn.
        let value = |minimax_share| {
            let trap = &mut Trap(play(play(game.start(), 0), 7));
            let random = &mut Random::new(1);
            let puct = PuctParams { minimax_share, discount: 1.0, ..PuctParams::default() };
            let mut tree = Tree::new(puct);
            tree.set_root(&game, &History::new(&game, game.start()), trap, random);
            (0..9).for_each(|_| _ = tree.simulate(&game, Some(0), trap, random));
            let value = tree.chances_after(0).unwrap().value();
            assert!((value - tree.root_edges()[0].value).abs() < 1e-6);
            (100.0 * value).round()
        };
        assert_eq!([0.0, 0.5, 1.0].map(value), [-10.0, -50.0, -90.0]);
    }
}
