//! What a Hub server serves: a game, a searcher, and the current position.

use crownhead_rules::{Game, GameInfo, History, Random};
use crownhead_search::{Equipment, Limits, SearchResult, Searcher};

use super::negotiation::{declared_rules, moves_and_aim};
use crate::{Dialect, HubLine, Parameters, ProtocolError};

/// A game with the search that plays it.
pub struct Engine {
    pub(crate) game_name: String,
    /// The protocol's own name for the game, if it has one.
    pub(crate) variant_name: Option<&'static str>,
    pub(crate) declared_rules: Option<String>,
    /// A description of the rules that is equal for games that differ only in starts and draws.
    pub(crate) moves_and_aim: Option<String>,
    /// The engine's `param` lines, except the one for `variant`.
    pub(crate) declared_parameters: Vec<HubLine>,
    pub(crate) state: Box<dyn AnyEngine>,
}

impl Engine {
    /// An engine at the start of the game. `random` makes the search's random choices. A client can
    /// change the searcher's equipment by the parameters `threads`, `tt-size` and `bb-size`.
    pub fn new<G: Game>(
        game: &G,
        dialect: Dialect,
        mut searcher: Box<dyn Searcher<G>>,
        random: Random,
        equipment: Equipment<G>,
    ) -> Engine {
        searcher.equip(&equipment);
        let history = Ok(History::new(game, game.start()));
        Engine {
            game_name: game.name().to_owned(),
            variant_name: GameInfo::of(game).and_then(|info| info.hub_variant),
            declared_rules: declared_rules(game),
            moves_and_aim: moves_and_aim(game),
            declared_parameters: Parameters::declared(&equipment),
            state: Box::new(GameEngine {
                game: game.clone(),
                dialect,
                searcher,
                random,
                history,
                equipment,
            }),
        }
    }

    /// The value of the `variant` parameter that chooses this engine.
    pub(crate) fn variant(&self) -> &str {
        self.variant_name.unwrap_or(&self.game_name)
    }
}

/// An engine with its game's type erased, so that one server can hold engines of several games.
pub(crate) trait AnyEngine: Send {
    /// The text of the game's starting position.
    fn start(&self) -> String;
    fn set_dialect(&mut self, dialect: Dialect);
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
    /// The equipment that the engine started with.
    equipment: Equipment<G>,
}

impl<G: Game> AnyEngine for GameEngine<G> {
    fn start(&self) -> String {
        self.dialect.write_position(&self.game, &self.game.start())
    }

    fn set_dialect(&mut self, dialect: Dialect) {
        self.dialect = dialect;
    }

    fn apply(&mut self, parameters: Parameters) {
        self.searcher.equip(&parameters.applied_to(&self.equipment));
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
