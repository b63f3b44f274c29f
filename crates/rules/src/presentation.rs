//! What a game can tell people beyond where its pieces stand.

use crate::{Game, SetupError, Side, Square};

/// Optional details for boards, messages and FENs. [`Game::presentation`] returns it, and `()` has
/// the defaults.
pub trait Presentation<G: Game> {
    /// How the game is won, in few enough words for a phone's title bar.
    fn aim(&self) -> Option<&'static str> {
        None
    }

    /// The rules, as a sentence or two for each.
    fn rules_text(&self) -> Vec<String> {
        Vec::new()
    }

    /// Whether a jumped piece leaves the board at once, and not at the end of the move.
    fn lifts_at_once(&self) -> bool {
        false
    }

    /// The squares that a side's men head for, to be crowned or to win.
    fn goal_squares(&self, _side: Side) -> Vec<Square> {
        Vec::new()
    }

    /// How many men a side has still to place.
    fn men_in_hand(&self, _position: &G::Position, _side: Side) -> usize {
        0
    }

    /// The squares of the row that has won the game.
    fn winning_row(&self, _position: &G::Position) -> Vec<Square> {
        Vec::new()
    }

    /// Why the game is over, as a clause such as "White is blocked".
    fn why_ended(&self, _position: &G::Position) -> Option<String> {
        None
    }

    /// The rule that may forbid a move which the mover's piece on this square seems to have.
    fn rule_against(&self, _position: &G::Position, _from: Square) -> Option<&'static str> {
        None
    }

    /// The field that a FEN needs after its pieces, such as `:+228+0`, where the pieces and the
    /// side to move do not describe the whole position. It has a count for Black and one for White.
    fn fen_suffix(&self, _position: &G::Position) -> String {
        String::new()
    }

    /// Sets a side's count from its part of a [`fen_suffix`](Presentation::fen_suffix), such as
    /// `228`.
    fn read_fen_count(
        &self,
        _position: &mut G::Position,
        _side: Side,
        count: &str,
    ) -> Result<(), SetupError> {
        Err(SetupError::new(format!("the king count `+{count}` is for a king in Frisian draughts")))
    }
}

impl<G: Game> Presentation<G> for () {}
