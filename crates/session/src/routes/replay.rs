//! What the rules say: where a game starts, and what its moves lead to.

use std::collections::BTreeMap;

use crownhead_rules::{Game, History, Piece, Setup, Side, fen};
use crownhead_search::Playable;
use serde::{Deserialize, Serialize};

use super::host::Host;
use super::moves::{self, Move};
use super::scoresheet::{Scoresheet, Winner};
use crate::ending;
use crate::opponent::Opponent;
use crate::start::{Animal, Start};
use crate::table_rules::Seat;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Choices {
    pub game: String,
    seat: Option<Seat>,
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
    let record = Start { fen, opening, fox, starts }.record(game, &(host.today)(), &mut random)?;
    let first = game.to_move(&record.history.positions()[0]);
    let side = seat.unwrap_or(Seat::First).side(first, &mut random);
    let wins_toss = (seat == Some(Seat::Toss)).then_some(side == first);
    Ok(Beginning { sheet: Scoresheet::of(game, &record)?, side, wins_toss })
}

#[derive(Serialize)]
pub struct Replay {
    positions: Vec<Position>,
    moves: Vec<Move>,
    legal: Vec<Move>,
    result: Option<Winner>,
    ending: Option<String>,
    opponent: String,
    training_command: Option<String>,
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

pub fn replay<G: Game>(opponent: &Opponent<G>, sheet: &Scoresheet) -> anyhow::Result<Replay> {
    let game = opponent.game();
    let history = sheet.history(game)?;
    let played = history.positions().iter().zip(history.moves());
    let Turn { legal, result, .. } = Turn::of(game, &history);
    Ok(Replay {
        positions: history.positions().iter().map(|it| Position::of(game, it)).collect(),
        moves: played.map(|(before, &played)| Move::new(game, before, played)).collect(),
        legal,
        result,
        ending: ending::last_word(game, &history),
        opponent: opponent.description(),
        training_command: opponent.training_command(),
    })
}

impl Turn {
    pub fn of<G: Game>(game: &G, history: &History<G>) -> Turn {
        let position = history.position();
        let outcome = history.outcome(game);
        let rule = |&square| Some((game.grid().name(square), game.rule_against(position, square)?));
        Turn {
            legal: outcome.map_or_else(|| moves::legal(game, position), |_| Vec::new()),
            rules: game.grid().squares().iter().filter_map(rule).collect(),
            result: outcome.map(Winner::from),
            reason: ending::reason(game, history),
            winning_row: moves::names(game, &game.winning_row(position)),
        }
    }
}

impl Position {
    pub fn of<G: Game>(game: &G, position: &G::Position) -> Position {
        let in_hand = Side::BOTH.map(|side| game.men_in_hand(position, side));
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
