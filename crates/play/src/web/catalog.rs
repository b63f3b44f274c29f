//! All that the page needs to offer a game and to draw its board.

use crownhead_arena::Level;
use crownhead_rules::booklet::FoxAndGeese;
use crownhead_rules::{Entry, Game, Square, fen, with_game};
use serde_json::{Value, json};

use super::api::LARGEST_REQUEST;
use super::house::House;
use super::rules_text;
use crate::table_rules::{Clock, has_red_pieces};

pub fn list(house: &House) -> Value {
    let games = house.games();
    let level = |level: Level| json!({ "name": level.name(), "description": level.description() });
    let Clock { per_move, grace } = Clock::TOURNAMENT;
    json!({
        "games": Vec::from_iter(games.iter().map(|game| with_game!(game, game => describe(game)))),
        "game": house.featured.game.name(),
        "levels": Vec::from_iter(Level::all().map(level)),
        "level": Level::default().name(),
        "clock": { "move_seconds": per_move.as_secs(), "grace_seconds": grace.as_secs() },
        "largest_request": LARGEST_REQUEST,
    })
}

fn describe<G: Game>(game: &G) -> Value {
    let (grid, start) = (game.grid(), game.start());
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
        "title": Entry::find(game.name()).map_or(game.name(), |entry| entry.title),
        "rules": rules_text::of(game),
        "files": grid.files(),
        "ranks": grid.ranks(),
        "squares": Vec::from_iter(grid.squares().iter().map(square)),
        "fen": fen::write(game, &start),
        "first": game.to_move(&start),
        "sides": { "black": black, "white": white },
        "has_red_pieces": has_red_pieces(game),
        "has_ends": !game.setup(&start).pieces.is_empty(),
        "fox_squares": fox_squares,
    })
}
