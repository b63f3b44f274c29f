//! What the rules say: where a game starts, and what its moves lead to.

use std::collections::BTreeMap;

use crownhead_pdn::NodeId;
use crownhead_rules::{Game, History, Piece, Presentation, Setup, Side, fen};
use crownhead_search::Playable;
use serde::{Deserialize, Serialize};

use crate::host::Host;
use crate::moves::{self, Move};
use crate::scoresheet::{Scoresheet, Winner};
use crownhead_session::SideChoice;
use crownhead_session::why_ended;
use crownhead_session::{Animal, Start};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Choices {
    pub game: String,
    seat: Option<SideChoice>,
    fen: Option<String>,
    #[serde(default)]
    opening: bool,
    fox: Option<u8>,
    starts: Option<Animal>,
}

#[derive(Serialize)]
pub struct Beginning {
    sheet: Scoresheet,
    /// The person's.
    side: Side,
    wins_toss: Option<bool>,
}

pub fn start<G: Playable>(game: &G, choices: Choices, host: &Host) -> anyhow::Result<Beginning> {
    let Choices { seat, fen, opening, fox, starts, .. } = choices;
    let mut random = host.random(0);
    let tree = Start { fen, opening, fox, starts }.tree(game, &(host.today)(), &mut random)?;
    let first = game.to_move(tree.position(NodeId::START));
    let side = seat.unwrap_or(SideChoice::First).side(first, &mut random);
    let wins_toss = (seat == Some(SideChoice::Toss)).then_some(side == first);
    Ok(Beginning { sheet: Scoresheet::of(game, &tree), side, wins_toss })
}

#[derive(Serialize)]
pub struct Position {
    fen: String,
    to_move: Side,
    pieces: String,
    /// Black's men that are still to be placed, and White's.
    #[serde(skip_serializing_if = "Option::is_none")]
    in_hand: Option<[usize; 2]>,
}

/// What the mover can do, or why the game is over.
#[derive(Serialize)]
pub struct Turn {
    legal: Vec<Move>,
    /// By square, the rule that holds back a piece there.
    rules: BTreeMap<String, &'static str>,
    result: Option<Winner>,
    reason: Option<String>,
    winning_row: Vec<String>,
}

impl Turn {
    pub fn of<G: Game>(game: &G, history: &History<G>) -> Turn {
        let position = history.position();
        let outcome = history.outcome(game);
        let rule = |&square| {
            Some((game.grid().name(square), game.presentation().rule_against(position, square)?))
        };
        Turn {
            legal: outcome.map_or_else(|| moves::legal(game, position), |_| Vec::new()),
            rules: game.grid().squares().iter().filter_map(rule).collect(),
            result: outcome.map(Winner::from),
            reason: why_ended(game, history),
            winning_row: moves::names(game, &game.presentation().winning_row(position)),
        }
    }
}

impl Position {
    pub fn of<G: Game>(game: &G, position: &G::Position) -> Position {
        let in_hand = Side::BOTH.map(|side| game.presentation().men_in_hand(position, side));
        Position {
            fen: fen::write(game, position),
            to_move: game.to_move(position),
            pieces: letters(game, &game.setup(position)),
            in_hand: Some(in_hand).filter(|&men| men != [0, 0]),
        }
    }
}

pub const LETTERS: [(char, Piece); 4] = [
    ('b', Piece::man(Side::Black)),
    ('w', Piece::man(Side::White)),
    ('B', Piece::king(Side::Black)),
    ('W', Piece::king(Side::White)),
];

/// For each of the game's squares, one of the [`LETTERS`] or a dot.
pub fn letters<G: Game>(game: &G, setup: &Setup) -> String {
    let letter = |&square| {
        let piece = setup.piece_on(square);
        LETTERS.into_iter().find(|&(_, its)| Some(its) == piece).map_or('.', |(letter, _)| letter)
    };
    game.grid().squares().iter().map(letter).collect()
}
