//! The rules that a user may choose. Any game can name them, so they stand apart from `draughts`.

use serde::{Deserialize, Serialize};

/// A user's own draughts game: a built-in one with some rules changed. This is the `[rules]` table
/// of a config. What is left out stays as in the base.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Variant {
    /// The built-in draughts game to start from.
    pub base: String,
    /// What to call the game: letters, digits and hyphens.
    pub name: Option<String>,
    /// The length of the board's side, 6 to 12.
    pub size: Option<u8>,
    /// How many rows of men each side starts with.
    pub rows: Option<u8>,
    /// Which ways a man captures.
    pub men_capture: Option<MenCapture>,
    /// Whether kings move any distance.
    pub flying_kings: Option<bool>,
    /// Which capture a player must choose.
    pub capture_priority: Option<CapturePriority>,
    /// What happens to a man that reaches the far row during a capture.
    pub crowning_in_capture: Option<Crowning>,
    /// What a side plays for.
    pub goal: Option<Goal>,
    /// How many plies without progress draw the game, 2 to 1000.
    pub draw_plies: Option<u16>,
    /// Whether a player who can capture must.
    pub compulsory_capture: Option<bool>,
    /// The starting position, as a FEN.
    pub start: Option<String>,
}

impl Variant {
    /// A variant that changes nothing yet.
    pub fn of(base: &str) -> Variant {
        Variant { base: base.to_owned(), ..Variant::default() }
    }
}

/// Which of the board's lines a man may capture along.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum MenCapture {
    /// Those that advance it.
    Forward,
    /// Those that do not take it back.
    ForwardAndSideways,
    /// All that a king captures along.
    AllDirections,
}

/// Which capture a player must choose.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum CapturePriority {
    /// Any.
    Any,
    /// The most pieces.
    MostPieces,
    /// A king's before a man's.
    Czech,
    /// The most pieces, then the most kings.
    Spanish,
    /// The most pieces, then by a king, then the most kings, then kings earliest.
    Italian,
    /// The highest value, a king being worth just under two men; then by a king.
    Frisian,
}

/// What happens to a man that reaches the far row during a capture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Crowning {
    /// It is crowned, and the move ends.
    Stops,
    /// It is crowned, and goes on as a king.
    Continues,
    /// It goes on as a man, and is crowned only if the move ends there.
    AtEnd,
}

/// What a side plays for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Goal {
    /// To leave the other side without a move.
    Ordinary,
    /// To be left without a move.
    GiveAway,
    /// To crown first, or to leave the other side without a move.
    FirstKing,
}
