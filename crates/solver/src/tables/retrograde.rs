//! Retrograde analysis: values spread backwards, ply by ply, from the ends of games.
//!
//! Captures and crownings lead to tables that are already solved. That leaves only steps to be taken
//! back, and those lead to and fro between a material and its opposite, which are solved together.

use std::sync::atomic::Ordering::{AcqRel, Relaxed, Release};
use std::sync::atomic::{AtomicU16, AtomicU32};

use crownhead_rules::draughts::{Goal, Move, Position};
use crownhead_rules::{Bitboard, Game, SearchHints};
use rayon::prelude::*;

use super::cell::{Cell, DOUBTFUL, LONGEST};
use super::entry::Entry;
use super::error::TablesError;
use super::index::{Index, Layout};
use crate::Exact;

/// So many cells share a note of when the next of them is due, which spares most of the looking.
const GROUP: usize = 64;
/// The cells that one thread surveys at a time.
const BATCH: usize = GROUP << 8;
const NEVER: u16 = u16::MAX;

/// Hears how many more places have been dealt with.
pub type Progress<'a> = &'a (dyn Fn(u64) + Sync);

/// One of the two materials.
pub struct Half {
    pub layout: Layout,
    cells: Vec<AtomicU32>,
    /// By group.
    due: Vec<AtomicU16>,
}

impl Half {
    fn new(layout: Layout) -> Result<Half, TablesError> {
        let places = layout.places() as usize;
        let mut cells = Vec::new();
        let refused = |_| TablesError::Memory(layout.material.pieces());
        cells.try_reserve_exact(places).map_err(refused)?;
        cells.resize_with(places, AtomicU32::default);
        let due = (0..places.div_ceil(GROUP)).map(|_| AtomicU16::new(NEVER)).collect();
        Ok(Half { layout, cells, due })
    }

    #[inline]
    pub fn cell(&self, place: usize) -> Cell {
        Cell::from_bits(self.cells[place].load(Relaxed))
    }

    pub fn longest_quiet(&self) -> u8 {
        let cells = (0..self.cells.len()).into_par_iter().map(|place| self.cell(place));
        let certain = cells.filter(|cell| cell.due().is_some() && cell.quiet != DOUBTFUL);
        certain.map(|cell| cell.quiet).max().unwrap_or_default()
    }

    /// Tells a position the value of one of its steps.
    #[inline]
    fn offer(&self, place: usize, value: Exact, quiet: u8) {
        let updated = |bits| {
            let cell = Cell::from_bits(bits);
            let cell = if cell.may_step { cell.with_move(value, quiet) } else { cell };
            Some(cell.to_bits()).filter(|&updated| updated != bits)
        };
        let earlier = self.cells[place].try_update(Relaxed, Relaxed, updated);
        let cell = earlier.ok().map(|bits| Cell::from_bits(bits).with_move(value, quiet));
        if let Some(plies) = cell.and_then(Cell::due) {
            self.due[place / GROUP].fetch_min(plies, Release);
        }
    }
}

pub struct Analysis<'a, B, F> {
    pub index: &'a Index<B>,
    /// The entry of a position after a capture or a crowning.
    pub solved: F,
    pub progress: Progress<'a>,
}

