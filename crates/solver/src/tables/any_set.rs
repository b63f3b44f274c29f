//! A set of tables for either width of board, behind one type.

use std::any::Any;
use std::path::Path;

use crownhead_rules::draughts::Draughts;
use crownhead_rules::{Game, Wide};

use super::error::TablesError;
use super::material::LARGEST_TABLES;
use super::set::Set;

pub enum AnySet {
    Narrow(Box<Set<u64>>),
    Wide(Box<Set<Wide>>),
}

/// Runs generic code on the set inside an [`AnySet`].
macro_rules! with_set {
    ($any:expr, $set:ident => $body:expr) => {
        match $any {
            AnySet::Narrow($set) => $body,
            AnySet::Wide($set) => $body,
        }
    };
}
pub(super) use with_set;

impl AnySet {
    pub fn open<G: Game>(
        game: &G,
        pieces: usize,
        cache: Option<&Path>,
    ) -> Result<AnySet, TablesError> {
        if !(2..=LARGEST_TABLES).contains(&pieces) {
            return Err(TablesError::Pieces(pieces));
        }
        let set = AnySet::of_draughts(game, pieces, cache);
        set.ok_or_else(|| TablesError::NotDraughts(game.name().to_owned()))
    }

    /// Not generic, so that the solver is compiled once.
    fn of_draughts(game: &dyn Any, pieces: usize, cache: Option<&Path>) -> Option<AnySet> {
        if let Some(game) = game.downcast_ref::<Draughts<u64>>() {
            return Some(AnySet::Narrow(Box::new(Set::open(game, pieces, cache))));
        }
        let game = game.downcast_ref::<Draughts<Wide>>()?;
        Some(AnySet::Wide(Box::new(Set::open(game, pieces, cache))))
    }

    pub fn complete(&mut self, progress: &(dyn Fn(u64) + Sync)) -> Result<(), TablesError> {
        with_set!(self, set => set.complete(progress))
    }
}
