//! Who plays: the baselines, networks, the solver and outside engines.

mod dxp;
mod instance;
mod options;
mod spec;
mod timing;

use std::fmt;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use crownhead_net::{Model, ModelError, Network};
use crownhead_protocols::{EngineError, HubLevel, Parameters, Timeouts};
use crownhead_rules::Game;
use crownhead_search::{
    Equipment, Limits, Method, Playable, Searcher, TimeControl, baseline, rollout,
};
use crownhead_solver::{
    DEFAULT_TABLE_PIECES, Solver, TableBuilder, Tables, TablesError, cache_folder,
};

use crate::Arbiter;
use crate::match_game::PlayerTags;
use dxp::DxpEngine;
pub(crate) use instance::{BeginError, Instance, NoMove};
use options::PlayerOptions;
pub use options::SearchOptions;
use spec::PlayerKind;
pub use spec::PlayerSpec;
pub(crate) use spec::split_path;
use timing::{ENGINE_TIME, Timing};

/// A review has this many times a match's default nodes or simulations.
const REVIEW_FACTOR: u64 = 8;
/// A DXP engine times itself, and cannot know how long its messages take.
const DXP_GRACE: Duration = Duration::from_secs(3);

/// A player of one game. It holds no search state, so threads and matches can share it.
#[derive(Clone)]
pub struct Player<G: Game> {
    name: String,
    strategy: Strategy<G>,
    /// The player's time for a game, if that is limited.
    pub(crate) clock: Option<TimeControl>,
    /// By how much the player may overrun its clock.
    pub(crate) grace: Duration,
    timing: Timing,
    /// The CRC-32 of the model's weights and constants, if the player is a model.
    weights: Option<u32>,
    parameters: Parameters,
    /// The endgame tables that the parameters ask for.
    tables: Option<Tables<G>>,
    /// Why the player cannot play. [`Player::network`] cannot fail, so its error is kept here until
    /// the player is used.
    fault: Option<Fault>,
}

/// The errors that a player can keep, since they can be cloned with it.
#[derive(Clone)]
enum Fault {
    Option(String),
    Tables(Arc<TablesError>),
}

/// How a player chooses its moves.
#[derive(Clone)]
enum Strategy<G: Game> {
    Random,
    Search(Arc<dyn Fn() -> Box<dyn Searcher<G>> + Send + Sync>, Limits),
    Perfect(Solver<G>),
    Hub { command: String, level: HubLevel, timeouts: Timeouts },
    Dxp(Arc<Mutex<DxpEngine>>, Arbiter<G>),
}

impl<G: Game> Strategy<G> {
    /// A search at the level and with the limits of these options.
    fn search(
        game: &G,
        options: &PlayerOptions,
        default_limits: Limits,
        make: impl Fn(&G) -> Box<dyn Searcher<G>> + Send + Sync + 'static,
    ) -> Strategy<G> {
        let (game, level) = (game.clone(), options.level());
        let make = move || level.handicap(&game, make(&game));
        Strategy::Search(Arc::new(make), options.limits_or(default_limits))
    }
}

/// Why a player cannot play.
#[derive(Debug, thiserror::Error)]
pub enum PlayerError {
    /// The text is neither a player's name nor a path.
    #[error(
        "there is no player, model file or run folder `{typed}`{} \
         The players are random, alphabeta, rollout, perfect, hub, dxp, a game's name and any model",
        .nearest.map_or(".".to_owned(), |name| format!(": did you mean `{name}`?"))
    )]
    Unknown {
        /// What was given.
        typed: String,
        /// The name of which the text may be a misspelling.
        nearest: Option<&'static str>,
    },
    /// The path does not exist.
    #[error("there is no model file or run folder `{}`", .0.display())]
    NoSuchModel(PathBuf),
    /// The game with this name has no bundled model.
    #[error("{0} has no bundled model: train one with `crownhead train {0}`, or use `alphabeta`")]
    NotBundled(String),
    /// An option is unknown, missing, out of range, or not for this player.
    #[error("{0}")]
    Option(String),
    /// The model cannot be read, or is for another game.
    #[error(transparent)]
    Model(#[from] ModelError),
    /// `perfect` knows nothing of the game with this name.
    #[error(
        "`perfect` plays tic-tac-toe, fox-and-geese and the endgames of english, but not {0}: \
         for any draughts game, give it endgame tables, as in perfect,tables=4"
    )]
    Unsolved(String),
    /// The endgame tables that the player asks for cannot be solved.
    #[error(transparent)]
    Tables(#[from] Arc<TablesError>),
    /// An outside engine did not start.
    #[error("`{player}` {cause}")]
    Engine {
        /// The player's name.
        player: String,
        /// What went wrong.
        cause: Box<EngineError>,
    },
    /// A DXP engine does not answer, or the system has no thread to time a match by.
    #[error("{0}")]
    Unavailable(String),
}

