use crownhead_rules::{Game, GameInfo, History, Random};
use crownhead_search::{Equipment, Limits, SearchResult, Searcher};

use crate::offer::{declared_rules, moves_and_aim};
use crate::{Dialect, HubLine, Parameters, ProtocolError};

/// A game with the search that plays it.
pub struct Engine(pub(crate) Box<dyn AnyEngine>);

impl Engine {
    /// An engine that stands at the start of the game. `random` makes the search's random choices.
    pub fn searching<G: Game>(
        game: &G,
        dialect: Dialect,
        searcher: Box<dyn Searcher<G>>,
        random: Random,
    ) -> Engine {
        Engine(Box::new(Typed::new(game, dialect, searcher, random)))
    }

    /// The same with this equipment, which a client can change by the parameters `threads`,
    /// `tt-size` and `bb-size`.
    pub fn equipped<G: Game>(
        game: &G,
        dialect: Dialect,
        mut searcher: Box<dyn Searcher<G>>,
        random: Random,
        equipment: Equipment<G>,
    ) -> Engine {
        searcher.equip(&equipment);
        let equipment = Some(equipment);
        Engine(Box::new(Typed { equipment, ..Typed::new(game, dialect, searcher, random) }))
    }
}

/// An engine seen through the protocol's text, so that a server can change its game.
pub(crate) trait AnyEngine: Send {
    fn game_name(&self) -> &str;
    /// The protocol's own name for the game, if it has one.
    fn variant_name(&self) -> Option<&'static str>;
    fn declared_rules(&self) -> Option<String>;
    /// What two games share if they differ only in their starts and draws.
    fn moves_and_aim(&self) -> Option<String>;
    /// The text of the position that its games start from.
    fn start(&self) -> String;
    fn set_dialect(&mut self, dialect: Dialect);
    /// Its `param` lines, but for `variant`.
    fn declared_parameters(&self) -> Vec<HubLine>;
    fn apply(&mut self, parameters: Parameters);
    fn new_game(&mut self);
    fn set_position(&mut self, line: &Result<HubLine, ProtocolError>) -> Result<(), ProtocolError>;

    /// Gives the `done` line. Each `info` line goes to `report`, the last being about that move.
    fn search(
        &mut self,
        limits: &Limits,
        report: &dyn Fn(HubLine),
    ) -> Result<HubLine, ProtocolError>;
}

struct Typed<G: Game> {
    game: G,
    dialect: Dialect,
    searcher: Box<dyn Searcher<G>>,
    random: Random,
    /// A refused position leaves none, or the next move would be for the one before.
    history: Result<History<G>, ProtocolError>,
    /// What it started with, if it takes parameters.
    equipment: Option<Equipment<G>>,
}

impl<G: Game> Typed<G> {
    fn new(game: &G, dialect: Dialect, searcher: Box<dyn Searcher<G>>, random: Random) -> Typed<G> {
        let history = Ok(History::new(game, game.start()));
        Typed { game: game.clone(), dialect, searcher, random, history, equipment: None }
    }
}

impl<G: Game> AnyEngine for Typed<G> {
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
        let Typed { game, dialect, searcher, random, history, .. } = self;
        let refused = |error| ProtocolError(format!("the last position was refused: {error}"));
        let history = history.as_ref().map_err(refused)?;
        let no_move = || ProtocolError("there is no legal move".to_owned());
        if game.moves(history.position()).is_empty() {
            return Err(no_move());
        }
        let started = limits.timer.now();
        let spell = |verdict: &SearchResult<G::Move>| {
            // A search of the user's own may have changed its move and left its line.
            let has_line = verdict.line.first() == Some(&verdict.best);
            let line = if has_line { &verdict.line } else { std::slice::from_ref(&verdict.best) };
            dialect.write_moves(game, history.position(), line)
        };
        let mut progress = |verdict: &SearchResult<G::Move>| {
            let seconds = (limits.timer.now() - started).as_secs_f64();
            report(info(verdict, &spell(verdict), seconds));
        };
        let found = searcher.search_with_progress(history, limits, random, &mut progress);
        let verdict = found.ok_or_else(no_move)?;
        progress(&verdict);
        Ok(done(&spell(&verdict)))
    }
}

fn info<M>(verdict: &SearchResult<M>, line: &[String], seconds: f64) -> HubLine {
    // Clients read a score past 90 as a win, a hundredth short of 100 for each ply to go.
    let win = |plies: i32| {
        (100.0 - (plies.unsigned_abs().min(999) as f32) / 100.0).copysign(plies as f32)
    };
    HubLine::new("info")
        .with("depth", verdict.depth)
        .with("score", format_args!("{:.2}", verdict.proven_plies.map_or(verdict.value, win)))
        .with("nodes", verdict.nodes)
        .with("time", format_args!("{seconds:.3}"))
        .with("pv", line.join(" "))
}

fn done(line: &[String]) -> HubLine {
    let pairs = ["move", "ponder"].into_iter().zip(line);
    pairs.fold(HubLine::new("done"), |done, (key, name)| done.with(key, name))
}
