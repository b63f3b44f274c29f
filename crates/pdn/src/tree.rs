//! A recorded game as a tree of legal moves.

use crownhead_rules::{Game, History, Outcome};

use crate::{Annotation, Tags};

/// A recorded game: its tags, its result, and its legal moves with their variations and comments.
#[derive(Clone, Debug)]
pub struct GameTree<G: Game> {
    /// The tags. `Result`, `GameType`, `Variant` and `FEN` are written from the game itself.
    pub tags: Tags,
    /// The result of the main line. It need not follow from the moves, since a side may resign.
    pub result: Option<Outcome>,
    /// Nodes refer to each other by index, so that a long game causes no deep recursion.
    nodes: Vec<Node<G>>,
}

/// Identifies a position in a [`GameTree`]. It stays valid through any change to the tree, and is
/// greater than the ids of its ancestors.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct NodeId(usize);

#[derive(Clone, Debug)]
struct Node<G: Game> {
    position: G::Position,
    /// The parent node, and the move that leads from it to this node.
    origin: Option<(NodeId, G::Move)>,
    annotation: Annotation,
    branches: Vec<NodeId>,
}

impl NodeId {
    /// The position before any move.
    pub const START: NodeId = NodeId(0);
}

impl<G: Game> Node<G> {
    fn new(position: G::Position, origin: Option<(NodeId, G::Move)>) -> Node<G> {
        Node { position, origin, annotation: Annotation::default(), branches: Vec::new() }
    }
}

impl<G: Game> GameTree<G> {
    /// A game with no moves.
    pub fn new(start: G::Position) -> GameTree<G> {
        GameTree { tags: Tags::default(), result: None, nodes: vec![Node::new(start, None)] }
    }

    /// A game of these moves, with its result if the rules have ended it.
    pub fn from_history(game: &G, history: &History<G>) -> GameTree<G> {
        let mut tree = GameTree::new(history.positions()[0]);
        tree.result = history.outcome(game);
        tree.add_line(game, NodeId::START, history.moves());
        tree
    }

    /// The game with this tag set.
    pub fn with_tag(mut self, name: &str, value: impl ToString) -> GameTree<G> {
        self.tags.set(name, value);
        self
    }

    /// The start and the moves of the main line.
    pub fn main_line(&self, game: &G) -> History<G> {
        self.history(game, self.end())
    }

    /// The nodes that the moves of the main line lead to, one for each ply.
    pub fn main_nodes(&self) -> Vec<NodeId> {
        self.line(NodeId::START).skip(1).collect()
    }

    /// The position at a node.
    pub fn position(&self, at: NodeId) -> &G::Position {
        &self.nodes[at.0].position
    }

    /// The node one move earlier, unless `at` is the start.
    pub fn parent(&self, at: NodeId) -> Option<NodeId> {
        self.nodes[at.0].origin.map(|(parent, _)| parent)
    }

    /// The move that leads to a node, unless it is the start.
    pub fn played(&self, at: NodeId) -> Option<G::Move> {
        self.nodes[at.0].origin.map(|(_, played)| played)
    }

    /// The children of a node, with the main move's first.
    pub fn branches(&self, at: NodeId) -> &[NodeId] {
        &self.nodes[at.0].branches
    }

    /// The annotation of the move that leads to a node.
    pub fn annotation(&self, at: NodeId) -> &Annotation {
        &self.nodes[at.0].annotation
    }

    /// Gives write access to the annotation of the move that leads to a node.
    pub fn annotation_mut(&mut self, at: NodeId) -> &mut Annotation {
        &mut self.nodes[at.0].annotation
    }

    /// The end of the main line.
    pub fn end(&self) -> NodeId {
        self.line(NodeId::START).last().unwrap_or(NodeId::START)
    }

    /// The nodes from the start to `to`, including both.
    pub fn path(&self, to: NodeId) -> Vec<NodeId> {
        let mut path = Vec::from_iter(std::iter::successors(Some(to), |&at| self.parent(at)));
        path.reverse();
        path
    }

    /// The game from the start to the node `to`.
    pub fn history(&self, game: &G, to: NodeId) -> History<G> {
        let mut history = History::new(game, *self.position(NodeId::START));
        let moves = self.path(to).into_iter().filter_map(|at| self.played(at));
        moves.for_each(|played| history.play(game, played));
        history
    }

    /// Every node that has not been removed, in the order in which they were added.
    pub fn all(&self) -> Vec<NodeId> {
        let mut all = vec![NodeId::START];
        let mut visited = 0;
        while let Some(&at) = all.get(visited) {
            all.extend(self.branches(at));
            visited += 1;
        }
        all.sort_unstable();
        all
    }

    /// The node that a move leads to, if the tree has that move.
    pub fn find(&self, from: NodeId, played: G::Move) -> Option<NodeId> {
        self.branches(from).iter().copied().find(|&branch| self.played(branch) == Some(played))
    }

    /// Adds a legal move: as the main one if `from` had none, and otherwise as a variation.
    pub fn add(&mut self, game: &G, from: NodeId, played: G::Move) -> NodeId {
        let reached = NodeId(self.nodes.len());
        self.nodes.push(Node::new(game.play(self.position(from), played), Some((from, played))));
        self.nodes[from.0].branches.push(reached);
        reached
    }

    /// Adds a sequence of legal moves. The first starts a variation if `from` already has a move.
    pub fn add_line(&mut self, game: &G, from: NodeId, moves: &[G::Move]) {
        moves.iter().fold(from, |from, &played| self.add(game, from, played));
    }

    /// Makes the move that leads to `at` the main move of its parent.
    pub fn put_first(&mut self, at: NodeId) {
        if let Some(parent) = self.parent(at) {
            self.nodes[parent.0].branches.sort_by_key(|&branch| branch != at);
        }
    }

    /// Removes the move that leads to `at`, with all that follows it.
    pub fn remove(&mut self, at: NodeId) {
        if let Some(parent) = self.parent(at) {
            self.nodes[parent.0].branches.retain(|&branch| branch != at);
        }
    }

    /// Removes every move from the node `at`, with all that follows them.
    pub fn cut(&mut self, at: NodeId) {
        self.nodes[at.0].branches.clear();
    }

    /// The node `from`, and the nodes that main moves lead to from there.
    fn line(&self, from: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(from), |&at| self.branches(at).first().copied())
    }
}
