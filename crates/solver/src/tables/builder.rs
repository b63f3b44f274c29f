//! Solving the endgame tables that the cache lacks.

use std::marker::PhantomData;
use std::path::Path;

use crownhead_rules::Game;

use super::any_table_set::{AnyTableSet, with_set};
use crate::{CostEstimate, Tables, TablesError};

/// Solves endgame tables, and estimates the cost beforehand. Tables that the cache already has are
/// kept, so a solver that was killed loses only those that it was working on.
///
/// ```
/// use crownhead_rules::{AnyGame, fen, with_game};
/// use crownhead_solver::{Exact, TableBuilder};
///
/// with_game!(&AnyGame::named("russian")?, game => {
///     let tables = TableBuilder::new(game, 2, None)?.solve(&|_| {})?;
///     let result = tables.probe(&fen::read(game, "W:WKa1:Bd4")?);
///     assert_eq!(result.and_then(|result| result.certain()), Some(Exact::Win(1)));
/// });
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct TableBuilder<G> {
    set: AnyTableSet,
    cost: CostEstimate,
    game: PhantomData<fn() -> G>,
}

impl<G: Game> TableBuilder<G> {
    /// Prepares to solve endgames of up to `pieces` pieces. With no `cache`, the tables stay in
    /// memory.
    pub fn new(game: &G, pieces: usize, cache: Option<&Path>) -> Result<Self, TablesError> {
        let set = AnyTableSet::open(game, pieces, cache)?;
        let cost = with_set!(&set, set => set.cost())?;
        Ok(TableBuilder { set, cost, game: PhantomData })
    }

    /// An estimate of what solving will cost.
    pub fn cost(&self) -> CostEstimate {
        self.cost
    }

    /// The folder within the cache that has the tables of these rules.
    pub fn folder(&self) -> Option<&Path> {
        with_set!(&self.set, set => Some(&set.store.as_ref()?.folder))
    }

    /// Solves on the current rayon pool. `progress` is called with the number of entries done since
    /// its last call.
    pub fn solve(mut self, progress: &(dyn Fn(u64) + Sync)) -> Result<Tables<G>, TablesError> {
        self.set.complete(progress)?;
        Ok(Tables::new(self.set))
    }

    /// Loads the tables, and solves any that are missing without reporting progress. They stay in
    /// memory if the cache cannot be written.
    pub fn obtain(game: &G, pieces: usize, cache: Option<&Path>) -> Result<Tables<G>, TablesError> {
        match TableBuilder::new(game, pieces, cache)?.solve(&|_| {}) {
            Err(TablesError::Write(..)) => TableBuilder::new(game, pieces, None)?.solve(&|_| {}),
            outcome => outcome,
        }
    }
}
