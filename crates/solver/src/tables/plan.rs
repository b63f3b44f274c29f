use std::marker::PhantomData;
use std::path::Path;

use crownhead_rules::Game;

use super::any_set::{AnySet, with_set};
use super::error::TablesError;
use super::needs::Needs;
use super::probing::Tables;

/// Tables that are about to be solved. What the cache already has is kept, so a solver that was
/// killed loses only the table that it was working on.
///
/// ```
/// use crownhead_rules::{AnyGame, fen, with_game};
/// use crownhead_solver::{Exact, Plan};
///
/// with_game!(&AnyGame::named("russian")?, game => {
///     let tables = Plan::new(game, 2, None)?.solve(&|_| {})?;
///     let finding = tables.probe(&fen::read(game, "W:WKa1:Bd4")?);
///     assert_eq!(finding.and_then(|finding| finding.certain()), Some(Exact::Win(1)));
/// });
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Plan<G> {
    set: AnySet,
    needs: Needs,
    game: PhantomData<fn() -> G>,
}

impl<G: Game> Plan<G> {
    /// The plan for up to so many pieces. With no `cache`, the tables stay in memory.
    pub fn new(game: &G, pieces: usize, cache: Option<&Path>) -> Result<Plan<G>, TablesError> {
        let set = AnySet::open(game, pieces, cache)?;
        let needs = with_set!(&set, set => set.needs())?;
        Ok(Plan { set, needs, game: PhantomData })
    }

    /// What solving will take.
    pub fn needs(&self) -> Needs {
        self.needs
    }

    /// The folder within the cache that has the tables of these rules.
    pub fn folder(&self) -> Option<&Path> {
        with_set!(&self.set, set => Some(&set.store.as_ref()?.folder))
    }

    /// Solves on the current rayon pool. `progress` hears how many more places are done.
    pub fn solve(mut self, progress: &(dyn Fn(u64) + Sync)) -> Result<Tables<G>, TablesError> {
        self.set.complete(progress)?;
        Ok(Tables::of(self.set))
    }

    /// Solves without a word, and in memory if the cache cannot be written.
    pub fn obtain(game: &G, pieces: usize, cache: Option<&Path>) -> Result<Tables<G>, TablesError> {
        match Plan::new(game, pieces, cache)?.solve(&|_| {}) {
            Err(TablesError::Write(..)) => Plan::new(game, pieces, None)?.solve(&|_| {}),
            outcome => outcome,
        }
    }
}
