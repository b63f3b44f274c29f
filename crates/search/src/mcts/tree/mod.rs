//! The search tree, and one simulation: select a leaf, expand it, and back its value up.

mod reuse;
mod root;

use std::ops::Range;

use crownhead_net::Wdl;
use crownhead_net::math::softmax;
use crownhead_rules::{Game, History, Random};
use crownhead_solver::Exact;

use super::{Evaluator, argmax};
use crate::repeats;

/// The constants of PUCT (Silver et al., 2018). At each node, a simulation takes the move with the
/// largest `Q + exploration × P × √N / (1 + n)`. Q is the move's mean value, P its prior, n its
/// visits, and N the visits of the node.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PuctParams {
    /// The weight of the policy against values that run from −1 to 1, often called `c_puct`.
    pub exploration: f32,
    /// First-play urgency: an untried move's Q is the node's mean value minus this. Below 0,
    /// new moves are tried sooner, which suits games in which one move can change everything.
    pub first_play_reduction: f32,
    /// The factor by which a win or a loss shrinks for each ply that it lies ahead.
    pub discount: f32,
}

impl Default for PuctParams {
    fn default() -> PuctParams {
        PuctParams { exploration: 0.5, first_play_reduction: -0.05, discount: 0.998 }
    }
}

/// What is known for certain about a position, for its mover (MCTS-Solver; Winands et al., 2008).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Proof {
    Open,
    Draw,
    Win { plies: u16 },
    Loss { plies: u16 },
}

#[derive(Clone, Copy, Debug)]
struct Node<P> {
    position: P,
    key: u64,
    first_edge: u32,
    edges: u32,
    proof: Proof,
    visits: f32,
    /// The chances of a win and of a loss for this node's mover, summed over the visits.
    wins: f32,
    losses: f32,
}

/// A move. It keeps a copy of its child's visits and value, so that selection reads no other node.
#[derive(Clone, Copy, Debug)]
pub(super) struct Edge {
    pub prior: f32,
    pub visits: f32,
    /// The mean value Q, for the side that makes the move. It lies beyond ±1 once the move is
    /// proven to win or lose.
    pub value: f32,
    child: Option<std::num::NonZeroU32>,
}

/// A search tree. Transpositions are not merged, since whether a position is a repetition depends
/// on the path to it.
///
/// Forced moves are played through without an evaluation, and wins and losses are proven as they
/// are found.
#[derive(Clone, Debug)]
pub struct Tree<G: Game> {
    puct: PuctParams,
    root: usize,
    nodes: Vec<Node<G::Position>>,
    edges: Vec<Edge>,
    /// The move of each edge, at the same index.
    moves: Vec<G::Move>,
    /// The keys of the game so far, and then of the path being walked.
    keys: Vec<u64>,
    /// The path being walked, as each node and the edge taken from it.
    path: Vec<(usize, usize)>,
    logits: Vec<f32>,
    root_evaluation: Wdl,
}

impl<G: Game> Tree<G> {
    /// An empty tree. Its memory is used again by every search.
    pub fn new(puct: PuctParams) -> Tree<G> {
        Tree {
            puct,
            root: 0,
            nodes: Vec::new(),
            edges: Vec::new(),
            moves: Vec::new(),
            keys: Vec::new(),
            path: Vec::new(),
            logits: Vec::new(),
            root_evaluation: Wdl::DRAW,
        }
    }

    /// Starts afresh from the history's last position, which must have a move, and returns the
    /// evaluator's chances for it.
    pub fn set_root(
        &mut self,
        game: &G,
        history: &History<G>,
        evaluator: &mut impl Evaluator<G>,
        random: &mut Random,
    ) -> Wdl {
        self.set_root_among(game, history, &game.moves(history.position()), evaluator, random)
    }

    /// Starts afresh like [`Tree::set_root`], with only these moves at the root.
    pub(super) fn set_root_among(
        &mut self,
        game: &G,
        history: &History<G>,
        moves: &[G::Move],
        evaluator: &mut impl Evaluator<G>,
        random: &mut Random,
    ) -> Wdl {
        self.clear();
        self.set_history(game, history);
        self.moves.extend(moves);
        self.add_node(*history.position(), game.key(history.position()), Proof::Open);
        self.root_evaluation = self.expand(game, 0, evaluator, random);
        self.nodes[0].record(self.root_evaluation);
        self.root_evaluation
    }

