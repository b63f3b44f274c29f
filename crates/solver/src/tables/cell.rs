//! The state of a position while its table is being solved, which packs into 32 bits.

use super::entry::Entry;
use crate::Exact;

/// The value of [`Cell::quiet`] which means that a draw count may run out before the game ends.
pub const UNCERTAIN: u8 = u8::MAX;
/// The most plies that a cell can hold.
pub const MAX_PLIES: u16 = (1 << 12) - 1;

/// What is known of a position so far.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell {
    /// The plies to the end: of the fastest win found so far, or else of the slowest loss.
    pub plies: u16,
    pub is_won: bool,
    /// The moves that are not yet known to lose, or 0 once one is known to win. At 0 the position
    /// is settled when the analysis reaches its `plies`. A position that never gets to 0 is a draw.
    pub open_moves: u16,
    /// Whether steps are legal, which they are not if a capture is compulsory.
    pub may_step: bool,
    /// The most plies without progress that can follow from here, if the winner plays any fastest
    /// win and the loser any move at all.
    pub quiet: u8,
}

impl Cell {
    pub const DRAWN: Cell =
        Cell { plies: 0, is_won: false, open_moves: 1, may_step: false, quiet: 0 };
    /// The cell of an index that stands for no position.
    pub const NO_POSITION: Cell = Cell { open_moves: 1023, ..Cell::DRAWN };

    /// The cell, once one of its moves is known to have this value for the mover. `quiet` is the
    /// most plies without progress that can begin with that move.
    #[inline]
    pub fn with_move(self, value: Exact, quiet: u8) -> Cell {
        match value {
            Exact::Win(plies) if !self.is_won || plies < self.plies => {
                Cell { plies, is_won: true, open_moves: 0, quiet, ..self }
            }
            Exact::Win(plies) if plies == self.plies => {
                Cell { quiet: self.quiet.max(quiet), ..self }
            }
            Exact::Loss(plies) if !self.is_won => Cell {
                plies: self.plies.max(plies),
                open_moves: self.open_moves - 1,
                quiet: self.quiet.max(quiet),
                ..self
            },
            _ => self,
        }
    }

    /// The ply at which the cell is to be settled, if it is known to be a win or a loss.
    #[inline]
    pub fn due(self) -> Option<u16> {
        (self.open_moves == 0).then_some(self.plies)
    }

    /// The final entry, or `None` for an index that stands for no position.
    #[inline]
    pub fn entry(self) -> Option<Entry> {
        let decided = self.due().map(|plies| Entry::decided(plies, self.quiet == UNCERTAIN));
        (self != Cell::NO_POSITION).then_some(decided.unwrap_or(Entry::DRAW))
    }

    #[inline]
    pub fn to_bits(self) -> u32 {
        u32::from(self.plies)
            | u32::from(self.open_moves) << 12
            | u32::from(self.is_won) << 22
            | u32::from(self.may_step) << 23
            | u32::from(self.quiet) << 24
    }

    #[inline]
    pub fn from_bits(bits: u32) -> Cell {
        Cell {
            plies: bits as u16 & MAX_PLIES,
            open_moves: (bits >> 12) as u16 & 1023,
            is_won: bits >> 22 & 1 == 1,
            may_step: bits >> 23 & 1 == 1,
            quiet: (bits >> 24) as u8,
        }
    }
}
