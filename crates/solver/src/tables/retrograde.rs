//! Retrograde analysis: values spread backwards, ply by ply, from the ends of games.
//!
//! Captures and crownings lead to tables that are already solved, so only steps are generated
//! backwards. A step leads from a material to the same one with the sides swapped, so these two are
//! solved together.

use std::sync::atomic::Ordering::{AcqRel, Relaxed, Release};
use std::sync::atomic::{AtomicU16, AtomicU32};

use crownhead_rules::draughts::{Goal, Move, Position};
use crownhead_rules::{Bitboard, Game, SearchHints};
use rayon::prelude::*;

use super::cell::{Cell, MAX_PLIES, UNCERTAIN};
use super::entry::Entry;
use super::index::{Indexer, TableLayout};
use crate::{Exact, TablesError};

/// This many cells share a record of the earliest ply at which one is due, so that each pass can
/// skip most groups.
const GROUP_CELLS: usize = 64;
/// The cells that one thread initialises at a time.
const BATCH_CELLS: usize = GROUP_CELLS << 8;
const NEVER: u16 = u16::MAX;

/// A callback that is given the number of entries done since its last call.
pub type ProgressFn<'a> = &'a (dyn Fn(u64) + Sync);

/// One material's table while it is being solved.
pub struct WorkTable {
    pub layout: TableLayout,
    cells: Vec<AtomicU32>,
    /// For each group of cells, the earliest ply at which one of them is due.
    due: Vec<AtomicU16>,
}

impl WorkTable {
    fn new(layout: TableLayout) -> Result<WorkTable, TablesError> {
        let entries = layout.entries() as usize;
        let mut cells = Vec::new();
        let refused = |_| TablesError::Memory(layout.material.pieces());
        cells.try_reserve_exact(entries).map_err(refused)?;
        cells.resize_with(entries, AtomicU32::default);
        let due = (0..entries.div_ceil(GROUP_CELLS)).map(|_| AtomicU16::new(NEVER)).collect();
        Ok(WorkTable { layout, cells, due })
    }

    #[inline]
    pub fn cell(&self, index: usize) -> Cell {
        Cell::from_bits(self.cells[index].load(Relaxed))
    }

    /// The most plies without progress that can follow from any certain win or loss.
    pub fn max_quiet(&self) -> u8 {
        let cells = (0..self.cells.len()).into_par_iter().map(|index| self.cell(index));
        let certain = cells.filter(|cell| cell.due().is_some() && cell.quiet != UNCERTAIN);
        certain.map(|cell| cell.quiet).max().unwrap_or_default()
    }

    /// Updates a position's cell with the value of one of its steps, if steps are legal there.
    #[inline]
    fn record_step(&self, index: usize, value: Exact, quiet: u8) {
        let updated = |bits| {
            let cell = Cell::from_bits(bits);
            let cell = if cell.may_step { cell.with_move(value, quiet) } else { cell };
            Some(cell.to_bits()).filter(|&updated| updated != bits)
        };
        let earlier = self.cells[index].try_update(Relaxed, Relaxed, updated);
        let cell = earlier.ok().map(|bits| Cell::from_bits(bits).with_move(value, quiet));
        if let Some(plies) = cell.and_then(Cell::due) {
            self.due[index / GROUP_CELLS].fetch_min(plies, Release);
        }
    }
}

/// The retrograde analysis of a pair of materials.
pub struct RetrogradeAnalysis<'a, B, F> {
    pub indexer: &'a Indexer<B>,
    /// Looks up a position after a capture or a crowning.
    pub solved: F,
    pub progress: ProgressFn<'a>,
}

