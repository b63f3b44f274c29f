//! One game's tables: opening them, solving those that are missing, and looking positions up.

use std::cell::LazyCell;
use std::path::Path;

use crownhead_rules::draughts::{Draughts, Goal, Position};
use crownhead_rules::{Bitboard, Game, Random, SearchHints, Side, mix};
use rand::RngExt;
use rand::seq::SliceRandom;

use super::entry::Entry;
use super::index::{Indexer, TableLayout};
use super::material::Material;
use super::retrograde::{ProgressFn, RetrogradeAnalysis};
use super::store::TableStore;
use super::table::MaterialTable;
use super::v1::TablesV1;
use crate::{CostEstimate, Exact, ProbeResult, TablesError};

/// The most entries in one table. A table's offsets have 32 bits, and an entry may take three
/// bytes.
const MAX_ENTRIES: u64 = 1_400_000_000;

/// The tables of one game, for every material up to a number of pieces. Some may be missing.
pub struct TableSet<B> {
    pub indexer: Indexer<B>,
    pub store: Option<TableStore>,
    /// A hash of the rules that affect endgames.
    rules: u64,
    /// The most pieces that are wanted.
    pieces: usize,
    /// The tables, indexed by [`Material::slot`].
    tables: Vec<Option<Box<MaterialTable>>>,
}

impl<B: Bitboard> TableSet<B> {
    /// Loads every valid table of up to `pieces` pieces that the cache has.
    pub fn open(game: &Draughts<B>, pieces: usize, cache: Option<&Path>) -> TableSet<B> {
        let rules = game.endgame_rules().bytes().map(u64::from).fold(0, mix);
        let store = cache.map(|cache| TableStore::new(cache, rules));
        let tables = (0..Material::SLOTS).map(|_| None).collect();
        let mut set = TableSet { indexer: Indexer::new(game), store, rules, pieces, tables };
        let v1 = LazyCell::new(|| TablesV1::load(cache?, game));
        for material in (2..=pieces).flat_map(|pieces| Material::all(game, pieces)) {
            let layout = set.indexer.layout(material);
            let stored = set.store.as_ref().and_then(|store| store.load(layout));
            let table = stored.or_else(|| set.convert_v1(layout, v1.as_ref()?));
            set.tables[material.slot()] = table.map(Box::new);
        }
        set
    }

    /// Makes a table from the cache file of release 0.1.0, and saves it if that is possible.
    fn convert_v1(&self, layout: TableLayout, values: &TablesV1) -> Option<MaterialTable> {
        if layout.material.pieces() > TablesV1::MAX_PIECES {
            return None;
        }
        let game = &self.indexer.game;
        let entry = |index| Some(values.entry(game, &self.indexer.position(&layout, index)?));
        let table =
            || MaterialTable::new(self.rules, game.goal(), layout, TablesV1::MAX_QUIET, entry);
        let save = |store: &TableStore| {
            let _lock = store.create_and_lock().ok()?;
            store.save(table()).ok()
        };
        Some(self.store.as_ref().and_then(save).unwrap_or_else(table))
    }

    #[inline]
    pub fn table(&self, material: Material) -> Option<&MaterialTable> {
        self.tables[material.slot()].as_deref()
    }

    pub fn tables_of(&self, pieces: usize) -> impl Iterator<Item = &MaterialTable> {
        Material::all(&self.indexer.game, pieces).into_iter().filter_map(|it| self.table(it))
    }

    /// The most pieces up to which no table is missing.
    pub fn complete_pieces(&self) -> usize {
        let all = self.pieces.min(2 * self.indexer.game.max_pieces() as usize);
        self.missing().first().map_or(all, |pair| pair[0].material.pieces() - 1)
    }

    /// The materials that are still to be solved, each paired with its swapped form. Captures and
    /// crownings lead only to earlier pairs, or to tables that are solved.
    fn missing(&self) -> Vec<Vec<TableLayout>> {
        let materials =
            (2..=self.pieces).flat_map(|pieces| Material::all(&self.indexer.game, pieces));
        let pairs = materials.filter(|&it| it <= it.swapped()).map(|material| {
            let mut pair = vec![material, material.swapped()];
            pair.dedup();
            pair
        });
        let missing = pairs.filter(|pair| pair.iter().any(|&it| self.table(it).is_none()));
        missing.map(|pair| pair.into_iter().map(|it| self.indexer.layout(it)).collect()).collect()
    }

