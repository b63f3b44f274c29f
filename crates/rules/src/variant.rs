//! The `[rules]` table of a config: the draughts rules that a user may choose.
//!
//! To add a rule option:
//!
//! 1. Add an `Option` field to [`Variant`]. Its doc comment becomes its comment in a config file.
//! 2. Add a field to `Rules` in `draughts/rules.rs`, with the usual value in `ENGLISH`.
//! 3. In `draughts/resolve.rs`, copy the option in `Variant::resolve` and back in
//!    `Rules::to_variant`, and refuse impossible mixes in `check_consistency`. Stored variants lack
//!    the new key and must still match, so `to_variant` must give `None` where the value is the
//!    base game's. If the option changes the moves or the goal, add it to `rules_signature`.
//! 4. Apply the rule in `draughts/mod.rs` (steps and results), `draughts/captures.rs` or
//!    `draughts/draws.rs`. If it changes how pieces step, `draughts/retrograde.rs` and
//!    `draughts/search_hints.rs` must follow. The network has a policy row for each direction of
//!    `king_steps` (`crates/net/src/encodings/draughts.rs`), so refuse any other step in step 3.
//!    If it changes the starting position, `draughts/start.rs` must agree with it when `start` is
//!    given too, and `has_own_start` in `crates/pdn/src/writer.rs` must know of it.
//! 5. Describe it in `draughts/rules_text.rs`. If it can forbid a piece to move at all, give the
//!    reason that a player sees in `rule_against`, in `draughts/presentation.rs`.
//! 6. `Draughts::endgame_rules` is the key of stored endgame tables. If the option affects
//!    endgames, append to that text, but only where the value is one that no game had before.
//! 7. Store it in model files. `MoreRules::from_variant`, in `crates/net/src/file/v2.rs`, names
//!    every field and now fails to compile. Add a `v3.rs` that wraps format 2 as `v2.rs` wraps
//!    format 1, and move the pattern that names every field there. Write every model in the new
//!    format, in the `mod.rs` beside it. "Changing a stored format" in the repository's
//!    `tests/README.md` has the rest.
//! 8. Test it in `tests/rules/variants.rs`, `tests/conformance.rs` and
//!    `crates/net/tests/descriptions.rs`, and list it in the repository's `docs/games.md`.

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
    /// The variant's name.
    name: Option<String> = None;
    /// The length of the board's side, 6 to 12.
    size: Option<u8> = None;
    /// Rows of men for each side.
    rows: Option<u8> = None;
    /// Which ways men capture: "forward", "forward-and-sideways" or "all-directions".
    men_capture: Option<MenCapture> = None;
    /// Whether kings move any distance.
    flying_kings: Option<bool> = None;
    /// Which capture must be chosen: "any", "most-pieces", "czech", "spanish", "italian" or
    /// "frisian".
    capture_priority: Option<CapturePriority> = None;
    /// A man that reaches the far row in a capture "stops", "continues" as a king, or is crowned
    /// only "at-end".
    crowning_in_capture: Option<Crowning> = None;
    /// How to win: "ordinary", "give-away" or "first-king".
    goal: Option<Goal> = None;
    /// Plies without progress that draw the game.
    draw_plies: Option<u16> = None;
    /// Whether a player who can capture must do so.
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
