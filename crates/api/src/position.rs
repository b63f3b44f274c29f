//! A position as JSON, and what the mover can do in it.

use std::collections::BTreeMap;

use crownhead_rules::{Game, History, Piece, Presentation, Setup, Side, fen};
use crownhead_session::why_ended;
use serde::Serialize;

use crate::moves::{self, MoveJson};
use crate::scoresheet::Winner;

#[derive(Serialize)]
pub struct PositionJson {
    fen: String,
    to_move: Side,
    pieces: String,
    /// How many men Black and White have still to place.
    #[serde(skip_serializing_if = "Option::is_none")]
    in_hand: Option<[usize; 2]>,
}

/// What the mover can do, or why the game is over.
#[derive(Serialize)]
pub struct TurnJson {
    legal: Vec<MoveJson>,
    /// For each square whose piece may not move, the rule that forbids it.
    rules: BTreeMap<String, &'static str>,
    result: Option<Winner>,
    reason: Option<String>,
    winning_row: Vec<String>,
}

impl TurnJson {
    pub fn new<G: Game>(game: &G, history: &History<G>) -> TurnJson {
        let position = history.position();
        let outcome = history.outcome(game);
        let rule = |&square| {
            Some((game.grid().name(square), game.presentation().rule_against(position, square)?))
        };
        TurnJson {
            legal: outcome.map_or_else(|| moves::legal(game, position), |_| Vec::new()),
            rules: game.grid().squares().iter().filter_map(rule).collect(),
            result: outcome.map(Winner::from),
            reason: why_ended(game, history),
            winning_row: moves::names(game, &game.presentation().winning_row(position)),
        }
    }
}

impl PositionJson {
    pub fn new<G: Game>(game: &G, position: &G::Position) -> PositionJson {
        let in_hand = Side::BOTH.map(|side| game.presentation().men_in_hand(position, side));
        PositionJson {
            fen: fen::write(game, position),
            to_move: game.to_move(position),
            pieces: letters(game, &game.setup(position)),
            in_hand: Some(in_hand).filter(|&men| men != [0, 0]),
        }
    }
}

/// Writes a setup with one character for each square: its piece's letter, or a dot if empty.
pub fn letters<G: Game>(game: &G, setup: &Setup) -> String {
    let letter = |&square| setup.piece_on(square).map_or('.', Piece::letter);
    game.grid().squares().iter().map(letter).collect()
}
