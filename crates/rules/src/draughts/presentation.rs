//! What the draughts games tell a player: which rule has ended a game, or forbids a move.

use super::captures::PartialCapture;
use super::endings::Endings;
use super::king_runs::KingRun;
use super::{CapturePriority, Draughts, Goal, Position, rules_text};
use crate::{Bitboard, Game, Presentation, SearchHints, SetupError, Side, Square};

impl<B: Bitboard> Presentation<Self> for Draughts<B> {
    fn aim(&self) -> Option<&'static str> {
        Some(match self.rules.goal {
            Goal::Ordinary => "Take or block every piece",
            Goal::GiveAway => "Lose every piece to win",
            Goal::FirstKing => "Crown a man first",
        })
    }

    fn rules_text(&self) -> Vec<String> {
        rules_text::describe(&self.rules)
    }

    fn lifts_at_once(&self) -> bool {
        self.rules.lifts_at_once
    }

    fn goal_squares(&self, side: Side) -> Vec<Square> {
        self.board.squares(self.crowning_squares(side))
    }

    fn why_ended(&self, position: &Position<B>) -> Option<String> {
        let mover = position.to_move;
        let has_king = |&side: &Side| position.kings(side).any();
        let crowned = [mover, !mover].into_iter().find(has_king);
        let quiet = self.rules.draw_plies;
        Some(if let Some(side) = crowned.filter(|_| self.rules.goal == Goal::FirstKing) {
            format!("{side} has the first king")
        } else if !position.pieces(mover).any() {
            format!("{mover} has no piece left")
        } else if self.moves(position).is_empty() {
            format!("{mover} is blocked")
        } else if position.reversible_plies >= quiet {
            format!("{quiet} single moves have passed with no capture and no man advanced")
        } else if !self.ending_has_run_out(position) {
            return None;
        } else if self.rules.endings == Endings::Turkish {
            "each side has one piece left".to_owned()
        } else {
            "the moves allowed for a win have run out".to_owned()
        })
    }

    fn rule_against(&self, position: &Position<B>, from: Square) -> Option<&'static str> {
        let from = self.board.bit(from);
        let mover = position.to_move;
        if !position.pieces(mover).has(from) {
            return None;
        }
        let can_jump = self.next_jumps(position, PartialCapture::new(position, from)).any();
        if can_jump && self.rules.compulsory_capture {
            return priority_text(self.rules.priority);
        }
        let is_barred = position.king_runs[mover.index()].barred_king::<B>().has(from);
        let may_step =
            !self.moves(position).into_iter().any(|played| self.is_compulsory_capture(played));
        (is_barred && may_step)
            .then_some("while you have a man, one king may make only three quiet moves running")
    }

    fn fen_suffix(&self, position: &Position<B>) -> String {
        if position.king_runs == [KingRun::NONE; 2] {
            return String::new();
        }
        let [black, white] = position.king_runs.map(|run| self.write_king_run(run));
        format!(":+{black}+{white}")
    }

    fn read_fen_count(
        &self,
        position: &mut Position<B>,
        side: Side,
        count: &str,
    ) -> Result<(), SetupError> {
        let run = self.read_king_run(position, side, count).map_err(SetupError::new)?;
        position.king_runs[side.index()] = run;
        Ok(())
    }
}

/// A priority rule as an error message states it.
fn priority_text(priority: CapturePriority) -> Option<&'static str> {
    Some(match priority {
        CapturePriority::Any => return None,
        CapturePriority::MostPieces => "you must capture the most pieces",
        CapturePriority::Czech => "you must capture, and with a king if one can",
        CapturePriority::Spanish => "you must capture the most pieces, and then the most kings",
        CapturePriority::Italian => {
            "you must capture the most pieces; then with a king, the most kings, and a king soonest"
        }
        CapturePriority::Frisian => "you must capture the most value, and then with a king",
    })
}
