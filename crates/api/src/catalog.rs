//! The route `catalog`: all that the page needs to offer the games and to draw their boards.

use crownhead_arena::Level;
use crownhead_rules::draughts::{Goal, Variant};
use crownhead_rules::other_games::FoxAndGeese;
use crownhead_rules::{Game, GameInfo, Presentation, Side, Square, fen};
use crownhead_session::{TableTimeControl, has_red_pieces};
use serde_json::{Value, json};

use crate::host::MAX_REQUEST_BYTES;
use crate::moves::names;

pub fn list(games: Vec<Value>, featured: &str) -> Value {
    let level = |level: Level| json!({ "name": level.name(), "description": level.description() });
    json!({
        "games": games,
        "game": featured,
        "levels": Vec::from_iter(Level::all().map(level)),
        "level": Level::default().name(),
        "clock": {
            "move_seconds": TableTimeControl::TOURNAMENT_MOVE.as_secs(),
            "grace_seconds": TableTimeControl::TOURNAMENT_GRACE.as_secs(),
        },
        "largest_request": MAX_REQUEST_BYTES,
    })
}

pub fn describe<G: Game>(game: &G) -> Value {
    let grid = game.grid();
    let start = game.start();
    let square = |&at: &Square| json!({ "name": grid.name(at), "file": at.file, "rank": at.rank });
    let has_fox = game.name() == FoxAndGeese::default().name();
    let [black, white] = if has_fox { ["Fox", "Geese"] } else { ["Black", "White"] };
    let fox_square = |start: &G::Position| {
        let (square, _) = game.setup(start).pieces_of(FoxAndGeese::FOX).next()?;
        grid.number(square).filter(|_| has_fox)
    };
    let mut fox_squares: Vec<_> = game.starts().iter().filter_map(fox_square).collect();
    fox_squares.sort_unstable();
    fox_squares.dedup();
    json!({
        "name": game.name(),
        "title": GameInfo::of(game).map_or(game.name(), |entry| entry.title),
        "aim": game.presentation().aim(),
        "rules": game.presentation().rules_text(),
        "files": grid.files(),
        "ranks": grid.ranks(),
        "squares": Vec::from_iter(grid.squares().iter().map(square)),
        "fen": fen::write(game, &start),
        "first": game.to_move(&start),
        "sides": { "black": black, "white": white },
        "has_red_pieces": has_red_pieces(game),
        "has_ends": !game.setup(&start).pieces.is_empty(),
        "fox_squares": fox_squares,
        "has_kings": has_fox || Variant::from_game(game).is_some() || can_start_as_kings(game),
        "lifts_at_once": game.presentation().lifts_at_once(),
        "goals": { "black": goals(game, Side::Black), "white": goals(game, Side::White) },
    })
}

/// A user's own game does not say whether it has kings, but it refuses a setup with kings if it has
/// none.
fn can_start_as_kings<G: Game>(game: &G) -> bool {
    let mut setup = game.setup(&game.start());
    setup.pieces.iter_mut().for_each(|(_, piece)| piece.king = true);
    !setup.pieces.is_empty() && game.position(&setup).is_ok()
}

/// The goal squares that the board marks for a side. Every player knows that a man is crowned on
/// the far row, so that row is marked only where reaching it wins the game.
fn goals<G: Game>(game: &G, side: Side) -> Vec<String> {
    let squares = game.presentation().goal_squares(side);
    let is_a_row = squares.len() > 2 && squares.iter().all(|square| square.rank == squares[0].rank);
    let only_crowns = Variant::from_game(game).is_some_and(|it| it.goal != Some(Goal::FirstKing));
    if only_crowns && is_a_row { Vec::new() } else { names(game, &squares) }
}
