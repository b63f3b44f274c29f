//! Moves as the page draws and enters them: by the squares that they land on.

use anyhow::{Context, Result};
use crownhead_pdn::Mark;
use crownhead_rules::draughts::{Crowning, Variant};
use crownhead_rules::{Game, Presentation, Route, Square, notation};
use serde::Serialize;

/// A made-up position can have more routes than could be listed. Once there are this many, each
/// remaining move gets only one.
const MAX_ROUTES: usize = 20_000;

#[derive(Serialize)]
pub struct MoveJson {
    name: String,
    squares: Vec<String>,
    captured: Vec<String>,
    /// The number of jumps after which a man is crowned and goes on capturing as a king.
    #[serde(skip_serializing_if = "Option::is_none")]
    crowned_after: Option<usize>,
}

impl MoveJson {
    pub fn new<G: Game>(game: &G, position: &G::Position, played: G::Move) -> MoveJson {
        let name = notation::write(game, position, played);
        MoveJson::along(game, position, name, &game.route(position, played))
    }

    fn along<G: Game>(game: &G, position: &G::Position, name: String, route: &Route) -> MoveJson {
        MoveJson {
            name,
            squares: names(game, &route.squares),
            captured: names(game, &route.captured),
            crowned_after: crowned_in_passing(game, position, route),
        }
    }
}

pub fn names<G: Game>(game: &G, squares: &[Square]) -> Vec<String> {
    squares.iter().map(|&square| game.grid().name(square)).collect()
}

fn crowned_in_passing<G: Game>(game: &G, position: &G::Position, route: &Route) -> Option<usize> {
    let [start, landings @ .., _] = &route.squares[..] else { return None };
    let goal = game.presentation().goal_squares(game.to_move(position));
    let jumps = 1 + landings.iter().position(|square| goal.contains(square))?;
    let goes_on = Variant::from_game(game)?.crowning_in_capture == Some(Crowning::Continues);
    (goes_on && !game.setup(position).piece_on(*start)?.king).then_some(jumps)
}

/// Each legal move once for each of its routes, since a player may jump along any of them.
pub fn legal<G: Game>(game: &G, position: &G::Position) -> Vec<MoveJson> {
    let mut moves = Vec::new();
    for (played, name) in notation::write_all(game, position) {
        let routes =
            game.routes(position, played, &[], MAX_ROUTES.saturating_sub(moves.len()).max(1));
        moves.extend(
            routes.iter().map(|route| MoveJson::along(game, position, name.clone(), route)),
        );
    }
    moves
}

/// Reads the symbol that the page puts after a move.
pub fn read_mark(symbol: &str) -> Result<Mark> {
    Mark::read(symbol).context("a mark is !!, !, !?, ?!, ? or ??")
}