    /// The policy's probability for each move of the root.
    pub fn root_priors(&self) -> impl Iterator<Item = f32> + '_ {
        self.root_edges().iter().map(|edge| edge.prior)
    }

    pub(super) fn set_exploration(&mut self, exploration: f32) {
        self.puct.exploration = exploration;
    }

    pub(super) fn clear(&mut self) {
        self.root = 0;
        self.nodes.clear();
        self.edges.clear();
        self.moves.clear();
    }

    /// Keeps the keys of those earlier positions that a line could still repeat.
    fn set_history(&mut self, game: &G, history: &History<G>) {
        let keys = history.keys();
        self.keys.clear();
        self.keys.extend(
            &keys[keys.len().saturating_sub(game.reversible_plies(history.position()) + 1)..],
        );
    }

    /// Runs one simulation through a given move of the root, or the one that PUCT chooses, and
    /// returns how deep it went.
    #[inline]
    pub(super) fn simulate(
        &mut self,
        game: &G,
        first_move: Option<usize>,
        evaluator: &mut impl Evaluator<G>,
        random: &mut Random,
    ) -> usize {
        let history_length = self.keys.len();
        let leaf = self.descend(game, first_move, evaluator);
        self.keys.truncate(history_length);
        let chances = match self.nodes[leaf].proof {
            Proof::Open => self.expand(game, leaf, evaluator, random),
            _ => self.chances(leaf),
        };
        self.back_up(leaf, chances);
        self.path.len()
    }

    /// Walks down to a position that is proven, or new and has a choice of moves.
    #[inline]
    fn descend(
        &mut self,
        game: &G,
        mut next_move: Option<usize>,
        evaluator: &impl Evaluator<G>,
    ) -> usize {
        self.path.clear();
        let mut node = self.root;
        loop {
            let edge = self.nodes[node].first_edge as usize
                + next_move.take().unwrap_or_else(|| self.select(node));
            self.path.push((node, edge));
            node = match self.edges[edge].child {
                Some(child) => child.get() as usize,
                None => self.add_child(game, node, edge, evaluator),
            };
            let reached = &self.nodes[node];
            if reached.proof != Proof::Open || (reached.visits == 0.0 && reached.edges > 1) {
                return node;
            }
            self.keys.push(reached.key);
        }
    }

    /// The index of the move that [`PuctParams`] chooses at a node.
    #[inline]
    fn select(&self, node: usize) -> usize {
        let parent = &self.nodes[node];
        if parent.edges == 1 {
            return 0;
        }
        let untried =
            (parent.wins - parent.losses) / parent.visits - self.puct.first_play_reduction;
        let exploration = self.puct.exploration * parent.visits.sqrt();
        argmax(self.edges[self.edge_range(node)].iter().map(|edge| {
            let value = std::hint::select_unpredictable(edge.child.is_some(), edge.value, untried);
            value + exploration * edge.prior / (1.0 + edge.visits)
        }))
    }

    /// Adds the node that an edge leads to.
    #[inline]
    fn add_child(
        &mut self,
        game: &G,
        parent: usize,
        edge: usize,
        evaluator: &impl Evaluator<G>,
    ) -> usize {
        let position = game.play(&self.nodes[parent].position, self.moves[edge]);
        let key = game.key(&position);
        game.generate(&position, &mut self.moves);
        let proof = if self.moves.len() == self.edges.len() {
            match Wdl::from_outcome(game.final_outcome(&position), game.to_move(&position)) {
                Wdl::WIN => Proof::Win { plies: 0 },
                Wdl::LOSS => Proof::Loss { plies: 0 },
                _ => Proof::Draw,
            }
        } else if game.is_drawn_by_count(&position)
            || repeats(key, &self.keys, game.reversible_plies(&position))
        {
            self.moves.truncate(self.edges.len());
            Proof::Draw
        } else if let Some(value) = evaluator.exact(&position) {
            self.moves.truncate(self.edges.len());
            match value {
                Exact::Win(plies) => Proof::Win { plies },
                Exact::Draw => Proof::Draw,
                Exact::Loss(plies) => Proof::Loss { plies },
            }
        } else {
            Proof::Open
        };
        let child = self.nodes.len();
        self.add_node(position, key, proof);
        self.edges[edge].child = std::num::NonZeroU32::new(child as u32);
        child
    }

    /// Adds a node for the moves that have no edges yet.
    #[inline]
    fn add_node(&mut self, position: G::Position, key: u64, proof: Proof) {
        let first_edge = self.edges.len() as u32;
        let edges = (self.moves.len() - self.edges.len()) as u32;
        self.edges
            .resize(self.moves.len(), Edge { prior: 1.0, visits: 0.0, value: 0.0, child: None });
        self.nodes.push(Node {
            position,
            key,
            first_edge,
            edges,
            proof,
            visits: 0.0,
            wins: 0.0,
            losses: 0.0,
        });
    }

    /// Evaluates a leaf: sets the priors of its moves, and returns its mover's chances.
    #[inline]
    fn expand(
        &mut self,
        game: &G,
        node: usize,
        evaluator: &mut impl Evaluator<G>,
        random: &mut Random,
    ) -> Wdl {
        let range = self.edge_range(node);
        if self.logits.len() < range.len() {
            self.logits.resize(range.len(), 0.0);
        }
        let logits = &mut self.logits[..range.len()];
        let chances = evaluator.evaluate(
            game,
            &self.nodes[node].position,
            &self.moves[range.clone()],
            logits,
            random,
        );
        softmax(logits);
        self.edges[range].iter_mut().zip(logits).for_each(|(edge, prior)| edge.prior = *prior);
        chances
    }

    /// Adds the leaf's chances to each node on the path, from that node's mover's side.
    #[inline]
    fn back_up(&mut self, leaf: usize, mut chances: Wdl) {
        self.nodes[leaf].record(chances);
        let mut child = leaf;
        for step in (0..self.path.len()).rev() {
            let (node, edge) = self.path[step];
            let below = self.nodes[child];
            chances = chances.a_ply_earlier(self.puct.discount);
            self.nodes[node].record(chances);
            self.edges[edge].visits += 1.0;
            self.edges[edge].value = match below.proof {
                Proof::Open | Proof::Draw => {
                    self.puct.discount * (below.losses - below.wins) / below.visits
                }
                Proof::Loss { plies } => PROVEN - f32::from(plies),
                Proof::Win { plies } => f32::from(plies) - PROVEN,
            };
            if below.proof != Proof::Open {
                self.prove(node);
            }
            child = node;
        }
    }

    /// A position is won if one move wins, and drawn or lost only when all its moves are proven.
    fn prove(&mut self, node: usize) {
        let edges = &self.edges[self.edge_range(node)];
        let proof = |edge: &Edge| {
            edge.child.map_or(Proof::Open, |child| self.nodes[child.get() as usize].proof)
        };
        let best = proof(&edges[argmax(edges.iter().map(|edge| edge.value))]);
        self.nodes[node].proof = match best {
            Proof::Loss { plies } => Proof::Win { plies: plies + 1 },
            _ if edges.iter().any(|edge| proof(edge) == Proof::Open) => return,
            Proof::Win { plies } => Proof::Loss { plies: plies + 1 },
            _ => {
                // The edge above takes its value from these sums.
                self.nodes[node].wins = 0.0;
                self.nodes[node].losses = 0.0;
                Proof::Draw
            }
        };
    }

    #[inline]
    fn edge_range(&self, node: usize) -> Range<usize> {
        let Node { first_edge, edges, .. } = self.nodes[node];
        first_edge as usize..(first_edge + edges) as usize
    }

    /// The chances of the mover at a node that has been visited or proven.
    fn chances(&self, node: usize) -> Wdl {
        let Node { proof, visits, wins, losses, .. } = self.nodes[node];
        let left = |plies| (0..plies).fold(1.0, |left, _| left * self.puct.discount);
        match proof {
            Proof::Open => Wdl::from_win_loss(wins / visits, losses / visits),
            Proof::Draw => Wdl::DRAW,
            Proof::Win { plies } => Wdl::from_win_loss(left(plies), 0.0),
            Proof::Loss { plies } => Wdl::from_win_loss(0.0, left(plies)),
        }
    }

    const NODE_BYTES: usize = size_of::<Node<G::Position>>();
    const EDGE_BYTES: usize = size_of::<Edge>() + size_of::<G::Move>();

    pub(super) fn bytes(&self) -> usize {
        self.nodes.len() * Self::NODE_BYTES + self.edges.len() * Self::EDGE_BYTES
    }

    /// Reserves room for the tree to grow to this many bytes, since reallocating it later would take
    /// twice the memory. Pages that are never touched cost nothing.
    pub(super) fn make_room(&mut self, bytes: usize) {
        let more = bytes.saturating_sub(self.bytes());
        let _ = self.nodes.try_reserve_exact(more / Self::NODE_BYTES);
        let _ = self.edges.try_reserve_exact(more / Self::EDGE_BYTES);
        let _ = self.moves.try_reserve_exact(more / Self::EDGE_BYTES);
    }

    pub(super) fn root_edges(&self) -> &[Edge] {
        &self.edges[self.edge_range(self.root)]
    }

    pub(super) fn root_edges_mut(&mut self) -> &mut [Edge] {
        let range = self.edge_range(self.root);
        &mut self.edges[range]
    }

    pub(super) fn root_proof(&self) -> Proof {
        self.nodes[self.root].proof
    }

    pub(super) fn root_evaluation(&self) -> Wdl {
        self.root_evaluation
    }
}

/// An edge's value when its move wins at once. It outweighs any pull to explore.
const PROVEN: f32 = 1e6;

impl<P> Node<P> {
    #[inline]
    fn record(&mut self, chances: Wdl) {
        self.visits += 1.0;
        self.wins += chances.win;
        self.losses += chances.loss;
    }
}
