//! Counts of the wins, draws and losses in endgame tables.

use crate::Exact;

/// How many positions are won, drawn and lost for the side to move. Draw counts are ignored.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TableStats {
    /// The positions that the mover wins.
    pub wins: u64,
    /// The positions that are drawn.
    pub draws: u64,
    /// The positions that the mover loses.
    pub losses: u64,
    /// The plies of the longest win.
    pub longest_win: u64,
}

impl TableStats {
    /// The number of positions.
    pub fn positions(&self) -> u64 {
        self.wins + self.draws + self.losses
    }

    /// The counts for a single position.
    #[inline]
    pub(super) fn of(value: Exact) -> TableStats {
        let none = TableStats::default();
        match value {
            Exact::Win(plies) => TableStats { wins: 1, longest_win: plies.into(), ..none },
            Exact::Draw => TableStats { draws: 1, ..none },
            Exact::Loss(_) => TableStats { losses: 1, ..none },
        }
    }

    #[inline]
    pub(super) fn plus(self, other: TableStats) -> TableStats {
        TableStats {
            wins: self.wins + other.wins,
            draws: self.draws + other.draws,
            losses: self.losses + other.losses,
            longest_win: self.longest_win.max(other.longest_win),
        }
    }
}
