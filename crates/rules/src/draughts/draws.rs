//! The counts that draw a game, other than repetition.

use super::{Draughts, Move, Position};
use crate::{Bitboard, Side};

/// Which endings must be won within a number of moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Endings {
    Unlimited,
    International,
    Russian,
    Frisian,
    Turkish,
}

impl Endings {
    /// The plies that this kind of ending may last, if it is limited.
    fn limit<B: Bitboard>(self, position: &Position<B>) -> Option<u8> {
        let counts = |side| (position.pieces(side).count(), position.kings(side).count());
        let (black, white) = (counts(Side::Black), counts(Side::White));
        let (weaker, (pieces, kings)) = (black.min(white), black.max(white));
        if self == Endings::Turkish {
            return (weaker.0 == 1 && pieces == 1).then_some(0);
        }
        if weaker != (1, 1) {
            return None;
        }
        let moves_each = match (self, pieces, kings) {
            (Endings::International, 3, 1..) => 16,
            (Endings::International | Endings::Russian, 1..=2, 1..) => 5,
            (Endings::Russian, _, 3..) => 15,
            (Endings::Frisian, 2, 2) => 7,
            (Endings::Frisian, 1, 1) => 2,
            _ => return None,
        };
        Some(2 * moves_each)
    }

    /// The plies that this material may last without a capture or a crowning.
    fn material_limit<B: Bitboard>(self, position: &Position<B>) -> Option<u8> {
        let both_have_kings = Side::BOTH.iter().all(|&side| position.kings(side).any());
        match position.occupied().count() {
            _ if self != Endings::Russian || !both_have_kings => None,
            4..=5 => Some(60),
            6..=7 => Some(120),
            _ => None,
        }
    }
}

impl<B: Bitboard> Draughts<B> {
    #[inline]
    pub(super) fn count_towards_draws(
        &self,
        before: &Position<B>,
        played: Move<B>,
        after: &mut Position<B>,
    ) {
        let reversible = played.direction.is_some_and(|direction| {
            let sideways = self.rules.men_step_sideways && self.rules.advance(direction) == 0;
            before.kings.has(played.from) | sideways
        });
        after.quiet_plies = if reversible { before.quiet_plies.saturating_add(1) } else { 0 };
        let endings = self.rules.endings;
        if endings == Endings::Unlimited {
            return;
        }
        let new_material = played.crowns || played.captured.any();
        let new_ending = new_material && endings.limit(before) != endings.limit(after);
        after.material_plies =
            if new_material { 0 } else { before.material_plies.saturating_add(1) };
        after.ending_plies = if new_ending { 0 } else { before.ending_plies.saturating_add(1) };
    }

    #[inline]
    pub(super) fn ending_has_run_out(&self, position: &Position<B>) -> bool {
        let endings = self.rules.endings;
        let could_apply = match endings {
            Endings::Unlimited => false,
            Endings::Turkish => true,
            _ => position.kings(Side::Black).any() && position.kings(Side::White).any(),
        };
        let reached = |limit: Option<u8>, plies| limit.is_some_and(|limit| plies >= limit);
        could_apply
            && (reached(endings.limit(position), position.ending_plies)
                || reached(endings.material_limit(position), position.material_plies))
    }
}
