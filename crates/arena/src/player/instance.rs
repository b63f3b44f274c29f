//! A running instance of a player, which chooses the moves of one game at a time.

use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use crownhead_protocols::{Client, EngineError, HubLevel};
use crownhead_rules::{Game, History, Outcome, Random, Side};
use crownhead_search::{Clock, Limits, Searcher};
use crownhead_solver::Solver;

use super::dxp::DxpEngine;
use super::{Player, PlayerError, Strategy};
use crate::Arbiter;
use crate::move_comment::MoveScore;

/// One thread's instance of a player, with its own searcher or its own engine process.
pub(crate) enum Instance<G: Game> {
    Random,
    Search(Box<dyn Searcher<G>>, Limits),
    Perfect(Solver<G>),
    Hub(Box<Client<G>>, HubLevel),
    Dxp(Arc<Mutex<DxpEngine>>, Arbiter<G>),
}

pub(crate) enum BeginError {
    /// A Hub engine did not restart. It forfeits this game, and is tried again for the next.
    RestartFailed(EngineError),
    /// A DXP engine has gone. Crownhead cannot restart it, so the match ends.
    Disconnected,
}

/// Why a player makes no move.
pub(crate) enum NoMove {
    /// The player forfeits. The text is the rest of a sentence that begins with "it".
    Fault(String),
    Resigns,
    /// A DXP engine ended the game after the clock's number of moves, as is the custom. The outcome
    /// is the arbiter's.
    StopsAfter(u32, Option<Outcome>),
}

pub(super) fn lock(engine: &Mutex<DxpEngine>) -> MutexGuard<'_, DxpEngine> {
    engine.lock().unwrap_or_else(PoisonError::into_inner)
}

impl<G: Game> Player<G> {
    /// Makes a searcher, or starts or connects to an engine. Setting `stop` ends the instance's
    /// searches, as does a stop flag in the player's own limits.
    pub(crate) fn instantiate(
        &self,
        game: &G,
        stop: Option<&Arc<AtomicBool>>,
    ) -> Result<Instance<G>, PlayerError> {
        self.check()?;
        Ok(match &self.strategy {
            Strategy::Random => Instance::Random,
            Strategy::Search(make, limits) => {
                let mut limits = limits.clone();
                limits.stops.extend(stop.cloned());
                let mut searcher = make();
                // A user's own searcher may be equipped already, and defaults must not undo that.
                if !self.parameters.is_empty() || self.tables().is_some() {
                    searcher.equip(&self.equipment());
                }
                Instance::Search(searcher, limits)
            }
            Strategy::Perfect(solver) => Instance::Perfect(solver.clone()),
            Strategy::Hub { command, level, timeouts } => {
                let client = Client::start_with(command, game, *timeouts, self.parameters)
                    .map_err(|cause| PlayerError::Engine {
                        player: self.name.clone(),
                        cause: Box::new(cause),
                    })?;
                Instance::Hub(Box::new(client), *level)
            }
            Strategy::Dxp(engine, arbiter) => {
                let unavailable =
                    |cause| PlayerError::Unavailable(format!("`{}` {cause}", self.name));
                lock(engine).connect().map_err(unavailable)?;
                Instance::Dxp(engine.clone(), arbiter.clone())
            }
        })
    }
}

impl<G: Game> Instance<G> {
    /// Forgets the last game, and restarts an engine that failed in it.
    pub fn begin(&mut self, game: &G, opening: &History<G>, side: Side) -> Result<(), BeginError> {
        match self {
            Instance::Search(searcher, _) => searcher.new_game(),
            Instance::Hub(client, _) => client.new_game().map_err(BeginError::RestartFailed)?,
            Instance::Dxp(engine, _) => {
                if !lock(engine).begin(game, opening, side) {
                    return Err(BeginError::Disconnected);
                }
            }
            Instance::Random | Instance::Perfect(_) => {}
        }
        Ok(())
    }

    /// Chooses one of the `legal` moves, of which there is at least one, and gives its score.
    pub fn choose(
        &mut self,
        game: &G,
        history: &History<G>,
        legal: &[G::Move],
        clock: Option<Clock>,
        random: &mut Random,
    ) -> Result<(G::Move, Option<MoveScore>), NoMove> {
        match self {
            Instance::Random => Ok((random.pick(legal), None)),
            Instance::Search(searcher, limits) => {
                let mut limits = limits.clone();
                let share = clock.map(|clock| clock.thinking_time());
                limits.time = limits.time.into_iter().chain(share).min();
                let result = searcher.search(history, &limits, random);
                let result = result.filter(|result| legal.contains(&result.best));
                let result = result.ok_or_else(|| NoMove::Fault("gave no legal move".into()))?;
                Ok((result.best, Some(MoveScore::from_search(&result))))
            }
            Instance::Perfect(solver) => {
                let best = solver.best_moves(history.position());
                Ok((random.pick(best.as_deref().unwrap_or(legal)), None))
            }
            Instance::Hub(client, level) => {
                level.clock = clock.map(|clock| clock.remaining());
                let played = client.best_move(history, level);
                let played = played.map_err(|error| NoMove::Fault(error.to_string()))?;
                Ok((played, client.last_score().map(MoveScore::from_engine)))
            }
            Instance::Dxp(engine, arbiter) => {
                Ok((lock(engine).choose(game, history, dxp_timeout(clock), arbiter)?, None))
            }
        }
    }

    /// Tells a DXP engine that the game is over. Other players need not be told.
    pub fn end(
        &mut self,
        game: &G,
        history: &History<G>,
        outcome: Option<Outcome>,
        clock: Option<Clock>,
    ) {
        if let Instance::Dxp(engine, _) = self {
            lock(engine).end(game, history, outcome, dxp_timeout(clock));
        }
    }
}

fn dxp_timeout(clock: Option<Clock>) -> Duration {
    clock.map(|clock| clock.remaining().available()).unwrap_or_default()
}
