//! What the draughts games tell the searches.

use rand::RngExt;
use rand::seq::SliceRandom;

use super::{Draughts, Goal, MenCapture, Move, Position};
use crate::{Bitboard, Family, Random, SearchHints, Side};

impl<B: Bitboard> SearchHints<Self> for Draughts<B> {
    fn family(&self) -> Family {
        match (self.rules.goal, self.rules.men_capture) {
            (Goal::FirstKing, _) => Family::Breakthrough,
            (Goal::GiveAway, MenCapture::AllDirections) => Family::InternationalGiveaway,
            (Goal::GiveAway, _) => Family::Giveaway,
            _ if self.rules.men_step_sideways => Family::Turkish,
            (_, MenCapture::AllDirections) => Family::International,
            _ => Family::English,
        }
    }

    #[inline]
    fn is_compulsory_capture(&self, played: Move<B>) -> bool {
        played.captured.any() & self.rules.compulsory_capture
    }

    #[inline]
    fn is_optional_capture(&self, played: Move<B>) -> bool {
        played.captured.any() & !self.rules.compulsory_capture
    }

    #[inline(always)]
    fn has_quiet_choice(&self, position: &Position<B>) -> bool {
        let side = position.to_move;
        let is_over = self.rules.goal == Goal::FirstKing && position.kings.any();
        if is_over || self.can_capture(position, side) {
            return false;
        }
        let men = position.men(side);
        let kings = self.stepping_kings(position);
        let empty = self.empty(position);
        let mut free = self.directions[side.index()].union(|_, it| it.steppers(men, kings, empty));
        // Two pieces that can step make at least two moves.
        free.pop();
        free.any()
    }

    #[inline(always)]
    fn must_capture(&self, position: &Position<B>, side: Side) -> bool {
        self.can_capture(position, side) & self.rules.compulsory_capture
    }

    #[inline]
    fn reversible_plies_left(&self, position: &Position<B>) -> usize {
        usize::from(self.rules.draw_plies.saturating_sub(position.reversible_plies))
    }

    fn random_endgame(&self, random: &mut Random) -> Option<Position<B>> {
        let mut squares: Vec<u8> = self.board.all().bits().collect();
        squares.shuffle(random);
        let max_per_side = (self.max_pieces() as usize).min(4);
        let first = 1 + random.random_range(0..max_per_side);
        // Sides that differ by more than a piece teach little.
        let second = (first + random.random_range(0..3)).saturating_sub(1).clamp(1, max_per_side);
        let king_share =
            if self.rules.goal == Goal::FirstKing { 0.0 } else { random.random::<f32>() };
        let mut pieces = [B::EMPTY; 2];
        let mut kings = B::EMPTY;
        for (side, count) in Side::BOTH.into_iter().zip([first, second]) {
            for bit in squares.drain(..count) {
                pieces[side.index()] = pieces[side.index()] | B::single(bit);
                if random.random_bool(king_share.into()) || self.crowning_squares(side).has(bit) {
                    kings = kings | B::single(bit);
                }
            }
        }
        Some(Position::new(random.pick(&Side::BOTH), pieces, kings))
    }
}