    pub fn cost(&self) -> Result<CostEstimate, TablesError> {
        let missing = self.missing();
        if let Some(layout) = missing.iter().flatten().find(|it| it.entries() > MAX_ENTRIES) {
            return Err(TablesError::TooLarge(layout.material.pieces()));
        }
        Ok(CostEstimate::new(&missing, self.indexer.game.kings_fly()))
    }

    /// Solves what is missing. Each table is saved as soon as it is done.
    pub fn complete(&mut self, progress: ProgressFn) -> Result<(), TablesError> {
        let missing = self.missing();
        let store = self.store.as_ref().filter(|_| !missing.is_empty());
        let _lock = store.map(|it| it.create_and_lock().map_err(cannot_write(it))).transpose()?;
        for pair in missing {
            let solved =
                |position: &Position<B>| self.look_up(position).expect("it came earlier").0;
            let analysis = RetrogradeAnalysis { indexer: &self.indexer, solved, progress };
            for work in analysis.solve(&pair)? {
                let goal = self.indexer.game.goal();
                let entry = |index| work.cell(index).entry();
                let mut table =
                    MaterialTable::new(self.rules, goal, work.layout, work.max_quiet(), entry);
                if let Some(store) = &self.store {
                    table = store.save(table).map_err(cannot_write(store))?;
                }
                self.tables[work.layout.material.slot()] = Some(Box::new(table));
            }
        }
        Ok(())
    }

    /// A position's entry, and its table's `max_quiet`. A finished game needs no table.
    #[inline]
    fn look_up(&self, position: &Position<B>) -> Option<(Entry, usize)> {
        let game = &self.indexer.game;
        let is_flipped = game.to_move(position) == Side::Black;
        let position = &if is_flipped { game.flipped(position) } else { *position };
        let has_kings = Side::BOTH.map(|side| position.kings(side).any());
        let other_crowned_first = game.goal() == Goal::FirstKing && has_kings == [true, false];
        if other_crowned_first || !position.pieces(Side::White).any() {
            return Some((Entry::decided(0, false), 0));
        }
        if !position.pieces(Side::Black).any() {
            return None;
        }
        let table = self.table(Material::of(position))?;
        Some((table.entry(self.indexer.index_of(&table.layout, position)), table.max_quiet))
    }

    /// Looks up a position of up to `pieces` pieces, and checks the result against its draw counts.
    #[inline]
    pub fn probe(&self, position: &Position<B>, pieces: usize) -> Option<ProbeResult> {
        let game = &self.indexer.game;
        let has_pieces = position.pieces(game.to_move(position)).any();
        if position.occupied().count() as usize > pieces && has_pieces {
            return None;
        }
        let (entry, max_quiet) = self.look_up(position)?;
        let value = entry.value(game.goal());
        let is_in_time = |plies: u16| {
            let quiet = usize::from(plies).min(max_quiet + 1);
            (quiet <= game.search_hints().reversible_plies_left(position)
                || game.reversible_plies(position) == 0)
                && game.ending_plies_left(position).is_none_or(|left| plies <= left.into())
        };
        let is_certain = !entry.is_uncertain() && value.plies().is_none_or(is_in_time);
        Some(ProbeResult { value, is_certain })
    }

    /// A uniform sample of up to `count` certain wins, by reservoir sampling. `sizes` are the
    /// numbers of pieces, and `is_wanted` chooses among the lengths in plies.
    pub fn won_endgames(
        &self,
        sizes: &[usize],
        is_wanted: &dyn Fn(u16) -> bool,
        count: usize,
        random: &mut Random,
    ) -> Vec<Position<B>> {
        let game = &self.indexer.game;
        let is_won = |entry: Entry| {
            !entry.is_uncertain()
                && matches!(entry.value(game.goal()), Exact::Win(plies @ 1..) if is_wanted(plies))
        };
        let mut sample = Vec::new();
        let mut seen = 0;
        for table in sizes.iter().flat_map(|&pieces| self.tables_of(pieces)) {
            let indices = 0..table.layout.entries_without_king_runs() as usize;
            let won = indices.filter(|&index| is_won(table.entry(index)));
            for position in won.filter_map(|index| self.indexer.position(&table.layout, index)) {
                seen += 1;
                if sample.len() < count {
                    sample.push(position);
                } else if let Some(slot) = sample.get_mut(random.random_range(0..seen)) {
                    *slot = position;
                }
            }
        }
        sample.shuffle(random);
        let coloured = |white| if random.random_bool(0.5) { game.flipped(&white) } else { white };
        sample.into_iter().map(coloured).collect()
    }
}

fn cannot_write(store: &TableStore) -> impl Fn(std::io::Error) -> TablesError {
    |error| TablesError::Write(store.folder.clone(), error)
}
