//! How tags name a game and its result.

use crownhead_rules::{Entry, Game, Outcome, Side};

use crate::error::excerpt;
use crate::{Fault, Transcript};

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

/// The outcome that a result stands for. Files mix the two sets, so both are read in any game.
pub(crate) fn read_result<G: Game>(game: &G, text: &str) -> Option<Outcome> {
    match text {
        "1-0" | "2-0" => Some(Outcome::Win(first_side(game))),
        "0-1" | "0-2" => Some(Outcome::Win(!first_side(game))),
        "1/2-1/2" | "½-½" | "1-1" => Some(Outcome::Draw),
        _ => None,
    }
}

impl Transcript {
    /// The built-in game that the `Variant` or `GameType` tag names, if either is there.
    pub fn named_game(&self) -> Result<Option<&'static str>, Fault> {
        let variant = self.tag("Variant");
        if let Some(entry) = variant.and_then(|(name, _)| Entry::find(name).ok()) {
            return Ok(Some(entry.name));
        }
        let unknown = |tag: &str, value: &str, line| {
            let value = excerpt(value);
            let advice = "give a game or its config with --game";
            self.fault(line, format!("{tag} `{value}` is not a built-in game: {advice}"))
        };
        if let Some((value, line)) = self.tag("GameType") {
            let number = value.split(',').next().and_then(|number| number.trim().parse().ok());
            let known = NUMBERS.iter().find(|&&(known, _)| Some(known) == number);
            return known
                .map(|&(_, name)| Some(name))
                .ok_or_else(|| unknown("GameType", value, line));
        }
        // Game servers write these for whichever game is their usual one.
        let is_usual = |name: &str| matches!(&*name.to_lowercase(), "standard" | "from position");
        match variant {
            Some((name, line)) if !is_usual(name) => Err(unknown("Variant", name, line)),
            _ => Ok(None),
        }
    }
}
