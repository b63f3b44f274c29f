//! How tags name a game and its result.

use crownhead_rules::{Game, Outcome, Side};

/// The standard's number for each game that has one.
const NUMBERS: [(u32, &str); 11] = [
    (20, "international"),
    (21, "english"),
    (22, "italian"),
    (23, "pool"),
    (24, "spanish"),
    (25, "russian"),
    (26, "brazilian"),
    (27, "canadian"),
    (29, "czech"),
    (30, "turkish"),
    (40, "frisian"),
];

/// The number by which a `GameType` tag names the built-in game `name`, if it has one.
pub fn game_type(name: &str) -> Option<u32> {
    NUMBERS.iter().find(|(_, known)| *known == name).map(|&(number, _)| number)
}

/// The side whose points a result gives first: the one that opens the game.
fn first_side<G: Game>(game: &G) -> Side {
    game.to_move(&game.start())
}

/// A result as a `Result` tag writes it for this game.
pub fn result_text<G: Game>(game: &G, result: Option<Outcome>) -> &'static str {
    let [first_wins, draw, second_wins] = match game.name() {
        "international" | "canadian" => ["2-0", "1-1", "0-2"],
        _ => ["1-0", "1/2-1/2", "0-1"],
    };
    match result {
        None => "*",
        Some(Outcome::Draw) => draw,
        Some(Outcome::Win(side)) if side == first_side(game) => first_wins,
        Some(Outcome::Win(_)) => second_wins,
    }
}
