//! The counts that draw a game, other than repetition.

use super::endings::{Endings, holds_diagonal};
use super::position::Counts;
use super::{Draughts, Move, Position};
use crate::{Bitboard, Side};

impl<B: Bitboard> Draughts<B> {
    /// The plies without progress after a move. Only a king's step or a man's sideways step can be
    /// undone, and so adds to the count.
    #[inline]
    pub(super) fn reversible_plies_after(&self, before: &Position<B>, played: Move<B>) -> u16 {
        let reversible = played.direction.is_some_and(|direction| {
            let sideways = self.rules.men_step_sideways && self.rules.advance(direction) == 0;
            before.kings.has(played.from) | sideways
        });
        if reversible { before.reversible_plies.saturating_add(1) } else { 0 }
    }

    /// The counts for limited endings after a move.
    #[inline(never)]
    pub(super) fn ending_counts_after(&self, before: &Position<B>, played: Move<B>) -> Counts {
        let endings = self.rules.endings;
        if matches!(endings, Endings::Unlimited | Endings::Turkish) {
            return Counts::default();
        }
        let after = || before.with_pieces_moved(played);
        let new_material = played.crowns || played.captured.any();
        let new_ending = new_material && endings.limit(before) != endings.limit(&after());
        let keeps_diagonal = endings == Endings::Russian
            && holds_diagonal(before, self.long_diagonal)
            && holds_diagonal(&after(), self.long_diagonal);
        let count = |is_new, plies: u8| if is_new { 0 } else { plies.saturating_add(1) };
        Counts {
            material: count(new_material, before.counts.material),
            ending: count(new_ending, before.counts.ending),
            diagonal: count(!keeps_diagonal, before.counts.diagonal),
        }
    }

    /// The plies until the first of an ending's limits draws the game, if it has any.
    #[inline(always)]
    pub(super) fn plies_left_in_ending(&self, position: &Position<B>) -> Option<u8> {
        let is_limited = !matches!(self.rules.endings, Endings::Unlimited | Endings::Turkish);
        if is_limited && position.both_have_kings() { self.nearest_limit(position) } else { None }
    }

    #[inline(never)]
    fn nearest_limit(&self, position: &Position<B>) -> Option<u8> {
        let endings = self.rules.endings;
        let Counts { material, ending, diagonal } = position.counts;
        let left = |limit: Option<u8>, plies| Some(limit?.saturating_sub(plies));
        let limits = [
            left(endings.limit(position), ending),
            left(endings.material_limit(position), material),
            left((diagonal > 0).then_some(Endings::DIAGONAL_LIMIT), diagonal),
        ];
        limits.into_iter().flatten().min()
    }

    /// Whether a rule for particular endings draws the game.
    #[inline(always)]
    pub(super) fn ending_has_run_out(&self, position: &Position<B>) -> bool {
        if self.rules.endings != Endings::Turkish {
            return self.plies_left_in_ending(position) == Some(0);
        }
        Side::BOTH.iter().all(|&side| position.pieces(side).is_single())
            && !self.can_capture(position, position.to_move)
    }
}
