use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use crownhead_protocols::{Client, EngineError, HubLevel};
use crownhead_rules::{Game, History, Outcome, Random, Side};
use crownhead_search::{Limits, Searcher};
use crownhead_solver::Solver;

use super::dxp::DxpEngine;
use super::{NoMove, Player, PlayerError, Strategy};
use crate::Arbiter;
use crate::move_note::Opinion;
use crownhead_search::Clock;

/// A player at one thread's board, with its own tables or its own process.
pub(crate) enum Seat<G: Game> {
    Random,
    Search(Box<dyn Searcher<G>>, Limits),
    Perfect(Solver<G>),
    Hub(Box<Client<G>>, HubLevel),
    Dxp(Arc<Mutex<DxpEngine>>, Arbiter<G>),
}

/// Why a player cannot begin a game.
pub(crate) enum Unready {
    /// It may start for the next.
    Failed(EngineError),
    /// Nothing here can bring it back.
    Absent,
}

pub(super) fn lock(engine: &Mutex<DxpEngine>) -> MutexGuard<'_, DxpEngine> {
    engine.lock().unwrap_or_else(PoisonError::into_inner)
}

impl<G: Game> Player<G> {
    /// A `stop` ends its searches, as does one in the player's own limits.
    pub(crate) fn seat(
        &self,
        game: &G,
        stop: Option<&Arc<AtomicBool>>,
    ) -> Result<Seat<G>, PlayerError> {
        Ok(match &self.strategy {
            Strategy::Random => Seat::Random,
            Strategy::Search(make, limits) => {
                let mut limits = limits.clone();
                limits.stops.extend(stop.cloned());
                let mut searcher = make();
                // A search of the user's own may come equipped.
                if !self.parameters.is_empty() || self.tables().is_some() {
                    searcher.equip(&self.equipment()?);
                }
                Seat::Search(searcher, limits)
            }
            Strategy::Perfect(solver) => Seat::Perfect(solver.clone()),
            Strategy::Hub { command, level, timeouts } => {
                let client = Client::start_with(command, game, *timeouts, self.parameters)
                    .map_err(|cause| PlayerError::Engine {
                        player: self.name.clone(),
                        cause: Box::new(cause),
                    })?;
                Seat::Hub(Box::new(client), *level)
            }
            Strategy::Dxp(engine, arbiter) => {
                let absent = |cause| PlayerError::Absent(format!("`{}` {cause}", self.name));
                lock(engine).connect().map_err(absent)?;
                Seat::Dxp(engine.clone(), arbiter.clone())
            }
        })
    }
}

impl<G: Game> Seat<G> {
    /// Forgets the last game, and restarts an engine that failed in it.
    pub fn begin(&mut self, game: &G, opening: &History<G>, side: Side) -> Result<(), Unready> {
        match self {
            Seat::Search(searcher, _) => searcher.new_game(),
            Seat::Hub(client, _) => client.new_game().map_err(Unready::Failed)?,
            Seat::Dxp(engine, _) => {
                lock(engine).begin(game, opening, side).then_some(()).ok_or(Unready::Absent)?
            }
            Seat::Random | Seat::Perfect(_) => {}
        }
        Ok(())
    }

    /// One of the `legal` moves, of which there is at least one, and what the player makes of it.
    pub fn choose(
        &mut self,
        game: &G,
        history: &History<G>,
        legal: &[G::Move],
        clock: Option<Clock>,
        random: &mut Random,
    ) -> Result<(G::Move, Option<Opinion>), NoMove> {
        match self {
            Seat::Random => Ok((random.pick(legal), None)),
            Seat::Search(searcher, limits) => {
                let mut limits = limits.clone();
                let share = clock.map(|clock| clock.thinking_time());
                limits.time = limits.time.into_iter().chain(share).min();
                let verdict = searcher.search(history, &limits, random);
                let verdict = verdict.filter(|verdict| legal.contains(&verdict.best));
                let verdict = verdict.ok_or_else(|| NoMove::Fault("gave no legal move".into()))?;
                Ok((verdict.best, Some(Opinion::of(&verdict))))
            }
            Seat::Perfect(solver) => {
                let best = solver.best_moves(history.position());
                Ok((random.pick(best.as_deref().unwrap_or(legal)), None))
            }
            Seat::Hub(client, level) => {
                level.clock = clock.map(|clock| clock.remaining());
                let played = client.best_move(history, level);
                let played = played.map_err(|error| NoMove::Fault(error.to_string()))?;
                Ok((played, client.last_score().map(Opinion::of_engine)))
            }
            Seat::Dxp(engine, arbiter) => {
                Ok((lock(engine).choose(game, history, patience(clock), arbiter)?, None))
            }
        }
    }

    pub fn end(
        &mut self,
        game: &G,
        history: &History<G>,
        outcome: Option<Outcome>,
        clock: Option<Clock>,
    ) {
        if let Seat::Dxp(engine, _) = self {
            lock(engine).end(game, history, outcome, patience(clock));
        }
    }
}

fn patience(clock: Option<Clock>) -> Duration {
    clock.map(|clock| clock.remaining().available()).unwrap_or_default()
}
