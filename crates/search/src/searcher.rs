use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use crownhead_net::{Encoding, Inference, Network, Wdl};
use crownhead_rules::{Game, History, Random};

use crate::alphabeta::{AlphaBeta, HandWritten};
use crate::mcts::{Mcts, Playouts, Puct};
use crate::policy::BarePolicy;
use crate::{Heuristic, Limits};

/// A game that every kind of player can play, and that can be trained.
pub trait Playable: Encoding + Heuristic {}

impl<G: Encoding + Heuristic> Playable for G {}

/// Chooses moves. It may carry what it has learnt from one move of a game to the next.
pub trait Searcher<G: Game>: Send {
    /// Forgets all earlier searches.
    fn new_game(&mut self);

    /// Searches the history's last position. There is an answer whenever there is a move, even
    /// where a draw rule has ended the game.
    fn search(
        &mut self,
        history: &History<G>,
        limits: &Limits,
        random: &mut Random,
    ) -> Option<Verdict<G::Move>>;
}

/// What a search found, from the side of the player to move.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Verdict<M> {
    /// The move to play.
    pub best: M,
    /// The expected line, from that move on.
    pub line: Vec<M>,
    /// The expected result, from −1 to 1.
    pub value: f32,
    /// The chances, where the search has them.
    pub wdl: Option<Wdl>,
    /// The plies to a forced win, or to a forced loss if negative.
    pub proven_plies: Option<i32>,
    /// The depth reached.
    pub depth: u32,
    /// The nodes or simulations spent.
    pub nodes: u64,
}

impl<M: Copy> Verdict<M> {
    /// A move with a level value and no work behind it, for a search of your own to fill in.
    pub fn of(best: M) -> Verdict<M> {
        let line = vec![best];
        Verdict { best, line, value: 0.0, wdl: None, proven_plies: None, depth: 0, nodes: 0 }
    }

    /// The verdict with a proven result shown as certain.
    pub(crate) fn settled(self) -> Verdict<M> {
        let Some(plies) = self.proven_plies else { return self };
        let wdl = if plies > 0 { Wdl::WIN } else { Wdl::LOSS };
        Verdict { value: wdl.value(), wdl: Some(wdl), ..self }
    }
}

/// How a network plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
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
    Box::new(AlphaBeta::new(game.clone(), HandWritten))
}

/// MCTS with random playouts.
pub fn rollout<G: Game>(game: &G) -> Box<dyn Searcher<G>> {
    // One playout says little, so every move gets a few before any is trusted.
    let puct = Puct { exploration: 2.0, first_play_reduction: -2.0, ..Puct::default() };
    Box::new(Mcts::new(game.clone(), Playouts::default(), puct))
}

/// A network that was made for this game.
pub fn network<G: Encoding>(
    game: &G,
    network: Arc<Network>,
    method: Method,
) -> Box<dyn Searcher<G>> {
    let (game, inference) = (game.clone(), Inference::new(network));
    match method {
        Method::Mcts => Box::new(Mcts::new(game, inference, Puct::default()).widening()),
        Method::AlphaBeta => Box::new(AlphaBeta::new(game, inference)),
        Method::Policy => Box::new(BarePolicy { game, inference }),
    }
}
