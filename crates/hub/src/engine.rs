use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use crownhead_rules::{Game, History};

use crate::{Dialect, Line, ProtocolError};

/// The search behind a [`Server`](crate::Server).
pub trait Thinker<G: Game>: Send {
    /// Forgets earlier searches.
    fn new_game(&mut self) {}

    /// Searches a position that has a legal move, even if a draw count has run out there.
    fn think(&mut self, history: &History<G>, budget: &Budget) -> Option<Thought<G::Move>>;
}

/// What a search may spend. With no limit it goes on until it is stopped or has nothing to learn.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Budget {
    /// The depth in plies.
    pub depth: Option<u32>,
    /// The number of positions.
    pub nodes: Option<u64>,
    /// The time.
    pub time: Option<Duration>,
    /// Whether the value is wanted, so that an only move is searched too.
    pub is_analysis: bool,
    /// Once this is set, the search gives its best move so far.
    pub stop: Arc<AtomicBool>,
}

/// What a search found.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Thought<M> {
    /// The move to play.
    pub best: M,
    /// The legal moves that are expected to follow it.
    pub sequel: Vec<M>,
    /// How good the position is for the mover.
    pub value: f32,
    /// The plies to a proven win, or to a loss if negative.
    pub proven_plies: Option<i32>,
    /// The depth reached, in plies.
    pub depth: u32,
    /// The number of positions searched.
    pub nodes: u64,
}

impl<M> Thought<M> {
    /// A move with nothing known about it.
    pub fn of(best: M) -> Thought<M> {
        Thought { best, sequel: Vec::new(), value: 0.0, proven_plies: None, depth: 0, nodes: 0 }
    }
}

impl Thought<String> {
    pub(crate) fn info(&self, elapsed: Duration) -> Line {
        // Clients read a score past 90 as a win, a hundredth short of 100 for each ply to go.
        let win = |plies: i32| {
            (100.0 - (plies.unsigned_abs().min(999) as f32) / 100.0).copysign(plies as f32)
        };
        let line = [std::slice::from_ref(&self.best), &self.sequel].concat();
        Line::new("info")
            .with("depth", self.depth)
            .with("score", format_args!("{:.2}", self.proven_plies.map_or(self.value, win)))
            .with("nodes", self.nodes)
            .with("time", format_args!("{:.3}", elapsed.as_secs_f64()))
            .with("pv", line.join(" "))
    }

    pub(crate) fn done(&self) -> Line {
        let done = Line::new("done").with("move", &self.best);
        self.sequel.iter().take(1).fold(done, |done, reply| done.with("ponder", reply))
    }
}

/// A game with the search that plays it.
pub struct Engine(pub(crate) Box<dyn AnyEngine>);

impl Engine {
    /// An engine that stands at the start of the game.
    pub fn new<G: Game>(game: &G, dialect: Dialect, thinker: impl Thinker<G> + 'static) -> Engine {
        let history = Ok(History::new(game, game.start()));
        Engine(Box::new(Typed { game: game.clone(), dialect, thinker, history }))
    }
}

/// An engine seen through the protocol's text, so that a server can change its game.
pub(crate) trait AnyEngine: Send {
    fn game_name(&self) -> &str;
    fn new_game(&mut self);
    fn set_position(&mut self, line: &Result<Line, ProtocolError>) -> Result<(), ProtocolError>;
    fn think(&mut self, budget: &Budget) -> Result<Thought<String>, ProtocolError>;
}

struct Typed<G: Game, T> {
    game: G,
    dialect: Dialect,
    thinker: T,
    /// A refused position leaves none, or the next move would be for the one before.
    history: Result<History<G>, ProtocolError>,
}

impl<G: Game, T: Thinker<G>> AnyEngine for Typed<G, T> {
    fn game_name(&self) -> &str {
        self.game.name()
    }

    fn new_game(&mut self) {
        self.thinker.new_game();
    }

    fn set_position(&mut self, line: &Result<Line, ProtocolError>) -> Result<(), ProtocolError> {
        let read = |line| self.dialect.read_history(&self.game, line);
        self.history = line.as_ref().map_err(Clone::clone).and_then(read);
        self.history.as_ref().map(drop).map_err(Clone::clone)
    }

    fn think(&mut self, budget: &Budget) -> Result<Thought<String>, ProtocolError> {
        let refused = |error| ProtocolError(format!("the last position was refused: {error}"));
        let history = self.history.as_ref().map_err(refused)?;
        let has_moves = !self.game.moves(history.position()).is_empty();
        let Thought { best, sequel, value, proven_plies, depth, nodes } = has_moves
            .then(|| self.thinker.think(history, budget))
            .flatten()
            .ok_or_else(|| ProtocolError("there is no legal move".to_owned()))?;
        let line = [vec![best], sequel].concat();
        let mut sequel = self.dialect.write_moves(&self.game, history.position(), &line);
        Ok(Thought { best: sequel.remove(0), sequel, value, proven_plies, depth, nodes })
    }
}
