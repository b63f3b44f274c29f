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
pub struct Place<P> {
    position: P,
    node: usize,
}

impl<G: Game> Traced<G> {
    pub fn new(game: &G) -> Traced<G> {
        Traced { game: game.clone(), nodes: Arc::default() }
    }

    /// The lines played from a place, down to `plies`: a move a row, indented by its depth, with
    /// the count of all the positions that were reached through it.
    pub fn tree(&self, place: &Place<G::Position>, plies: usize) -> String {
        let mut rows = String::new();
        if plies == 0 {
            return rows;
        }
        let node = self.nodes.lock().unwrap()[place.node].clone();
        for (played, _) in node {
            let name = notation::write(&self.game, &place.position, played);
            let next = self.play(place, played);
            writeln!(rows, "{name} ({})", self.size(next.node)).unwrap();
            rows.extend(self.tree(&next, plies - 1).lines().map(|row| format!("  {row}\n")));
        }
        rows
    }

    fn size(&self, node: usize) -> usize {
        let node = self.nodes.lock().unwrap()[node].clone();
        1 + node.iter().map(|&(_, child)| self.size(child)).sum::<usize>()
    }

    fn root(&self, position: G::Position) -> Place<G::Position> {
        let mut nodes = self.nodes.lock().unwrap();
        nodes.push(Node::new());
        Place { position, node: nodes.len() - 1 }
    }
}

impl<G: Game> Game for Traced<G> {
    type Position = Place<G::Position>;
    type Move = G::Move;

    fn play(&self, place: &Self::Position, played: G::Move) -> Self::Position {
        let position = self.game.play(&place.position, played);
        let mut nodes = self.nodes.lock().unwrap();
        if let Some(&(_, node)) = nodes[place.node].iter().find(|&&(tried, _)| tried == played) {
            return Place { position, node };
        }
        let node = nodes.len();
        nodes.push(Node::new());
        nodes[place.node].push((played, node));
        Place { position, node }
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

    fn to_move(&self, place: &Self::Position) -> Side {
        self.game.to_move(&place.position)
    }

    fn generate(&self, place: &Self::Position, moves: &mut Vec<G::Move>) {
        self.game.generate(&place.position, moves);
    }

    fn final_outcome(&self, place: &Self::Position) -> Outcome {
        self.game.final_outcome(&place.position)
    }

    fn key(&self, place: &Self::Position) -> u64 {
        self.game.key(&place.position)
    }

    fn setup(&self, place: &Self::Position) -> Setup {
        self.game.setup(&place.position)
    }

    fn route(&self, place: &Self::Position, played: G::Move) -> Route {
        self.game.route(&place.position, played)
    }

    fn is_drawn_by_count(&self, place: &Self::Position) -> bool {
        self.game.is_drawn_by_count(&place.position)
    }

    fn reversible_plies(&self, place: &Self::Position) -> usize {
        self.game.reversible_plies(&place.position)
    }

    fn search_hints(&self) -> &impl SearchHints<Self> {
        self
    }
}

impl<G: Game> SearchHints<Self> for Traced<G> {
    fn is_capture(&self, played: G::Move) -> bool {
        self.game.search_hints().is_capture(played)
    }
}

impl<G: Encoding> Encoding for Traced<G> {
    fn layout(&self) -> Layout {
        self.game.layout()
    }

    fn inputs(&self, place: &Self::Position, inputs: &mut Inputs) {
        self.game.inputs(&place.position, inputs);
    }

    fn policy_rows(&self, place: &Self::Position, played: G::Move, row: impl FnMut(usize)) {
        self.game.policy_rows(&place.position, played, row);
    }
}
