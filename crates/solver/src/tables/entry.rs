//! What a table holds for one position.

use crownhead_rules::draughts::Goal;

use crate::Exact;

/// A stored value: 0 for a draw, or else the plies to the end plus one. The top bit marks an
/// *uncertain* win or loss, which a draw count may turn into a draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry(pub u16);

const UNCERTAIN: u16 = 1 << 15;

impl Entry {
    pub const DRAW: Entry = Entry(0);

    /// The entry of a win or a loss.
    #[inline]
    pub fn decided(plies: u16, is_uncertain: bool) -> Entry {
        Entry((plies + 1) | if is_uncertain { UNCERTAIN } else { 0 })
    }

    #[inline]
    pub fn is_uncertain(self) -> bool {
        self.0 & UNCERTAIN != 0
    }

    /// The value for the mover. The parity of the plies says who wins: the side that moves last, or
    /// in a give-away game the other.
    #[inline]
    pub fn value(self, goal: Goal) -> Exact {
        match (self.0 & !UNCERTAIN).checked_sub(1) {
            None => Exact::Draw,
            Some(plies) if (plies % 2 == 0) == (goal == Goal::GiveAway) => Exact::Win(plies),
            Some(plies) => Exact::Loss(plies),
        }
    }
}
