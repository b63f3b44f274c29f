//! The rules that a user may choose. Any game can name them, so they stand apart from `draughts`.

use crownhead_settings::table;
use serde::{Deserialize, Serialize};

table!(
    /// It is a user's own draughts game: a built-in one with some rules changed. A rule that is left
    /// out stays as in the base.
    #[derive(Eq)]
    #[serde(default, deny_unknown_fields)]
    "rules": struct Variant {
    /// The draughts game that this one is a variant of.
    base: String = String::new();
    /// What to call it.
    name: Option<String> = None;
    /// The length of the board's side, 6 to 12.
    size: Option<u8> = None;
    /// Rows of men for each side.
    rows: Option<u8> = None;
    /// "forward", "forward-and-sideways" or "all-directions".
    men_capture: Option<MenCapture> = None;
    /// Whether kings move any distance.
    flying_kings: Option<bool> = None;
    /// "any", "most-pieces", "czech", "spanish", "italian" or "frisian".
    capture_priority: Option<CapturePriority> = None;
    /// A man that reaches the far row in a capture "stops", "continues" as a king, or is crowned
    /// only "at-end".
    crowning_in_capture: Option<Crowning> = None;
    /// "ordinary", "give-away" or "first-king".
    goal: Option<Goal> = None;
    /// Plies without progress that draw the game.
    draw_plies: Option<u16> = None;
    /// false lets a player who can capture make another move.
    compulsory_capture: Option<bool> = None;
    /// The starting position as a FEN, such as "B:W21-32:B1-11".
    start: Option<String> = None;
});

impl Variant {
    /// A variant that changes nothing yet.
    pub fn of(base: &str) -> Variant {
        Variant { base: base.to_owned(), ..Variant::default() }
    }
}

/// Which of the board's lines a man may capture along.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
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
pub enum Goal {
    /// To leave the other side without a move.
    Ordinary,
    /// To be left without a move.
    GiveAway,
    /// To crown first, or to leave the other side without a move.
    FirstKing,
}
