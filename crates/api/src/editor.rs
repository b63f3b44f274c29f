//! The route `position`: checks a position that is being set up, piece by piece or from a FEN.

use anyhow::{Context, bail, ensure};
use crownhead_rules::{Game, Piece, Setup, Side, fen};
use serde::{Deserialize, Serialize};

use crate::position::letters;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct EditorRequest {
    pub game: String,
    fen: Option<String>,
    pieces: Option<String>,
    to_move: Option<Side>,
}

#[derive(Serialize)]
pub struct EditorResponse {
    pieces: String,
    to_move: Side,
    /// A valid position has a `fen`, and an invalid one has a `fault`.
    fen: Option<String>,
    fault: Option<String>,
}

pub fn set_up<G: Game>(game: &G, request: EditorRequest) -> anyhow::Result<EditorResponse> {
    let setup = match (request.fen, request.pieces, request.to_move) {
        (Some(text), None, None) => fen::read_setup(game, &text)?,
        (None, Some(pieces), Some(to_move)) => read_letters(game, &pieces, to_move)?,
        _ => bail!("a position is a `fen`, or `pieces` and `to_move`"),
    };
    // A side without pieces is a mistake, except in a game that starts with an empty board.
    let needs_pieces = !game.setup(&game.start()).pieces.is_empty();
    let is_bare = |&side: &Side| needs_pieces && setup.pieces_of(side).next().is_none();
    let position = match (game.position(&setup), Side::BOTH.into_iter().find(is_bare)) {
        (Err(fault), _) => Err(fault.to_string()),
        (_, Some(side)) => Err(format!("{side} has no piece: put one on the board")),
        (Ok(position), None) => Ok(position),
    };
    Ok(EditorResponse {
        pieces: letters(game, &setup),
        to_move: setup.to_move,
        fen: position.as_ref().ok().map(|position| fen::write(game, position)),
        fault: position.err(),
    })
}

fn read_letters<G: Game>(game: &G, text: &str, to_move: Side) -> anyhow::Result<Setup> {
    let squares = game.grid().squares();
    let count = squares.len();
    ensure!(text.len() == count, "`pieces` has a letter for each of {count} squares");
    let mut pieces = Vec::new();
    for (&square, letter) in squares.iter().zip(text.chars()).filter(|&(_, letter)| letter != '.') {
        pieces.push((square, Piece::from_letter(letter).context("a piece is b, w, B or W")?));
    }
    Ok(Setup::new(to_move, pieces))
}
