//! The hand-written evaluation of the baseline, which the network is measured against.

use crownhead::Heuristic;

use super::{ConnectFour, Position};

/// A side scores 40 for each square that would give it four, and 10 for each middle-file disc.
impl Heuristic for ConnectFour {
    fn estimate(&self, position: &Position) -> i32 {
        let middle = |discs: u64| discs.to_le_bytes()[3].count_ones();
        let worth = |discs| (40 * position.threats(discs).count_ones() + 10 * middle(discs)) as i32;
        worth(position.own) - worth(position.other)
    }
}
