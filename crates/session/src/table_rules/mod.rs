//! The rules of the table rather than the board: the toss, the clock, and touch and move.

mod clock;
mod dials;
mod touch;

use crownhead_rules::{Game, Random, Side};

pub use clock::Clock;
pub use dials::Reading;
pub(crate) use dials::{Dials, Setting};
pub(crate) use touch::Hand;
pub use touch::{Touch, Touched};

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
#[derive(Clone, Copy, Debug, PartialEq, serde::Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
// A doc comment on each would lengthen the command's help.
#[allow(missing_docs)]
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

/// Whether White's pieces are red, as those of a checkers set are.
pub fn has_red_pieces<G: Game>(game: &G) -> bool {
    WITH_A_CHECKERS_SET.contains(&game.variant().map_or(game.name(), |variant| &variant.base))
}
