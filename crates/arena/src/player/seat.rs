use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use crownhead_hub::{Client, EngineError, Level};
use crownhead_rules::{Game, History, Random};
use crownhead_search::{Limits, Searcher};
use crownhead_solver::Solver;

use super::{Mind, Player, PlayerError};

/// A player at one thread's board, with its own tables or its own process.
pub(crate) enum Seat<G: Game> {
    Random,
    Search(Box<dyn Searcher<G>>, Limits),
    Perfect(Solver<G>),
    Hub(Box<Client<G>>, Level),
}

impl<G: Game> Player<G> {
    pub(crate) fn seat(&self, game: &G, stop: &Arc<AtomicBool>) -> Result<Seat<G>, PlayerError> {
        Ok(match &self.mind {
            Mind::Random => Seat::Random,
            Mind::Search(make, limits) => {
                let mut limits = limits.clone();
                limits.stop = Some(Arc::clone(stop));
                Seat::Search(make(), limits)
            }
            Mind::Perfect(solver) => Seat::Perfect(solver.clone()),
            Mind::Hub { command, level, timeouts } => {
                let client = Client::start(command, game, *timeouts).map_err(|cause| {
                    PlayerError::Engine { player: self.name.clone(), cause: Box::new(cause) }
                })?;
                Seat::Hub(Box::new(client), *level)
            }
        })
    }
}

impl<G: Game> Seat<G> {
    /// Forgets the last game, and restarts an engine that failed in it.
    pub fn new_game(&mut self) -> Result<(), EngineError> {
        match self {
            Seat::Search(searcher, _) => searcher.new_game(),
            Seat::Hub(client, _) => client.new_game()?,
            Seat::Random | Seat::Perfect(_) => {}
        }
        Ok(())
    }

    /// One of the `legal` moves, of which there is at least one.
    pub fn choose(
        &mut self,
        history: &History<G>,
        legal: &[G::Move],
        random: &mut Random,
    ) -> Result<G::Move, String> {
        match self {
            Seat::Random => Ok(random.pick(legal)),
            Seat::Search(searcher, limits) => {
                let best = searcher.search(history, limits, random).map(|verdict| verdict.best);
                best.filter(|best| legal.contains(best)).ok_or_else(|| "gave no legal move".into())
            }
            Seat::Perfect(solver) => {
                Ok(random.pick(solver.best_moves(history.position()).as_deref().unwrap_or(legal)))
            }
            Seat::Hub(client, level) => {
                client.best_move(history, level).map_err(|error| error.to_string())
            }
        }
    }
}
