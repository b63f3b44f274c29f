//! One game's tables: opening them, solving those that are missing, and looking positions up.

use std::cell::LazyCell;
use std::path::Path;

use crownhead_rules::draughts::{Draughts, Goal, Position};
use crownhead_rules::{Bitboard, Game, Random, SearchHints, Side, mix};
use rand::RngExt;
use rand::seq::SliceRandom;

use super::entry::Entry;
use super::error::TablesError;
use super::finding::Finding;
use super::first_version::FirstVersion;
use super::index::{Index, Layout};
use super::material::Material;
use super::needs::Needs;
use super::retrograde::{Analysis, Progress};
use super::store::Store;
use super::table::Table;
use crate::Exact;

/// The most places in one table. Its offsets have 32 bits, and a place may take three bytes.
const MAX_PLACES: u64 = 1_400_000_000;

pub struct Set<B> {
    pub index: Index<B>,
    pub store: Option<Store>,
    rules: u64,
    /// The most pieces that are wanted.
    pieces: usize,
    /// By the material's slot.
    tables: Vec<Option<Box<Table>>>,
}

impl<B: Bitboard> Set<B> {
    /// With the sound tables of up to so many pieces that the cache has.
    pub fn open(game: &Draughts<B>, pieces: usize, cache: Option<&Path>) -> Set<B> {
        let rules = game.endgame_rules().bytes().map(u64::from).fold(0, mix);
        let store = cache.map(|cache| Store::new(cache, rules));
        let tables = (0..Material::SLOTS).map(|_| None).collect();
        let mut set = Set { index: Index::new(game), store, rules, pieces, tables };
        let first_version = LazyCell::new(|| FirstVersion::load(cache?, game));
        for material in (2..=pieces).flat_map(|pieces| Material::all(game, pieces)) {
            let layout = set.index.layout(material);
            let stored = set.store.as_ref().and_then(|store| store.load(layout));
            let table = stored.or_else(|| set.converted(layout, first_version.as_ref()?));
            set.tables[material.slot()] = table.map(Box::new);
        }
        set
    }

    fn converted(&self, layout: Layout, values: &FirstVersion) -> Option<Table> {
        let game = &self.index.game;
        let entry = |place| Some(values.entry(game, &self.index.position(&layout, place)?));
        let table =
            || Table::new(self.rules, game.goal(), layout, FirstVersion::LONGEST_QUIET, entry);
        let save = |store: &Store| {
            let _claim = store.enter().ok()?;
            store.save(table()).ok()
        };
        (layout.material.pieces() <= FirstVersion::MAX_PIECES)
            .then(|| self.store.as_ref().and_then(save).unwrap_or_else(table))
    }

    #[inline]
    pub fn table(&self, material: Material) -> Option<&Table> {
        self.tables[material.slot()].as_deref()
    }

    pub fn tables_of(&self, pieces: usize) -> impl Iterator<Item = &Table> {
        Material::all(&self.index.game, pieces).into_iter().filter_map(|it| self.table(it))
    }

    /// The most pieces up to which no table is missing.
    pub fn complete_pieces(&self) -> usize {
        let all = self.pieces.min(2 * self.index.game.army() as usize);
        self.missing().first().map_or(all, |pair| pair[0].material.pieces() - 1)
    }

    /// The materials that are still to be solved, in order, each with its opposite.
    fn missing(&self) -> Vec<Vec<Layout>> {
        let materials =
            (2..=self.pieces).flat_map(|pieces| Material::all(&self.index.game, pieces));
        let pairs = materials.filter(|&it| it <= it.swapped()).map(|material| {
            let mut pair = vec![material, material.swapped()];
            pair.dedup();
            pair
        });
        let missing = pairs.filter(|pair| pair.iter().any(|&it| self.table(it).is_none()));
        missing.map(|pair| pair.into_iter().map(|it| self.index.layout(it)).collect()).collect()
    }

    pub fn needs(&self) -> Result<Needs, TablesError> {
        let missing = self.missing();
        if let Some(layout) = missing.iter().flatten().find(|it| it.places() > MAX_PLACES) {
            return Err(TablesError::TooLarge(layout.material.pieces()));
        }
        Ok(Needs::of(&missing, self.index.game.kings_fly()))
    }

