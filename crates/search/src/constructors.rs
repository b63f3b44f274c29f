//! The searches that come with the crate.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use crownhead_net::{Encoding, Inference, Network};
use crownhead_rules::Game;

use crate::alphabeta::{AlphaBeta, HeuristicScorer};
use crate::mcts::{Mcts, Playouts, PuctParams};
use crate::parallel::ParallelSearch;
use crate::policy::PolicyOnly;
use crate::{Heuristic, SearchParams, Searcher};

/// A game that every kind of player can play, and that can be trained.
pub trait Playable: Encoding + Heuristic {}

impl<G: Encoding + Heuristic> Playable for G {}

/// How a network plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    /// Monte Carlo tree search, as in training.
    Mcts,
    /// Alpha-beta over the value, with the policy ordering the moves and choosing what to reduce.
    AlphaBeta,
    /// The policy's favourite move, with no search.
    Policy,
}

impl Method {
    /// The name that commands use.
    pub fn name(self) -> &'static str {
        match self {
            Method::Mcts => "mcts",
            Method::AlphaBeta => "alphabeta",
            Method::Policy => "policy",
        }
    }
}

impl fmt::Display for Method {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}

impl FromStr for Method {
    type Err = String;

    fn from_str(name: &str) -> Result<Method, String> {
        let mut methods = [Method::Mcts, Method::AlphaBeta, Method::Policy].into_iter();
        let found = methods.find(|method| method.name().eq_ignore_ascii_case(name));
        found.ok_or_else(|| format!("there is no search `{name}`: use mcts, alphabeta or policy"))
    }
}

/// The baseline AI: full-width alpha-beta over the game's hand-written evaluation.
pub fn baseline<G: Heuristic>(game: &G) -> Box<dyn Searcher<G>> {
    ParallelSearch::boxed(
        game,
        AlphaBeta::new(game.clone(), HeuristicScorer, SearchParams::default()),
    )
}

/// MCTS with random playouts.
pub fn rollout<G: Game>(game: &G) -> Box<dyn Searcher<G>> {
    // One playout says little, so every move gets a few before any is trusted.
    let puct = PuctParams { exploration: 2.0, first_play_reduction: -2.0, ..PuctParams::default() };
    ParallelSearch::boxed(game, Mcts::new(game.clone(), Playouts::default(), puct))
}

/// A search by this method with a network, which must have been made for this game. Its
/// constants are [the network's, or else the game's](SearchParams::of).
pub fn network<G: Encoding>(
    game: &G,
    network: Arc<Network>,
    method: Method,
) -> Box<dyn Searcher<G>> {
    let params = SearchParams::of(game, &network);
    let inference = Inference::new(network);
    match method {
        Method::Mcts => {
            ParallelSearch::boxed(game, Mcts::with_policy(game.clone(), inference, &params))
        }
        Method::AlphaBeta => {
            ParallelSearch::boxed(game, AlphaBeta::new(game.clone(), inference, params))
        }
        Method::Policy => Box::new(PolicyOnly { game: game.clone(), inference }),
    }
}
