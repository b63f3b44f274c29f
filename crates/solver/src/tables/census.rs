use crate::Exact;

/// How the positions with one number of pieces turn out, for one side to move. Draw counts are left
/// out of account.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Census {
    /// The positions that the mover wins.
    pub wins: u64,
    /// The drawn ones.
    pub draws: u64,
    /// Those that the mover loses.
    pub losses: u64,
    /// The plies of the longest win.
    pub longest_win: u64,
}

impl Census {
    /// The number of positions.
    pub fn positions(&self) -> u64 {
        self.wins + self.draws + self.losses
    }

    #[inline]
    pub(super) fn of(value: Exact) -> Census {
        let none = Census::default();
        match value {
            Exact::Win(plies) => Census { wins: 1, longest_win: plies.into(), ..none },
            Exact::Draw => Census { draws: 1, ..none },
            Exact::Loss(_) => Census { losses: 1, ..none },
        }
    }

    #[inline]
    pub(super) fn plus(self, other: Census) -> Census {
        Census {
            wins: self.wins + other.wins,
            draws: self.draws + other.draws,
            losses: self.losses + other.losses,
            longest_win: self.longest_win.max(other.longest_win),
        }
    }
}
