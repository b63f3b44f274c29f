//! Positions and moves as text.

use crownhead_rules::{Game, Grid, Piece, Route, Setup, Side, Square};

use crate::ProtocolError;
use crate::error::excerpt;

/// How positions and moves are spelled.
///
/// A position is `W` or `B` for the side to move, then one of `w b W B e` for each square. A move
/// is `32-28`, or the start, the end and each captured square: `28x19x23`. A placement is its
/// square's number, and a pass is `pass`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Dialect {
    /// The game's own square numbers and true colours.
    #[default]
    Standard,
    /// The dialect of version 0.6 of the Python library pydraughts. In English checkers it turns a
    /// position's board round and swaps its colours; in Russian, Brazilian and Turkish draughts it
    /// numbers the squares of a move from a1. Version 0.5 uses the standard dialect.
    Pydraughts,
}

impl Dialect {
    /// The text of a position.
    pub fn write_position<G: Game>(self, game: &G, position: &G::Position) -> String {
        let setup = self.view(game, game.setup(position));
        let letter = |&square: &Square| setup.piece_on(square).map_or('e', Piece::letter);
        let to_move = if setup.to_move == Side::White { 'W' } else { 'B' };
        std::iter::once(to_move).chain(game.grid().squares().iter().map(letter)).collect()
    }

    /// The position that a text describes, with all counts at zero.
    pub fn read_position<G: Game>(
        self,
        game: &G,
        text: &str,
    ) -> Result<G::Position, ProtocolError> {
        let refuse = |cause| ProtocolError(format!("no position of {}: {cause}", game.name()));
        let setup = read_setup(game.grid(), text).map_err(refuse)?;
        game.position(&self.view(game, setup)).map_err(|error| refuse(error.to_string()))
    }

    /// The text of a legal move.
    pub fn write_move<G: Game>(self, game: &G, position: &G::Position, played: G::Move) -> String {
        let route = game.route(position, played);
        let numbers: Vec<_> = self.numbers(game, &route).iter().map(usize::to_string).collect();
        match (numbers.is_empty(), route.captured.is_empty()) {
            (true, _) => "pass".to_owned(),
            (_, true) => numbers.join("-"),
            (_, false) => numbers.join("x"),
        }
    }

    /// The legal move that a text names. Draw counts are ignored. A capture may leave out the
    /// captured squares if no other has its start and end.
    pub fn read_move<G: Game>(
        self,
        game: &G,
        position: &G::Position,
        text: &str,
    ) -> Result<G::Move, ProtocolError> {
        let refuse = |cause| ProtocolError(format!("`{}` {cause}", excerpt(text)));
        let wanted = read_numbers(text).ok_or_else(|| refuse("is not a move"))?;
        let mut abridged = Vec::new();
        for played in game.moves(position) {
            let numbers = self.numbers(game, &game.route(position, played));
            // Where capturing is optional, a king's step may have the ends of an earlier capture.
            if numbers == wanted && (abridged.is_empty() || !text.contains('x')) {
                return Ok(played);
            }
            if wanted.len() == 2 && numbers.len() > 2 && numbers.starts_with(&wanted) {
                abridged.push(played);
            }
        }
        match abridged[..] {
            [played] => Ok(played),
            [] => Err(refuse("is not legal")),
            _ => Err(refuse("fits several captures, and needs the captured squares")),
        }
    }

    /// The texts of a sequence of legal moves from `start`.
    pub(crate) fn write_moves<G: Game>(
        self,
        game: &G,
        start: &G::Position,
        moves: &[G::Move],
    ) -> Vec<String> {
        let mut position = *start;
        let write_and_play = |&played: &G::Move| {
            let text = self.write_move(game, &position, played);
            position = game.play(&position, played);
            text
        };
        moves.iter().map(write_and_play).collect()
    }

    /// Converts a setup between Crownhead's view of the board and the dialect's, in either
    /// direction.
    fn view(self, game: &impl Game, setup: Setup) -> Setup {
        if self != Dialect::Pydraughts || game.name() != "english" {
            return setup;
        }
        let turn = |(square, mut piece): (Square, Piece)| {
            piece.side = !piece.side;
            (Square::new(7 - square.file, 7 - square.rank), piece)
        };
        Setup::new(!setup.to_move, setup.pieces.into_iter().map(turn))
    }

    /// The numbers of the start and the end, then those of the captured squares in order.
    fn numbers(self, game: &impl Game, route: &Route) -> Vec<usize> {
        let grid = game.grid();
        let from_a1 = self == Dialect::Pydraughts
            && matches!(game.name(), "russian" | "brazilian" | "turkish");
        let per_rank = grid.squares().len() / usize::from(grid.ranks());
        let number = |&square: &Square| {
            let own = grid.number(square)?;
            Some(if from_a1 {
                usize::from(square.rank) * per_rank + (own - 1) % per_rank + 1
            } else {
                own
            })
        };
        let ends =
            route.squares.first().into_iter().chain(route.squares.iter().skip(1).next_back());
        with_captures_sorted(ends.chain(&route.captured).filter_map(number).collect())
    }
}

fn read_setup(grid: &Grid, text: &str) -> Result<Setup, String> {
    let mut letters = text.chars();
    let to_move = match letters.next() {
        Some('W') => Side::White,
        Some('B') => Side::Black,
        _ => return Err("it starts with W or B for the side to move".to_owned()),
    };
    let given = letters.clone().count();
    let squares = grid.squares();
    if given != squares.len() {
        return Err(format!("it has {given} squares, and the board {}", squares.len()));
    }
    let mut pieces = Vec::new();
    for (&square, letter) in squares.iter().zip(letters).filter(|&(_, letter)| letter != 'e') {
        let Some(piece) = Piece::from_letter(letter) else {
            let name = grid.name(square);
            let letter = letter.escape_debug();
            return Err(format!("square {name} has `{letter}` for one of w, b, W, B and e"));
        };
        pieces.push((square, piece));
    }
    Ok(Setup::new(to_move, pieces))
}

fn read_numbers(text: &str) -> Option<Vec<usize>> {
    if text == "pass" {
        return Some(Vec::new());
    }
    let numbers = text.split(['-', 'x']).map(|number| number.parse().ok());
    numbers.collect::<Option<_>>().map(with_captures_sorted)
}

fn with_captures_sorted(mut numbers: Vec<usize>) -> Vec<usize> {
    numbers.get_mut(2..).unwrap_or_default().sort_unstable();
    numbers
}
