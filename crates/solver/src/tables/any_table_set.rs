//! Hides the width of the bitboard, so that the public types need to be generic only in the game.

use std::any::Any;
use std::path::Path;

use crownhead_rules::draughts::Draughts;
use crownhead_rules::{Game, Wide};

use super::table_set::TableSet;
use crate::{MAX_TABLE_PIECES, TablesError};

/// A [`TableSet`] for either width of bitboard.
pub enum AnyTableSet {
    Narrow(Box<TableSet<u64>>),
    Wide(Box<TableSet<Wide>>),
}

/// Runs generic code on the set inside an [`AnyTableSet`].
macro_rules! with_set {
    ($any:expr, $set:ident => $body:expr) => {
        match $any {
            AnyTableSet::Narrow($set) => $body,
            AnyTableSet::Wide($set) => $body,
        }
    };
}
pub(super) use with_set;

impl AnyTableSet {
    pub fn open(
        game: &impl Game,
        pieces: usize,
        cache: Option<&Path>,
    ) -> Result<Self, TablesError> {
        if !(2..=MAX_TABLE_PIECES).contains(&pieces) {
            return Err(TablesError::Pieces(pieces));
        }
        let set = AnyTableSet::open_draughts(game, pieces, cache);
        set.ok_or_else(|| TablesError::NotDraughts(game.name().to_owned()))
    }

    /// Opens the tables if `game` is a draughts game. This is not generic, so that the code behind
    /// it is compiled once, in this crate.
    fn open_draughts(game: &dyn Any, pieces: usize, cache: Option<&Path>) -> Option<AnyTableSet> {
        if let Some(game) = game.downcast_ref::<Draughts<u64>>() {
            return Some(AnyTableSet::Narrow(Box::new(TableSet::open(game, pieces, cache))));
        }
        let game = game.downcast_ref::<Draughts<Wide>>()?;
        Some(AnyTableSet::Wide(Box::new(TableSet::open(game, pieces, cache))))
    }

    /// Solves the missing tables. This is not generic, so that the solver is compiled once.
    pub fn complete(&mut self, progress: &(dyn Fn(u64) + Sync)) -> Result<(), TablesError> {
        with_set!(self, set => set.complete(progress))
    }
}
