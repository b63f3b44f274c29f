//! Limited endings: those that are drawn unless they are won within a number of moves.

use super::Position;
use crate::{Bitboard, Side};

/// Which endings must be won within a number of moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Endings {
    Unlimited,
    International,
    Russian,
    Pool,
    Frisian,
    /// One piece each is a draw, unless the mover can capture.
    Turkish,
}

impl Endings {
    /// The plies for which a lone king must hold the long diagonal against three pieces.
    pub(super) const DIAGONAL_LIMIT: u8 = 10;

    /// The plies that this kind of ending may last, if it is limited.
    pub(super) fn limit<B: Bitboard>(self, position: &Position<B>) -> Option<u8> {
        let attacker = !lone_king(position)?;
        let pieces = position.pieces(attacker).count();
        let kings = position.kings(attacker).count();
        let moves_each = match (self, pieces, kings) {
            (Endings::International, 3, 1..) => 16,
            (Endings::International | Endings::Russian, 1..=2, 1..) => 5,
            (Endings::Russian, _, 3..) => 15,
            (Endings::Pool, 3, 3) => 13,
            (Endings::Frisian, 2, 2) => 7,
            (Endings::Frisian, 1, 1) => 2,
            _ => return None,
        };
        Some(2 * moves_each)
    }

    /// The plies that this material may last without a capture or a crowning.
    pub(super) fn material_limit<B: Bitboard>(self, position: &Position<B>) -> Option<u8> {
        match position.occupied().count() {
            _ if self != Endings::Russian || !position.both_have_kings() => None,
            4..=5 => Some(60),
            6..=7 => Some(120),
            _ => None,
        }
    }
}

/// Whether a lone king has the diagonal to itself, against three pieces with a king among them.
pub(super) fn holds_diagonal<B: Bitboard>(position: &Position<B>, diagonal: B) -> bool {
    position.occupied().count() == 4
        && position.both_have_kings()
        && lone_king(position)
            .is_some_and(|side| position.occupied() & diagonal == position.pieces(side))
}

/// A side that has one king and nothing else.
fn lone_king<B: Bitboard>(position: &Position<B>) -> Option<Side> {
    let is_lone = |&side: &Side| !position.men(side).any() && position.kings(side).is_single();
    Side::BOTH.into_iter().find(is_lone)
}
