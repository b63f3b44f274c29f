//! A game that notes each line that is played in it, which shows a search's tree from outside.

use std::fmt::Write;
use std::sync::{Arc, Mutex};

use crownhead_net::{Encoding, Inputs, Layout};
use crownhead_rules::{Game, Grid, Outcome, Route, SearchHints, Setup, SetupError, Side, notation};

#[derive(Clone)]
pub struct Traced<G: Game> {
    game: G,
    nodes: Arc<Mutex<Vec<Node<G::Move>>>>,
}

/// The moves that were tried in a position, in that order, and the node that each led to.
type Node<M> = Vec<(M, usize)>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TracedPosition<P> {
    position: P,
    node: usize,
}

impl<G: Game> Traced<G> {
    pub fn new(game: &G) -> Traced<G> {
        Traced { game: game.clone(), nodes: Arc::default() }
    }

    /// The lines played from a position, down to `plies`: a move a row, indented by its depth, with
    /// the count of all the positions that were reached through it.
    pub fn tree(&self, traced: &TracedPosition<G::Position>, plies: usize) -> String {
        let mut rows = String::new();
        if plies == 0 {
            return rows;
        }
        let node = self.nodes.lock().unwrap()[traced.node].clone();
        for (played, _) in node {
            let name = notation::write(&self.game, &traced.position, played);
            let next = self.play(traced, played);
            writeln!(rows, "{name} ({})", self.size(next.node)).unwrap();
            rows.extend(self.tree(&next, plies - 1).lines().map(|row| format!("  {row}\n")));
        }
        rows
    }

    fn size(&self, node: usize) -> usize {
        let node = self.nodes.lock().unwrap()[node].clone();
        1 + node.iter().map(|&(_, child)| self.size(child)).sum::<usize>()
    }

    fn root(&self, position: G::Position) -> TracedPosition<G::Position> {
        let mut nodes = self.nodes.lock().unwrap();
        nodes.push(Node::new());
        TracedPosition { position, node: nodes.len() - 1 }
    }
}

impl<G: Game> Game for Traced<G> {
    type Position = TracedPosition<G::Position>;
    type Move = G::Move;

    fn play(&self, traced: &Self::Position, played: G::Move) -> Self::Position {
        let position = self.game.play(&traced.position, played);
        let mut nodes = self.nodes.lock().unwrap();
        if let Some(&(_, node)) = nodes[traced.node].iter().find(|&&(tried, _)| tried == played) {
            return TracedPosition { position, node };
        }
        let node = nodes.len();
        nodes.push(Node::new());
        nodes[traced.node].push((played, node));
        TracedPosition { position, node }
    }

    fn start(&self) -> Self::Position {
        self.root(self.game.start())
    }

    fn position(&self, setup: &Setup) -> Result<Self::Position, SetupError> {
        Ok(self.root(self.game.position(setup)?))
    }

    fn name(&self) -> &str {
        self.game.name()
    }

    fn grid(&self) -> &Grid {
        self.game.grid()
    }

    fn to_move(&self, traced: &Self::Position) -> Side {
        self.game.to_move(&traced.position)
    }

    fn generate(&self, traced: &Self::Position, moves: &mut Vec<G::Move>) {
        self.game.generate(&traced.position, moves);
    }

    fn final_outcome(&self, traced: &Self::Position) -> Outcome {
        self.game.final_outcome(&traced.position)
    }

    fn key(&self, traced: &Self::Position) -> u64 {
        self.game.key(&traced.position)
    }

    fn setup(&self, traced: &Self::Position) -> Setup {
        self.game.setup(&traced.position)
    }

    fn route(&self, traced: &Self::Position, played: G::Move) -> Route {
        self.game.route(&traced.position, played)
    }

    fn is_drawn_by_count(&self, traced: &Self::Position) -> bool {
        self.game.is_drawn_by_count(&traced.position)
    }

    fn reversible_plies(&self, traced: &Self::Position) -> usize {
        self.game.reversible_plies(&traced.position)
    }

    fn search_hints(&self) -> &impl SearchHints<Self> {
        self
    }
}

impl<G: Game> SearchHints<Self> for Traced<G> {
    fn is_compulsory_capture(&self, played: G::Move) -> bool {
        self.game.search_hints().is_compulsory_capture(played)
    }
}

impl<G: Encoding> Encoding for Traced<G> {
    fn layout(&self) -> Layout {
        self.game.layout()
    }

    fn inputs(&self, traced: &Self::Position, inputs: &mut Inputs) {
        self.game.inputs(&traced.position, inputs);
    }

    fn policy_rows(&self, traced: &Self::Position, played: G::Move, row: impl FnMut(usize)) {
        self.game.policy_rows(&traced.position, played, row);
    }
}
