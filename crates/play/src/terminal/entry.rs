//! Reading typed text as moves and touches, and wording the replies.

use crownhead_rules::notation::{self, MoveError};
use crownhead_rules::{Grid, Square};
use crownhead_search::Playable;
use crownhead_session::{Session, Touch, Touched};

/// Reads a move, or else returns the reply to print. A piece's square alone touches the piece, and
/// under touch and move so does a move that the piece cannot make.
pub fn read<G: Playable>(session: &mut Session<G>, text: &str) -> Result<G::Move, String> {
    let game = session.game();
    let position = session.position();
    let (start, rest) = first_square(game.grid(), text);
    let from_hand = session.held().filter(|_| rest.is_empty()).and_then(|Touched(held)| {
        notation::read(game, position, &format!("{}-{text}", game.grid().name(held))).ok()
    });
    let cause = match from_hand.map_or_else(|| notation::read(game, position, text), Ok) {
        Ok(played) => return Ok(played),
        Err(MoveError::Unreadable(cause)) => {
            return Err(format!("Sorry, {cause}. Try moves, or help."));
        }
        Err(cause) => cause,
    };
    let piece = start.and_then(|start| Touched::new(game, position, start));
    Err(match (session.bound(), piece) {
        (Some(bound), piece) if piece != Some(bound) => sorry(bound.obligation(game, position)),
        (_, Some(Touched(square))) if rest.is_empty() => touch_square(session, square),
        (None, Some(Touched(square))) if session.options().touch_and_move => {
            format!("{}\n{}", sorry(cause), touch_square(session, square))
        }
        _ => sorry(cause),
    })
}

/// Picks up the piece on a square, and says what follows from that.
pub fn touch<G: Playable>(session: &mut Session<G>, text: &str) -> String {
    match first_square(session.game().grid(), text) {
        (Some(square), "") => touch_square(session, square),
        _ => sorry("that needs the square of one of your pieces"),
    }
}

/// Says "only arranging" of the piece on a square, or with no square, of the next one touched.
pub fn arrange<G: Playable>(session: &mut Session<G>, text: &str) -> String {
    match (session.arrange(), text) {
        (Err(error), _) => sorry(format_args!("that must be said beforehand: {error}")),
        (Ok(()), "") => "Only arranging: the next piece that you touch need not move.".to_owned(),
        (Ok(()), square) => touch(session, square),
    }
}

fn touch_square<G: Playable>(session: &mut Session<G>, square: Square) -> String {
    let touch = session.touch(square);
    let name = session.game().grid().name(square);
    let moves = |piece: Touched| piece.names(session.game(), session.position());
    match touch {
        Err(error) => sorry(error),
        Ok(Touch::Nothing) => format!("You have no piece on {name} that can move."),
        Ok(Touch::Arranged(piece)) => {
            format!("You only arrange the piece on {name}. It could play {}.", moves(piece))
        }
        Ok(Touch::Held(piece)) => format!("The piece on {name} can play {}.", moves(piece)),
        Ok(Touch::Bound(piece)) => {
            format!("Touch and move: {}", piece.obligation(session.game(), session.position()))
        }
    }
}

pub fn sorry(cause: impl std::fmt::Display) -> String {
    format!("Sorry, {cause}")
}

/// The square that a text opens with, by number or algebraically, and the rest of the text.
fn first_square<'t>(grid: &Grid, text: &'t str) -> (Option<Square>, &'t str) {
    let digits = text.trim_start_matches(|c: char| c.is_ascii_alphabetic());
    let rest = digits.trim_start_matches(|c: char| c.is_ascii_digit());
    let name = &text[..text.len() - rest.len()];
    let square = match name.parse() {
        Ok(number) => grid.numbered(number).filter(|_| grid.has_numbers()),
        Err(_) => {
            grid.squares().iter().copied().find(|at| at.to_string().eq_ignore_ascii_case(name))
        }
    };
    (square, rest)
}