impl<B: Bitboard, F: Fn(&Position<B>) -> Entry + Sync> Analysis<'_, B, F> {
    /// Solves a material and its opposite, or one that is its own.
    pub fn solve(&self, layouts: &[Layout]) -> Result<Vec<Half>, TablesError> {
        let halves: Vec<Half> = layouts.iter().copied().map(Half::new).collect::<Result<_, _>>()?;
        halves.iter().for_each(|half| self.survey(half));
        let next_due = || {
            let notes = halves.par_iter().flat_map(|half| &half.due);
            notes.map(|due| due.load(Relaxed)).min().filter(|&plies| plies != NEVER)
        };
        while let Some(plies) = next_due() {
            if plies == LONGEST {
                return Err(TablesError::TooLarge(layouts[0].material.pieces()));
            }
            for (half, opposite) in halves.iter().zip(halves.iter().rev()) {
                let groups = half.due.par_iter().enumerate().with_min_len(256);
                let groups = groups.filter(|(_, due)| due.load(Relaxed) == plies);
                groups.for_each(|(group, _)| self.settle_group(half, opposite, group, plies));
            }
        }
        (self.progress)(halves.iter().map(|half| half.layout.places() / 2).sum());
        Ok(halves)
    }

    /// Counts each position's moves, and takes in those that leave the material.
    fn survey(&self, half: &Half) {
        half.cells.par_chunks(BATCH).enumerate().for_each(|(batch, cells)| {
            let mut moves = Vec::new();
            for (slot, place) in cells.iter().zip(batch * BATCH..) {
                let position = self.index.position(&half.layout, place);
                let cell =
                    position.map_or(Cell::NO_POSITION, |it| self.first_look(&it, &mut moves));
                slot.store(cell.to_bits(), Relaxed);
                let due = &half.due[place / GROUP];
                due.store(due.load(Relaxed).min(cell.due().unwrap_or(NEVER)), Relaxed);
            }
            (self.progress)(cells.len().div_ceil(2) as u64);
        });
    }

    #[inline]
    fn first_look(&self, position: &Position<B>, moves: &mut Vec<Move<B>>) -> Cell {
        let game = &self.index.game;
        moves.clear();
        game.generate(position, moves);
        let Some(&first) = moves.first() else {
            return Cell { is_won: game.goal() == Goal::GiveAway, open_moves: 0, ..Cell::DRAWN };
        };
        if game.is_drawn_by_count(position) {
            return Cell::DRAWN;
        }
        let open_moves = moves.len() as u16;
        let mut cell =
            Cell { open_moves, may_step: !game.search_hints().is_capture(first), ..Cell::DRAWN };
        for &played in moves.iter().filter(|played| played.crowns || played.captured.any()) {
            let entry = (self.solved)(&game.play(position, played));
            let quiet = if entry.is_doubtful() { DOUBTFUL } else { 0 };
            cell = cell.with_move(entry.value(game.goal()).before(), quiet);
        }
        cell
    }

    /// Short games come first, so a position's first winning step is its fastest, and its last
    /// losing step its longest.
    fn settle_group(&self, half: &Half, opposite: &Half, group: usize, plies: u16) {
        // Another thread may make a cell due meanwhile, and then notes that itself.
        half.due[group].swap(NEVER, AcqRel);
        let mut next = NEVER;
        for place in group * GROUP..half.cells.len().min((group + 1) * GROUP) {
            let due = half.cell(place).due().unwrap_or(NEVER);
            next = next.min(if due > plies { due } else { NEVER });
            if due == plies {
                self.settle(half, opposite, place);
            }
        }
        half.due[group].fetch_min(next, Release);
    }

    #[inline]
    fn settle(&self, half: &Half, opposite: &Half, place: usize) {
        let game = &self.index.game;
        let Some(position) = self.index.position(&half.layout, place) else { return };
        let mut cell = half.cell(place);
        let is_too_quiet = u16::from(cell.quiet) >= game.draw_plies();
        let is_too_long = game.ending_limit(&position).is_some_and(|it| cell.plies > it.into());
        if is_too_quiet || is_too_long {
            cell.quiet = DOUBTFUL;
            half.cells[place].store(cell.to_bits(), Relaxed);
        }
        let value = if cell.is_won { Exact::Win(cell.plies) } else { Exact::Loss(cell.plies) };
        game.each_origin(&position, |origin, is_reversible| {
            let goes_on = is_reversible || cell.quiet == DOUBTFUL;
            let quiet = if goes_on { cell.quiet.saturating_add(1) } else { 0 };
            opposite.offer(self.index.place(&opposite.layout, origin), value.before(), quiet);
        });
    }
}
