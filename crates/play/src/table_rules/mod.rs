//! The rules of the table rather than the board: the toss, the clock, and touch and move.

mod clock;
mod touch;

use std::hash::{BuildHasher, RandomState};

use crownhead_rules::{Game, History, Outcome, Random, Side};

pub use clock::{Clock, Reading, forfeit};
pub use touch::Touched;

/// The games that are played with a checkers set.
const WITH_A_CHECKERS_SET: [&str; 10] = [
    "english",
    "giveaway",
    "international",
    "brazilian",
    "gothic",
    "corner",
    "fox-and-geese",
    "pyramids",
    "goban",
    "tic-tac-toe",
];

/// How a person comes by a side.
#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Seat {
    First,
    Second,
    Toss,
    Black,
    White,
}

impl Seat {
    /// The person's side, where `first` moves first. Whoever wins the toss takes that side.
    pub fn side(self, first: Side, random: &mut Random) -> Side {
        match self {
            Seat::First => first,
            Seat::Second => !first,
            Seat::Toss => random.pick(&Side::BOTH),
            Seat::Black => Side::Black,
            Seat::White => Side::White,
        }
    }
}

/// A seed that differs from game to game.
pub fn fresh_seed() -> u64 {
    RandomState::new().hash_one(0)
}

/// A sentence on how the rules ended the game, if they have.
pub fn ending<G: Game>(game: &G, history: &History<G>) -> Option<String> {
    Some(match history.outcome(game)? {
        Outcome::Win(side) => format!("{side} wins."),
        Outcome::Draw if history.occurrences() >= 3 => {
            "A draw: the position has come up three times.".to_owned()
        }
        Outcome::Draw if game.is_drawn_by_count(history.position()) => {
            "A draw: the moves allowed for a win have run out.".to_owned()
        }
        Outcome::Draw => "A draw.".to_owned(),
    })
}

/// Whether White's pieces are red, as those of a checkers set are.
pub fn has_red_pieces<G: Game>(game: &G) -> bool {
    WITH_A_CHECKERS_SET.contains(&game.variant().map_or(game.name(), |variant| &variant.base))
}