impl<B: Bitboard, F: Fn(&Position<B>) -> Entry + Sync> RetrogradeAnalysis<'_, B, F> {
    /// Solves a material and its swapped form, or a single material that is the same for both
    /// sides.
    pub fn solve(&self, layouts: &[TableLayout]) -> Result<Vec<WorkTable>, TablesError> {
        let tables = layouts.iter().copied().map(WorkTable::new).collect::<Result<Vec<_>, _>>()?;
        tables.iter().for_each(|table| self.initialise(table));
        let next_due = || {
            let groups = tables.par_iter().flat_map(|table| &table.due);
            groups.map(|due| due.load(Relaxed)).min().filter(|&plies| plies != NEVER)
        };
        while let Some(plies) = next_due() {
            if plies == MAX_PLIES {
                return Err(TablesError::TooLarge(layouts[0].material.pieces()));
            }
            for (table, opposite) in tables.iter().zip(tables.iter().rev()) {
                let groups = table.due.par_iter().enumerate().with_min_len(256);
                let groups = groups.filter(|(_, due)| due.load(Relaxed) == plies);
                groups.for_each(|(group, _)| self.settle_group(table, opposite, group, plies));
            }
        }
        (self.progress)(tables.iter().map(|table| table.layout.entries() / 2).sum());
        Ok(tables)
    }

    /// Gives every cell its first state. This counts as half of the progress.
    fn initialise(&self, table: &WorkTable) {
        table.cells.par_chunks(BATCH_CELLS).enumerate().for_each(|(batch, cells)| {
            let mut moves = Vec::new();
            for (slot, index) in cells.iter().zip(batch * BATCH_CELLS..) {
                let position = self.indexer.position(&table.layout, index);
                let cell =
                    position.map_or(Cell::NO_POSITION, |it| self.initial_cell(&it, &mut moves));
                slot.store(cell.to_bits(), Relaxed);
                let due = &table.due[index / GROUP_CELLS];
                due.store(due.load(Relaxed).min(cell.due().unwrap_or(NEVER)), Relaxed);
            }
            (self.progress)(cells.len().div_ceil(2) as u64);
        });
    }

    /// A position's first state: its number of moves, and the values of its captures and crownings.
    #[inline]
    fn initial_cell(&self, position: &Position<B>, moves: &mut Vec<Move<B>>) -> Cell {
        let game = &self.indexer.game;
        moves.clear();
        game.generate(position, moves);
        let Some(&first) = moves.first() else {
            return Cell { is_won: game.goal() == Goal::GiveAway, open_moves: 0, ..Cell::DRAWN };
        };
        if game.is_drawn_by_count(position) {
            return Cell::DRAWN;
        }
        let open_moves = moves.len() as u16;
        let mut cell = Cell {
            open_moves,
            may_step: !game.search_hints().is_compulsory_capture(first),
            ..Cell::DRAWN
        };
        for &played in moves.iter().filter(|played| played.crowns || played.captured.any()) {
            let entry = (self.solved)(&game.play(position, played));
            let quiet = if entry.is_uncertain() { UNCERTAIN } else { 0 };
            cell = cell.with_move(entry.value(game.goal()).before(), quiet);
        }
        cell
    }

    /// Settles the cells of a group that are due at `plies`. The plies are taken in rising order,
    /// so no faster win can be found for a cell once it is due.
    fn settle_group(&self, table: &WorkTable, opposite: &WorkTable, group: usize, plies: u16) {
        // Another thread may make a cell due during the scan. It then lowers the group's record
        // itself.
        table.due[group].swap(NEVER, AcqRel);
        let mut next = NEVER;
        for index in group * GROUP_CELLS..table.cells.len().min((group + 1) * GROUP_CELLS) {
            let due = table.cell(index).due().unwrap_or(NEVER);
            next = next.min(if due > plies { due } else { NEVER });
            if due == plies {
                self.settle(table, opposite, index);
            }
        }
        table.due[group].fetch_min(next, Release);
    }

    /// Passes a position's final value back to its predecessors. The value is marked uncertain if a
    /// draw count may run out first.
    #[inline]
    fn settle(&self, table: &WorkTable, opposite: &WorkTable, index: usize) {
        let game = &self.indexer.game;
        let Some(position) = self.indexer.position(&table.layout, index) else { return };
        let mut cell = table.cell(index);
        let is_too_quiet = u16::from(cell.quiet) >= game.draw_plies();
        let is_too_long = game.ending_limit(&position).is_some_and(|it| cell.plies > it.into());
        if is_too_quiet || is_too_long {
            cell.quiet = UNCERTAIN;
            table.cells[index].store(cell.to_bits(), Relaxed);
        }
        let value = if cell.is_won { Exact::Win(cell.plies) } else { Exact::Loss(cell.plies) };
        game.for_each_predecessor(&position, |predecessor, is_reversible| {
            let goes_on = is_reversible || cell.quiet == UNCERTAIN;
            let quiet = if goes_on { cell.quiet.saturating_add(1) } else { 0 };
            let index = self.indexer.index_of(&opposite.layout, predecessor);
            opposite.record_step(index, value.before(), quiet);
        });
    }
}
