//! What is known of a position while its table is solved, in 32 bits.

use super::entry::Entry;
use crate::Exact;

/// In place of a number of quiet plies: somewhere ahead, a draw count may run out.
pub const DOUBTFUL: u8 = u8::MAX;
/// The longest win that a cell can hold.
pub const LONGEST: u16 = (1 << 12) - 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell {
    /// To the end: of the fastest win so far, or else of the longest loss.
    pub plies: u16,
    pub is_won: bool,
    /// The moves that are not yet known to lose. With none, the position is settled as soon as its
    /// plies come up. One that never is stays a draw.
    pub open_moves: u16,
    /// Whether a step is legal.
    pub may_step: bool,
    /// The most plies without progress that may follow from here, if the winner takes any fastest
    /// way and the loser any way at all.
    pub quiet: u8,
}

impl Cell {
    pub const DRAWN: Cell =
        Cell { plies: 0, is_won: false, open_moves: 1, may_step: false, quiet: 0 };
    pub const NO_POSITION: Cell = Cell { open_moves: 1023, ..Cell::DRAWN };

    /// The cell, once one of its moves is known to have this value for the mover.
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

    /// The plies at which it is settled, as far as is known.
    #[inline]
    pub fn due(self) -> Option<u16> {
        (self.open_moves == 0).then_some(self.plies)
    }

    #[inline]
    pub fn entry(self) -> Option<Entry> {
        let decided = self.due().map(|plies| Entry::decided(plies, self.quiet == DOUBTFUL));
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
            plies: bits as u16 & LONGEST,
            open_moves: (bits >> 12) as u16 & 1023,
            is_won: bits >> 22 & 1 == 1,
            may_step: bits >> 23 & 1 == 1,
            quiet: (bits >> 24) as u8,
        }
    }
}
