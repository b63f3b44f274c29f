//! Who plays: the baselines, networks, the solver and outside engines.

mod options;
mod seat;
mod spec;

use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;

use crownhead_hub::{EngineError, Timeouts};
use crownhead_net::{ModelError, Network};
use crownhead_rules::Game;
use crownhead_search::{Limits, Playable, Searcher};
use crownhead_solver::Solver;

use crate::Level;
pub use options::SearchOptions;
pub(crate) use seat::Seat;
use spec::Kind;
pub use spec::PlayerSpec;
pub(crate) use spec::split_path;

/// A player of one game. It holds no search state, so threads and matches can share it.
#[derive(Clone)]
pub struct Player<G: Game> {
    name: String,
    mind: Mind<G>,
}

#[derive(Clone)]
enum Mind<G: Game> {
    Random,
    Search(Arc<dyn Fn() -> Box<dyn Searcher<G>> + Send + Sync>, Limits),
    Perfect(Solver<G>),
    Hub { command: String, level: crownhead_hub::Level, timeouts: Timeouts },
}

/// Why a player cannot play.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum PlayerError {
    /// The text is neither a player's name nor a path.
    #[error(
        "there is no player, model file or run folder `{typed}`: did you mean `{nearest}`? \
         The players are random, alphabeta, rollout, perfect, hub, a game's name and any model"
    )]
    #[non_exhaustive]
    Unknown {
        /// What was given.
        typed: String,
        /// The likeliest name.
        nearest: &'static str,
    },
    /// The path leads nowhere.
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
    #[error("`perfect` plays tic-tac-toe, fox-and-geese and the endgames of english, but not {0}")]
    Unsolved(String),
    /// An outside engine did not start.
    #[error("`{player}` {cause}")]
    #[non_exhaustive]
    Engine {
        /// The player's name.
        player: String,
        /// What went wrong.
        cause: Box<EngineError>,
    },
}

impl<G: Playable> Player<G> {
    /// The player that a text such as `alphabeta,depth=6` names; see [`PlayerSpec`].
    pub fn parse(text: &str, game: &G) -> Result<Player<G>, PlayerError> {
        Player::new(&text.parse()?, game)
    }

    /// The specified player of this game, named by its text.
    pub fn new(spec: &PlayerSpec, game: &G) -> Result<Player<G>, PlayerError> {
        let name = &spec.text;
        let searching = |make: fn(&G) -> Box<dyn Searcher<G>>, level: Level, limits: &Limits| {
            let game = game.clone();
            Mind::Search(Arc::new(move || level.restrain(&game, make(&game))), limits.clone())
        };
        let mind = match &spec.kind {
            Kind::Random => Mind::Random,
            Kind::AlphaBeta(level, limits) => searching(crownhead_search::baseline, *level, limits),
            Kind::Rollout(limits) => searching(crownhead_search::rollout, Level::TOP, limits),
            Kind::Perfect => Mind::Perfect(
                Solver::for_game(game).ok_or_else(|| PlayerError::Unsolved(game.name().into()))?,
            ),
            Kind::Model(model, options) => {
                let network = Arc::new(Network::new(model, game)?);
                return Ok(Player::network(name, game, network, options));
            }
            Kind::Hub { command, grace, limits } => {
                let (mut level, mut timeouts) =
                    (crownhead_hub::Level::default(), Timeouts::default());
                (level.depth, level.nodes) = (limits.depth, limits.nodes);
                level.move_time = limits.time;
                if let Some(grace) = *grace {
                    (timeouts.grace, timeouts.untimed) = (grace, grace);
                }
                Mind::Hub { command: command.clone(), level, timeouts }
            }
        };
        Ok(Player { name: name.clone(), mind })
    }

    /// A player from a network that is already in memory.
    pub fn network(
        name: &str,
        game: &G,
        network: Arc<Network>,
        options: &SearchOptions,
    ) -> Player<G> {
        let (method, level, limits) = options.resolve(game.default_search());
        let game = game.clone();
        Player::searching(name, limits, move || {
            level.restrain(&game, crownhead_search::network(&game, Arc::clone(&network), method))
        })
    }
}

impl<G: Game> Player<G> {
    /// A player from any search. Each thread of a match makes one searcher.
    pub fn searching(
        name: &str,
        limits: Limits,
        make: impl Fn() -> Box<dyn Searcher<G>> + Send + Sync + 'static,
    ) -> Player<G> {
        Player { name: name.to_owned(), mind: Mind::Search(Arc::new(make), limits) }
    }

    /// The name under which its games are reported.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The same player under another name.
    pub fn named(self, name: &str) -> Player<G> {
        Player { name: name.to_owned(), ..self }
    }

    /// What the player knows exactly, if it is `perfect`.
    pub fn solver(&self) -> Option<&Solver<G>> {
        match &self.mind {
            Mind::Perfect(solver) => Some(solver),
            _ => None,
        }
    }

    /// Whether it can say how good a position is, and not only what it would play.
    pub(crate) fn evaluates(&self) -> bool {
        matches!(self.mind, Mind::Search(..) | Mind::Perfect(_))
    }
}

impl<G: Game> fmt::Debug for Player<G> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("Player").field(&self.name).finish()
    }
}
