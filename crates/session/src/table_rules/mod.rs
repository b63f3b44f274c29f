//! The rules of the table rather than the board: the toss, the clock, and touch and move.

mod clock;
mod time_control;
mod touch;

use crownhead_rules::{Game, GameInfo, Random, Side};

pub(crate) use clock::TableClock;
pub use clock::{ClockReading, ClockState};
pub use time_control::TableTimeControl;
pub use touch::{Touch, Touched};

/// How a person's side is chosen.
#[derive(Clone, Copy, Debug, PartialEq, serde::Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
// A doc comment on each variant would lengthen the command's help.
#[allow(missing_docs)]
#[serde(rename_all = "lowercase")]
pub enum SideChoice {
    First,
    Second,
    Toss,
    Black,
    White,
}

impl SideChoice {
    /// The person's side, where `first` moves first. Whoever wins the toss takes that side.
    pub fn side(self, first: Side, random: &mut Random) -> Side {
        match self {
            SideChoice::First => first,
            SideChoice::Second => !first,
            SideChoice::Toss => random.pick(&Side::BOTH),
            SideChoice::Black => Side::Black,
            SideChoice::White => Side::White,
        }
    }
}

/// Whether White's pieces are red, as those of a checkers set are.
pub fn has_red_pieces<G: Game>(game: &G) -> bool {
    GameInfo::base_of(game).is_some_and(|info| info.has_red_pieces)
}
