//! The search tree, and one simulation: select a leaf, expand it, and back its value up.

mod backup;
mod inner_nodes;
mod reuse;
mod root;

use std::ops::Range;

use crownhead_net::Wdl;
use crownhead_net::math::softmax;
use crownhead_rules::{Game, History, Random};
use crownhead_solver::Exact;

use super::{Evaluator, argmax};
use crate::repeats;

/// With fewer moves, computing a policy at once costs less than coming back for it.
const LAZY_POLICY_MOVES: u32 = 16;

/// The constants of PUCT (Silver et al., 2018). At each node, a simulation takes the move with the
/// largest `Q + exploration × P × √N / (1 + n)`. Q is the move's value, P its prior, n its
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
    /// The share of Q that is the minimax value of the move's subtree. The rest is the mean of its
    /// evaluations, which is slow to notice a refutation (Lanctot et al., "Monte Carlo Tree Search
    /// with Heuristic Evaluations using Implicit Minimax Backups", 2014).
    pub minimax_share: f32,
}

impl Default for PuctParams {
    fn default() -> PuctParams {
        PuctParams {
            exploration: 0.5,
            first_play_reduction: -0.05,
            discount: 0.998,
            minimax_share: 0.0,
        }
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
    /// Whether the edges' priors are set. Most leaves are visited only once, and never need them.
    has_priors: bool,
    visits: f32,
    /// The chances of a win and of a loss for this node's mover, summed over the visits.
    wins: f32,
    losses: f32,
    /// The evaluator's chances for this position.
    evaluation: Wdl,
    /// The chances by minimax over the subtree. They are updated only if `minimax_share` is above 0.
    minimax: Wdl,
}

/// A move. It keeps a copy of its child's visits and value, so that selection reads no other node.
#[derive(Clone, Copy, Debug)]
pub(super) struct Edge {
    pub prior: f32,
    pub visits: f32,
    /// The value Q, for the side that makes the move. It lies beyond ±1 once the move is
    /// proven to win or lose.
    pub value: f32,
    /// The minimax value for the same side. It is below every value until the move is tried.
    minimax: f32,
    child: Option<std::num::NonZeroU32>,
}

impl Edge {
    const UNTRIED: Edge =
        Edge { prior: 1.0, visits: 0.0, value: 0.0, minimax: f32::MIN, child: None };

    /// The node that the move leads to, once it has been tried.
    #[inline]
    fn child(&self) -> Option<usize> {
        self.child.map(|child| child.get() as usize)
    }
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
        let chances = self.expand(game, 0, evaluator, random);
        self.ensure_priors(game, 0, evaluator, random);
        self.nodes[0].record(chances);
        chances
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
        let leaf = self.descend(game, first_move, evaluator, random);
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
        evaluator: &mut impl Evaluator<G>,
        random: &mut Random,
    ) -> usize {
        self.path.clear();
        let mut node = self.root;
        loop {
            self.ensure_priors(game, node, evaluator, random);
            let edge = self.nodes[node].first_edge as usize
                + next_move.take().unwrap_or_else(|| self.select(node));
            self.path.push((node, edge));
            node = match self.edges[edge].child() {
                Some(child) => child,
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
        self.edges.resize(self.moves.len(), Edge::UNTRIED);
        self.nodes.push(Node {
            position,
            key,
            first_edge,
            edges,
            proof,
            has_priors: edges <= 1,
            visits: 0.0,
            wins: 0.0,
            losses: 0.0,
            evaluation: Wdl::DRAW,
            minimax: Wdl::DRAW,
        });
    }

    /// Evaluates a leaf, and returns its mover's chances. The priors of many moves may be left for
    /// later.
    #[inline]
    fn expand(
        &mut self,
        game: &G,
        node: usize,
        evaluator: &mut impl Evaluator<G>,
        random: &mut Random,
    ) -> Wdl {
        let Node { position, edges, .. } = &self.nodes[node];
        let value =
            if *edges >= LAZY_POLICY_MOVES { evaluator.value(game, position) } else { None };
        self.nodes[node].evaluation = value.unwrap_or_else(|| {
            self.set_priors(node, |position, moves, logits| {
                evaluator.evaluate(game, position, moves, logits, random)
            })
        });
        self.nodes[node].evaluation
    }

    /// Sets the priors of a node that has been evaluated, if they were left for later.
    #[inline]
    fn ensure_priors(
        &mut self,
        game: &G,
        node: usize,
        evaluator: &mut impl Evaluator<G>,
        random: &mut Random,
    ) {
        if !self.nodes[node].has_priors {
            self.set_priors(node, |position, moves, logits| {
                evaluator.policy(game, position, moves, logits, random);
            });
        }
    }

    /// Sets a node's priors to the softmax of the logits that `fill` gives its moves.
    #[inline]
    fn set_priors<T>(
        &mut self,
        node: usize,
        fill: impl FnOnce(&G::Position, &[G::Move], &mut [f32]) -> T,
    ) -> T {
        let range = self.edge_range(node);
        if self.logits.len() < range.len() {
            self.logits.resize(range.len(), 0.0);
        }
        let logits = &mut self.logits[..range.len()];
        let result = fill(&self.nodes[node].position, &self.moves[range.clone()], logits);
        softmax(logits);
        self.edges[range].iter_mut().zip(logits).for_each(|(edge, prior)| edge.prior = *prior);
        self.nodes[node].has_priors = true;
        result
    }

    #[inline]
    fn edge_range(&self, node: usize) -> Range<usize> {
        let Node { first_edge, edges, .. } = self.nodes[node];
        first_edge as usize..(first_edge + edges) as usize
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
        self.nodes[self.root].evaluation
    }
}
