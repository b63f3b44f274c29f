//! The `[rules]` table of a config: the draughts rules that a user may choose.
//!
//! To add a rule option:
//!
//! 1. Add an `Option` field to [`Variant`]. Its doc comment becomes its comment in a config file.
//! 2. Add a field to `Rules` in `draughts/rules.rs`, with the usual value in `ENGLISH`.
//! 3. In `draughts/resolve.rs`, copy the option in `Variant::resolve` and back in
//!    `Rules::to_variant`, and add it to `Variant::rules_signature` if it changes the moves or the
//!    goal. The last two must leave out the usual value, as they do for `compulsory_capture`, so
//!    that stored variants still match.
//! 4. Apply the rule in `draughts/mod.rs` (steps and results), `draughts/captures.rs` or
//!    `draughts/draws.rs`, and describe it in `draughts/rules_text.rs`. If it changes how pieces
//!    step, `draughts/retrograde.rs` and `draughts/search_hints.rs` must follow.
//! 5. If it affects endgames, add its unusual values to `Draughts::endgame_rules`, which is the key
//!    of stored endgame tables.
//! 6. Store it in model files. `crates/net/src/file/v2.rs` shows how format 2 added two options.
//!    Released formats are frozen, so a further option needs a new format.
//! 7. Test it in `tests/rules/variants.rs` and `tests/conformance.rs`, and list it in the
//!    repository's `docs/games.md`.

use crownhead_settings::table;
use serde::{Deserialize, Serialize};

table!(
    /// It describes a user's own draughts game: a built-in game with some rules changed. A rule
    /// that is left out stays as in the base game.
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
    /// A variant with all the rules of the game named `base`.
    pub fn new(base: &str) -> Variant {
        Variant { base: base.to_owned(), ..Variant::default() }
    }
}

/// Which of the board's lines a man may capture along.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum MenCapture {
    /// Only the lines that lead forward.
    Forward,
    /// The lines that lead forward or sideways.
    ForwardAndSideways,
    /// Every line that a king captures along.
    AllDirections,
}

/// Which capture a player must choose.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum CapturePriority {
    /// The player chooses freely.
    Any,
    /// The most pieces.
    MostPieces,
    /// A capture by a king, if there is one.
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
    /// The man is crowned, and the move ends.
    Stops,
    /// The man is crowned, and goes on capturing as a king.
    Continues,
    /// The man goes on capturing as a man, and is crowned only if the move ends on the far row.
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