    /// Solves what is missing. Each table is saved as soon as it is done.
    pub fn complete(&mut self, progress: Progress) -> Result<(), TablesError> {
        let missing = self.missing();
        let store = self.store.as_ref().filter(|_| !missing.is_empty());
        let _claim = store.map(|it| it.enter().map_err(cannot_write(it))).transpose()?;
        for pair in missing {
            let solved =
                |position: &Position<B>| self.look_up(position).expect("it came earlier").0;
            let analysis = Analysis { index: &self.index, solved, progress };
            for half in analysis.solve(&pair)? {
                let goal = self.index.game.goal();
                let entry = |place| half.cell(place).entry();
                let mut table =
                    Table::new(self.rules, goal, half.layout, half.longest_quiet(), entry);
                if let Some(store) = &self.store {
                    table = store.save(table).map_err(cannot_write(store))?;
                }
                self.tables[half.layout.material.slot()] = Some(Box::new(table));
            }
        }
        Ok(())
    }

    /// The entry, and its table's longest run of quiet plies.
    #[inline]
    fn look_up(&self, position: &Position<B>) -> Option<(Entry, usize)> {
        let game = &self.index.game;
        let is_turned = game.to_move(position) == Side::Black;
        let position = &if is_turned { game.turned(position) } else { *position };
        let has_kings = Side::BOTH.map(|side| position.kings(side).any());
        let is_outrun = game.goal() == Goal::FirstKing && has_kings == [true, false];
        if is_outrun || !position.pieces(Side::White).any() {
            return Some((Entry::decided(0, false), 0));
        }
        if !position.pieces(Side::Black).any() {
            return None;
        }
        let table = self.table(Material::of(position))?;
        Some((table.entry(self.index.place(&table.layout, position)), table.longest_quiet))
    }

    /// The finding for a position of up to so many pieces.
    #[inline]
    pub fn probe(&self, position: &Position<B>, pieces: usize) -> Option<Finding> {
        let game = &self.index.game;
        let has_pieces = position.pieces(game.to_move(position)).any();
        if position.occupied().count() as usize > pieces && has_pieces {
            return None;
        }
        let (entry, longest_quiet) = self.look_up(position)?;
        let value = entry.value(game.goal());
        let is_in_time = |plies: u16| {
            let quiet = usize::from(plies).min(longest_quiet + 1);
            (quiet <= game.search_hints().quiet_plies_left(position)
                || game.reversible_plies(position) == 0)
                && game.ending_plies_left(position).is_none_or(|left| plies <= left.into())
        };
        let is_certain = !entry.is_doubtful() && value.plies().is_none_or(is_in_time);
        Some(Finding { value, is_certain })
    }

    /// Up to `count` of the certain wins of these sizes and lengths, all equally likely.
    pub fn won_endgames(
        &self,
        sizes: &[usize],
        is_wanted: &dyn Fn(u16) -> bool,
        count: usize,
        random: &mut Random,
    ) -> Vec<Position<B>> {
        let game = &self.index.game;
        let is_won = |entry: Entry| {
            !entry.is_doubtful()
                && matches!(entry.value(game.goal()), Exact::Win(plies @ 1..) if is_wanted(plies))
        };
        let mut sample = Vec::new();
        let mut seen = 0;
        for table in sizes.iter().flat_map(|&pieces| self.tables_of(pieces)) {
            let places = 0..table.layout.plain_places() as usize;
            let won = places.filter(|&place| is_won(table.entry(place)));
            for position in won.filter_map(|place| self.index.position(&table.layout, place)) {
                seen += 1;
                if sample.len() < count {
                    sample.push(position);
                } else if let Some(slot) = sample.get_mut(random.random_range(0..seen)) {
                    *slot = position;
                }
            }
        }
        sample.shuffle(random);
        let coloured = |white| if random.random_bool(0.5) { game.turned(&white) } else { white };
        sample.into_iter().map(coloured).collect()
    }
}

fn cannot_write(store: &Store) -> impl Fn(std::io::Error) -> TablesError {
    |error| TablesError::Write(store.folder.clone(), error)
}
