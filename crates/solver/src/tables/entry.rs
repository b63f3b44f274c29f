//! What a table holds for one position.

use crownhead_rules::draughts::Goal;

use crate::Exact;

/// 0 for a draw, or else one more than the plies to the end. The top bit is set where a draw count
/// may run out first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry(pub u16);

const DOUBTFUL: u16 = 1 << 15;

impl Entry {
    pub const DRAW: Entry = Entry(0);

    #[inline]
    pub fn decided(plies: u16, is_doubtful: bool) -> Entry {
        Entry((plies + 1) | if is_doubtful { DOUBTFUL } else { 0 })
    }

    #[inline]
    pub fn is_doubtful(self) -> bool {
        self.0 & DOUBTFUL != 0
    }

    /// Whoever moves last wins, or in a give-away game loses.
    #[inline]
    pub fn value(self, goal: Goal) -> Exact {
        match (self.0 & !DOUBTFUL).checked_sub(1) {
            None => Exact::Draw,
            Some(plies) if (plies % 2 == 0) == (goal == Goal::GiveAway) => Exact::Win(plies),
            Some(plies) => Exact::Loss(plies),
        }
    }
}
