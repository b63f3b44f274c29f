//! What the rules say: where a game starts, and what its moves lead to.

use crownhead_pdn::Record;
use crownhead_rules::{Game, Piece, Side, fen, with_game};
use serde::{Deserialize, Serialize};

use super::house::House;
use super::routes::{self, Move};
use super::scoresheet::{Scoresheet, Winner};
use crate::start::{Animal, Start};
use crate::table_rules::{self, Seat};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Choices {
    game: String,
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

pub fn start(house: &House, choices: Choices) -> anyhow::Result<Beginning> {
    let Choices { game, seat, fen, opening, fox, starts } = choices;
    let mut random = house.random(0);
    with_game!(&house.game(&game)?, game => {
        let history = Start { fen, opening, fox, starts }.history(game, &mut random)?;
        let first = game.to_move(&history.positions()[0]);
        let side = seat.unwrap_or(Seat::First).side(first, &mut random);
        let record = Record::new(game, history)
            .with_tag("Event", "Casual game")
            .with_tag("Date", crownhead_pdn::today());
        let wins_toss = (seat == Some(Seat::Toss)).then_some(side == first);
        Ok(Beginning { sheet: Scoresheet::of(game, &record)?, side, wins_toss })
    })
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
struct Position {
    fen: String,
    to_move: Side,
    /// For each of the game's squares: `b`, `w`, a capital for a king, or a dot.
    pieces: String,
}

pub fn replay(house: &House, sheet: Scoresheet) -> anyhow::Result<Replay> {
    let opponent = house.opponent(&sheet.game)?;
    with_game!(&opponent.game, game => {
        let history = sheet.history(game)?;
        let (positions, outcome) = (history.positions(), history.outcome(game));
        let moves = positions.iter().zip(history.moves());
        Ok(Replay {
            positions: positions.iter().map(|position| describe(game, position)).collect(),
            moves: moves.map(|(before, &played)| Move::new(game, before, played)).collect(),
            legal: outcome.map_or_else(|| routes::legal(game, history.position()), |_| Vec::new()),
            result: outcome.map(Winner::from),
            ending: table_rules::ending(game, &history),
            opponent: opponent.description(),
            training_command: opponent.training_command(),
        })
    })
}

fn describe<G: Game>(game: &G, position: &G::Position) -> Position {
    let setup = game.setup(position);
    let letter =
        |piece: Piece| ['b', 'w', 'B', 'W'][piece.side.index() + 2 * usize::from(piece.king)];
    let squares = game.grid().squares().iter();
    let pieces = squares.map(|&square| setup.piece_on(square).map_or('.', letter)).collect();
    Position { fen: fen::write(game, position), to_move: setup.to_move, pieces }
}