impl<G: Playable> Player<G> {
    /// The player that a text such as `alphabeta,depth=6` names; see [`PlayerSpec`].
    pub fn parse(text: &str, game: &G) -> Result<Player<G>, PlayerError> {
        Player::new(&text.parse()?, game)
    }

    /// The specified player of this game, named by its text.
    pub fn new(spec: &PlayerSpec, game: &G) -> Result<Player<G>, PlayerError> {
        Player::with_tables(spec, game, obtain_tables(game, spec.table_pieces())?)
    }

    /// The specified player for analysing a position. Unless its options say otherwise, it uses
    /// `threads`, and any endgame tables that are already solved.
    pub fn for_analysis(
        spec: &PlayerSpec,
        game: &G,
        threads: Option<usize>,
    ) -> Result<Player<G>, PlayerError> {
        let cache = cache_folder().filter(|_| spec.options.parameters.pieces.is_none());
        let solved = cache.and_then(|cache| Tables::solved(game, &cache)).filter(|tables| {
            match &spec.kind {
                PlayerKind::Model(_) => {
                    spec.options.method().unwrap_or(game.default_search()) != Method::Policy
                }
                // `perfect` solves the small endgames of English checkers by itself.
                PlayerKind::Perfect => {
                    tables.pieces() > DEFAULT_TABLE_PIECES || Solver::for_game(game).is_none()
                }
                _ => true,
            }
        });
        let mut player = match solved {
            Some(tables) => Player::with_tables(spec, game, Some(tables))?,
            None => Player::new(spec, game)?,
        };
        player.parameters.threads = player.parameters.threads.or(threads);
        Ok(player)
    }

    /// The specified player for reviewing whole games. If it has no limit of its own, it searches
    /// more than it would in a match, since a review must see what a good player missed.
    pub fn for_review(spec: &PlayerSpec, game: &G) -> Result<Player<G>, PlayerError> {
        let mut player = Player::new(spec, game)?;
        if let (Timing::Unlimited, Strategy::Search(_, limits)) =
            (player.timing, &mut player.strategy)
        {
            limits.nodes = limits.nodes.map(|nodes| nodes * REVIEW_FACTOR);
            limits.simulations = limits.simulations.map(|count| count * REVIEW_FACTOR);
        }
        Ok(player)
    }

    fn with_tables(
        spec: &PlayerSpec,
        game: &G,
        tables: Option<Tables<G>>,
    ) -> Result<Player<G>, PlayerError> {
        let PlayerSpec { text: name, kind, options } = spec;
        let strategy = match kind {
            PlayerKind::Random => Strategy::Random,
            PlayerKind::AlphaBeta => Strategy::search(game, options, Limits::depth(6), baseline),
            PlayerKind::Rollout => {
                Strategy::search(game, options, Limits::simulations(1000), rollout)
            }
            PlayerKind::Perfect => {
                let of_tables = tables.clone().map(|tables| Solver::from_tables(game, tables));
                let solver = of_tables.or_else(|| Solver::for_game(game));
                Strategy::Perfect(solver.ok_or_else(|| PlayerError::Unsolved(game.name().into()))?)
            }
            PlayerKind::Model(model) => {
                let network = Arc::new(Network::new(model, game)?);
                let player = Player::from_network(name, game, network, options);
                player.check()?;
                return Ok(Player { tables, ..player.with_weights_of(model) });
            }
            PlayerKind::Hub { command } => {
                let Limits { depth, nodes, time, .. } =
                    options.limits_or(Limits::time(ENGINE_TIME));
                let level = HubLevel { depth, nodes, move_time: time, clock: None };
                let usual = Timeouts::default();
                let timeouts = options.grace.map_or(usual, |grace| Timeouts {
                    grace,
                    untimed: grace,
                    ..usual
                });
                Strategy::Hub { command: command.clone(), level, timeouts }
            }
            PlayerKind::Dxp { address, control } => {
                crownhead_protocols::dxp::check_game(game).map_err(PlayerError::Option)?;
                let engine = DxpEngine::new(address.clone(), *control);
                Strategy::Dxp(Arc::new(Mutex::new(engine)), Arbiter::new(game))
            }
        };
        Ok(Player { tables, ..Player::from_strategy(name, strategy, options) })
    }

    /// A player from a network that is already in memory.
    pub fn network(
        name: &str,
        game: &G,
        network: Arc<Network>,
        options: &SearchOptions,
    ) -> Player<G> {
        let SearchOptions(options) = options;
        let player = Player::from_network(name, game, network, options);
        match obtain_tables(game, options.parameters.pieces.filter(|&pieces| pieces > 0)) {
            Ok(tables) => Player { tables, ..player },
            Err(error) => Player { fault: Some(Fault::Tables(error)), ..player },
        }
    }

