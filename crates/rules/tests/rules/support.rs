//! Helpers that play any game from FENs and moves given as text.

use crownhead_rules::notation::{self, MoveError};
use crownhead_rules::{AnyGame, Game, History, Outcome, fen, with_game};

pub fn named(name: &str) -> AnyGame {
    AnyGame::named(name).unwrap()
}

/// The game after `moves`, from a FEN or from "start".
pub fn history<G: Game>(game: &G, start: &str, moves: &str) -> History<G> {
    let start = if start == "start" { game.start() } else { fen::read(game, start).unwrap() };
    let mut history = History::new(game, start);
    for text in moves.split_whitespace() {
        assert_eq!(history.outcome(game), None, "the game is over before {text}");
        history.play(game, notation::read(game, history.position(), text).unwrap());
    }
    history
}

pub fn outcome(any: &AnyGame, start: &str, moves: &str) -> Option<Outcome> {
    with_game!(any, game => history(game, start, moves).outcome(game))
}

pub fn fen_after(any: &AnyGame, start: &str, moves: &str) -> String {
    with_game!(any, game => fen::write(game, history(game, start, moves).position()))
}

/// The names of the moves that may come next, sorted.
pub fn choices(any: &AnyGame, start: &str, moves: &str) -> Vec<String> {
    let mut names: Vec<_> = with_game!(any, game => {
        let named = notation::write_all(game, history(game, start, moves).position());
        named.into_iter().map(|(_, name)| name).collect()
    });
    names.sort();
    names
}

/// The usual name of the move that `text` means.
pub fn read(any: &AnyGame, start: &str, text: &str) -> Result<String, MoveError> {
    with_game!(any, game => {
        let position = *history(game, start, "").position();
        notation::read(game, &position, text).map(|m| notation::write(game, &position, m))
    })
}
