//! A self-play trainer for the games played on a checkerboard, and for games of your own.
//!
//! This trains tic-tac-toe, plays a match with the model, and asks it for a move:
//!
//! ```
//! # #[cfg(feature = "train")] {
//! use std::sync::Arc;
//! use crownhead::rules::other_games::InARow;
//! use crownhead::{Arena, Config, History, Limits, Method, Model, Network, Openings};
//! use crownhead::{Player, Random, Training, fen, notation, search};
//!
//! let game = InARow::tic_tac_toe();
//! crownhead::check_game(&game, 20)?;
//!
//! # let folder = tempfile::tempdir()?;
//! let config = Config::for_game(&game, None, &["run.games=500".into(), "run.seed=1".into()])?;
//! Training::new(&game, &config, &folder).run(|_event| {})?;
//! let network = Arc::new(Network::new(&Model::load(&folder)?, &game)?);
//!
//! let trained = Player::network("trained", &game, network.clone(), &"sims=100".parse()?);
//! let arena = Arena::new(&game, Openings::starts(&game)).with_games(40);
//! let tally = arena.play([&trained, &Player::parse("random", &game)?])?;
//! assert!(tally.score().value > 0.75);
//!
//! let history = History::new(&game, fen::read(&game, "B:Wa2,b2:Ba1,b1")?);
//! let mut searcher = search::network(&game, network, Method::Mcts);
//! let result = searcher.search(&history, &Limits::simulations(100), &mut Random::new(1));
//! assert_eq!(notation::write(&game, history.position(), result.unwrap().best), "c1");
//! # }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A game of your own implements three traits, and [`check_game`] tests them:
//!
//! | Trait | Says |
//! |---|---|
//! | [`Game`] | what the rules are |
//! | [`Encoding`] | how a network sees positions and moves |
//! | [`Heuristic`] | how the baseline, which strength is measured against, judges a position |
//!
//! The repository's `examples/connect-four` implements them in about 200 lines. With the feature
//! `program`, one call of `crownhead::main` then gives the game its commands, a terminal game and
//! the web board.
//!
//! What most programs need is re-exported at the top of this crate. The crates that it is made of
//! are re-exported whole, as modules.
//!
//! With `default-features = false` there is no training, and a build needs neither burn, NATS nor
//! clap. The feature `train` brings training back. Searching with a bundled model needs no feature:
//!
//! ```
//! use crownhead::{AnyGame, Game, History, Limits, Method, Network, Random, search, with_game};
//!
//! let any = AnyGame::named("english")?;
//! let model = crownhead::models::find(&any).ok_or("it has no bundled model")?.model()?;
//! with_game!(&any, game => {
//!     let mut searcher = search::network(game, Network::new(&model, game)?.into(), Method::Mcts);
//!     let history = History::new(game, game.start());
//!     let result = searcher.search(&history, &Limits::simulations(100), &mut Random::new(1));
//!     assert!(game.moves(&game.start()).contains(&result.unwrap().best));
//! });
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod check;
#[cfg(feature = "cli")]
#[doc(hidden)] // It is public only for the binary and the Python package.
pub mod commands;
#[cfg(feature = "program")]
mod program;

pub use check::{GameCheckError, check_game};
#[cfg(feature = "program")]
pub use program::main;

pub use crownhead_arena as arena;
#[cfg(feature = "train")]
pub use crownhead_cluster as cluster;
pub use crownhead_models as models;
pub use crownhead_net as net;
pub use crownhead_pdn as pdn;
#[cfg(feature = "train")]
pub use crownhead_report as report;
pub use crownhead_rules as rules;
pub use crownhead_search as search;
pub use crownhead_selfplay as selfplay;
pub use crownhead_solver as solver;
#[cfg(feature = "train")]
pub use crownhead_train as train;

// To define a game.
pub use net::{Encoding, Inputs, LaterInputs, Layout, Planes, Symmetry};
pub use rules::{Game, Grid, Outcome, Piece, Route, Setup, SetupError, Side, Square, mix, perft};
pub use rules::{Presentation, SearchHints};
pub use search::{Heuristic, Playable};

// To choose a built-in game.
pub use rules::{AnyGame, with_game};

// To train a model.
#[cfg(feature = "train")]
pub use report::{Metrics, Strength};
#[cfg(feature = "train")]
pub use train::{Budget, Config, ConfigError, Device, Event, Summary, TrainError, Training};

// To evaluate a model, and to play with it.
pub use arena::{Arena, Openings, Player, PlayerError, Tally};
pub use net::{Model, ModelError, Network, Wdl};
pub use rules::{History, Random, fen, notation};
pub use search::{Limits, Method, SearchResult, Searcher};
