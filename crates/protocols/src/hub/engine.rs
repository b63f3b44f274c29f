//! What a Hub server serves: a game, a searcher, and the current position.

use crownhead_rules::{Game, GameInfo, History, Random};
use crownhead_search::{Equipment, Limits, SearchResult, Searcher};

use super::negotiation::{declared_rules, moves_and_aim};
use crate::{Dialect, HubLine, Parameters, ProtocolError};

/// A game with the search that plays it.
pub struct Engine(pub(crate) Box<dyn AnyEngine>);

impl Engine {
    /// An engine at the start of the game. `random` makes the search's random choices.
    pub fn searching<G: Game>(
        game: &G,
        dialect: Dialect,
        searcher: Box<dyn Searcher<G>>,
        random: Random,
    ) -> Engine {
        Engine(Box::new(GameEngine::new(game, dialect, searcher, random)))
    }

    /// An engine whose searcher has this equipment, which a client can change by the parameters
    /// `threads`, `tt-size` and `bb-size`.
    pub fn equipped<G: Game>(
        game: &G,
        dialect: Dialect,
        mut searcher: Box<dyn Searcher<G>>,
        random: Random,
        equipment: Equipment<G>,
    ) -> Engine {
        searcher.equip(&equipment);
        let engine = GameEngine::new(game, dialect, searcher, random);
        Engine(Box::new(GameEngine { equipment: Some(equipment), ..engine }))
    }
}

/// An engine with its game's type erased, so that one server can hold engines of several games.
pub(crate) trait AnyEngine: Send {
    fn game_name(&self) -> &str;
    /// The protocol's own name for the game, if it has one.
    fn variant_name(&self) -> Option<&'static str>;
    fn declared_rules(&self) -> Option<String>;
    /// A description of the rules that is equal for games that differ only in starts and draws.
    fn moves_and_aim(&self) -> Option<String>;
    /// The text of the game's starting position.
    fn start(&self) -> String;
    fn set_dialect(&mut self, dialect: Dialect);
    /// The engine's `param` lines, except the one for `variant`.
    fn declared_parameters(&self) -> Vec<HubLine>;
    fn apply(&mut self, parameters: Parameters);
    fn new_game(&mut self);
    fn set_position(&mut self, line: &Result<HubLine, ProtocolError>) -> Result<(), ProtocolError>;

    /// Searches, and returns the `done` line. Each `info` line goes to `report`, and the last of
    /// them is about the chosen move.
    fn search(
        &mut self,
        limits: &Limits,
        report: &dyn Fn(HubLine),
    ) -> Result<HubLine, ProtocolError>;
}

struct GameEngine<G: Game> {
    game: G,
    dialect: Dialect,
    searcher: Box<dyn Searcher<G>>,
    random: Random,
    /// A refused position is kept as an error, so that no move is given for the one before it.
    history: Result<History<G>, ProtocolError>,
    /// The equipment that the engine started with, if it takes parameters.
    equipment: Option<Equipment<G>>,
}

impl<G: Game> GameEngine<G> {
    fn new(game: &G, dialect: Dialect, searcher: Box<dyn Searcher<G>>, random: Random) -> Self {
        let history = Ok(History::new(game, game.start()));
        GameEngine { game: game.clone(), dialect, searcher, random, history, equipment: None }
    }
}

impl<G: Game> AnyEngine for GameEngine<G> {
    fn game_name(&self) -> &str {
        self.game.name()
    }

    fn variant_name(&self) -> Option<&'static str> {
        GameInfo::of(&self.game)?.hub_variant
    }

    fn declared_rules(&self) -> Option<String> {
        declared_rules(&self.game)
    }

    fn moves_and_aim(&self) -> Option<String> {
        moves_and_aim(&self.game)
    }

    fn start(&self) -> String {
        self.dialect.write_position(&self.game, &self.game.start())
    }

    fn set_dialect(&mut self, dialect: Dialect) {
        self.dialect = dialect;
    }

    fn declared_parameters(&self) -> Vec<HubLine> {
        self.equipment.iter().flat_map(Parameters::declared).collect()
    }

    fn apply(&mut self, parameters: Parameters) {
        if let Some(equipment) = &self.equipment {
            self.searcher.equip(&parameters.applied_to(equipment));
        }
    }

    fn new_game(&mut self) {
        self.searcher.new_game();
    }

    fn set_position(&mut self, line: &Result<HubLine, ProtocolError>) -> Result<(), ProtocolError> {
        let read = |line| self.dialect.read_history(&self.game, line);
        self.history = line.as_ref().map_err(Clone::clone).and_then(read);
        self.history.as_ref().map(drop).map_err(Clone::clone)
    }

    fn search(
        &mut self,
        limits: &Limits,
        report: &dyn Fn(HubLine),
    ) -> Result<HubLine, ProtocolError> {
        let GameEngine { game, dialect, searcher, random, history, .. } = self;
        let refused = |error| ProtocolError(format!("the last position was refused: {error}"));
        let history = history.as_ref().map_err(refused)?;
        let no_move = || ProtocolError("there is no legal move".to_owned());
        if game.moves(history.position()).is_empty() {
            return Err(no_move());
        }
        let started = limits.timer.now();
        let spell = |result: &SearchResult<G::Move>| {
            // A user's own searcher may have changed its best move without changing its line.
            let has_line = result.line.first() == Some(&result.best);
            let line = if has_line { &result.line } else { std::slice::from_ref(&result.best) };
            dialect.write_moves(game, history.position(), line)
        };
        let mut progress = |result: &SearchResult<G::Move>| {
            let seconds = (limits.timer.now() - started).as_secs_f64();
            report(info(result, &spell(result), seconds));
        };
        let found = searcher.search_with_progress(history, limits, random, &mut progress);
        let result = found.ok_or_else(no_move)?;
        progress(&result);
        Ok(done(&spell(&result)))
    }
}

fn info<M>(result: &SearchResult<M>, line: &[String], seconds: f64) -> HubLine {
    // Clients read a score above 90 as a win: 100, less 0.01 for each ply to go.
    let win = |plies: i32| {
        (100.0 - (plies.unsigned_abs().min(999) as f32) / 100.0).copysign(plies as f32)
    };
    HubLine::new("info")
        .with("depth", result.depth)
        .with("score", format_args!("{:.2}", result.proven_plies.map_or(result.value, win)))
        .with("nodes", result.nodes)
        .with("time", format_args!("{seconds:.3}"))
        .with("pv", line.join(" "))
}

fn done(line: &[String]) -> HubLine {
    let pairs = ["move", "ponder"].into_iter().zip(line);
    pairs.fold(HubLine::new("done"), |done, (key, name)| done.with(key, name))
}