    fn from_network(
        name: &str,
        game: &G,
        network: Arc<Network>,
        options: &PlayerOptions,
    ) -> Player<G> {
        let method = options.method().unwrap_or(game.default_search());
        let default_limits = match method {
            Method::AlphaBeta => Limits { nodes: Some(5000), ..Limits::default() },
            _ => Limits::simulations(400),
        };
        let network = match options.search_params.is_empty() {
            true => network,
            false => Arc::new(Network::clone(&network).with_search_params(&options.search_params)),
        };
        let make = move |game: &G| crownhead_search::network(game, Arc::clone(&network), method);
        let strategy = Strategy::search(game, options, default_limits, make);
        let timing = if method == Method::Policy { Timing::Untimed } else { options.timing() };
        let fault = options.check_search_params(method).err().map(Fault::Option);
        Player { timing, fault, ..Player::from_strategy(name, strategy, options) }
    }
}

fn obtain_tables<G: Game>(
    game: &G,
    pieces: Option<usize>,
) -> Result<Option<Tables<G>>, Arc<TablesError>> {
    let obtain = |pieces| TableBuilder::obtain(game, pieces, cache_folder().as_deref());
    Ok(pieces.map(obtain).transpose()?)
}

impl<G: Game> Player<G> {
    /// A player from any search. Each thread of a match makes one searcher.
    pub fn searching(
        name: &str,
        limits: Limits,
        make: impl Fn() -> Box<dyn Searcher<G>> + Send + Sync + 'static,
    ) -> Player<G> {
        let timing = Timing::given(limits.time, None);
        let strategy = Strategy::Search(Arc::new(make), limits);
        Player { timing, ..Player::from_strategy(name, strategy, &PlayerOptions::default()) }
    }

    fn from_strategy(name: &str, strategy: Strategy<G>, options: &PlayerOptions) -> Player<G> {
        let searches = !matches!(strategy, Strategy::Random | Strategy::Perfect(_));
        let is_dxp = matches!(strategy, Strategy::Dxp(..));
        Player {
            name: name.to_owned(),
            strategy,
            clock: options.clock,
            grace: if is_dxp { options.grace.unwrap_or(DXP_GRACE) } else { Duration::ZERO },
            timing: if searches { options.timing() } else { Timing::Untimed },
            weights: None,
            parameters: options.parameters,
            tables: None,
            fault: None,
        }
    }

    fn check(&self) -> Result<(), PlayerError> {
        match self.fault.clone() {
            Some(Fault::Option(cause)) => Err(PlayerError::Option(cause)),
            Some(Fault::Tables(error)) => Err(PlayerError::Tables(error)),
            None => Ok(()),
        }
    }

    /// The name under which its games are reported.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Renames the player.
    pub fn named(self, name: &str) -> Player<G> {
        Player { name: name.to_owned(), ..self }
    }

    /// Stores a checksum of this model's weights and constants, for the records of its games.
    pub(crate) fn with_weights_of(self, model: &Model) -> Player<G> {
        Player { weights: Some(model.checksum()), ..self }
    }

    pub(crate) fn player_tags(&self) -> PlayerTags {
        PlayerTags {
            weights: self.weights.map(|checksum| format!("{checksum:08x}")),
            borrowed_limit: self.borrowed_limit(),
            clock: self.clock,
        }
    }

    /// The move limit and the arbiter, if the player is a DXP engine that may end a game after
    /// `plies` plies.
    pub(crate) fn move_limit(&self, plies: usize) -> Option<(u32, &Arbiter<G>)> {
        let Strategy::Dxp(_, arbiter) = &self.strategy else { return None };
        Some((crownhead_protocols::dxp::reached_move_limit(self.clock?, plies)?, arbiter))
    }

    /// The player's solver, if the player is `perfect`.
    pub fn solver(&self) -> Option<&Solver<G>> {
        match &self.strategy {
            Strategy::Perfect(solver) => Some(solver),
            _ => None,
        }
    }

    /// The endgame tables that the player uses.
    pub fn tables(&self) -> Option<&Tables<G>> {
        self.solver().and_then(Solver::tables).or(self.tables.as_ref())
    }

    pub(crate) fn threads(&self) -> usize {
        self.parameters.threads.unwrap_or(1)
    }

    fn equipment(&self) -> Equipment<G> {
        let megabytes = self.parameters.megabytes;
        Equipment { threads: self.threads(), megabytes, tables: self.tables.clone() }
    }

    /// Why the player can play no more games, if it is a DXP engine that has disconnected. A
    /// disconnection also sets the match's stop flag.
    pub fn disconnection(&self) -> Option<String> {
        let Strategy::Dxp(engine, _) = &self.strategy else { return None };
        instance::lock(engine).disconnection().map(|cause| format!("`{}` {cause}", self.name))
    }

    /// Whether the player can play several games at once.
    pub(crate) fn can_play_in_parallel(&self) -> bool {
        !matches!(self.strategy, Strategy::Dxp(..))
    }

    /// Whether the player can say how good a position is, and not only what it would play.
    pub(crate) fn evaluates(&self) -> bool {
        matches!(self.strategy, Strategy::Search(..) | Strategy::Perfect(_))
    }
}

impl<G: Game> fmt::Debug for Player<G> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("Player").field(&self.name).finish()
    }
}
