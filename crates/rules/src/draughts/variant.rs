use serde::{Deserialize, Serialize};

use super::{CapturePriority, Crowning, Goal, MenCapture, Rules};
use crate::Entry;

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
}

/// Why a [`Variant`] is no game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("rules.{key}: {reason}")]
#[non_exhaustive]
pub struct VariantError {
    /// The key at fault.
    pub key: &'static str,
    /// What is wrong with it.
    pub reason: String,
}

fn refuse<T>(key: &'static str, reason: impl Into<String>) -> Result<T, VariantError> {
    Err(VariantError { key, reason: reason.into() })
}

impl Variant {
    /// A variant that changes nothing yet.
    pub fn of(base: &str) -> Variant {
        Variant { base: base.to_owned(), ..Variant::default() }
    }

    /// The rules, and this table with every key filled in, so that equal games have equal tables.
    pub(crate) fn resolve(&self) -> Result<(Variant, Rules), VariantError> {
        let base_name =
            Entry::find(&self.base).or_else(|error| refuse("base", error.to_string()))?.name;
        let Some(base) = Rules::named(base_name) else {
            return refuse("base", format!("{base_name} is not a draughts game"));
        };
        let size = self.size.unwrap_or(base.size);
        if !(6..=12).contains(&size) {
            return refuse("size", format!("{size} is out of range: use 6 to 12"));
        }
        let most_rows = (size - 1) / 2 - base.empty_rows;
        let rules = Rules {
            size,
            rows: self.rows.unwrap_or((base.rows + size / 2).saturating_sub(base.size / 2).max(1)),
            men_capture: self.men_capture.unwrap_or(base.men_capture),
            flying_kings: self.flying_kings.unwrap_or(base.flying_kings),
            priority: self.capture_priority.unwrap_or(base.priority),
            crowning: self.crowning_in_capture.unwrap_or(base.crowning),
            goal: self.goal.unwrap_or(base.goal),
            draw_plies: self.draw_plies.unwrap_or(base.draw_plies),
            ..base
        };
        if !(1..=most_rows).contains(&rules.rows) {
            let reason = format!(
                "{} rows do not fit: a board of size {size} takes 1 to {most_rows}, with an empty row between the sides",
                rules.rows
            );
            return refuse("rows", reason);
        }
        if !(2..=1000).contains(&rules.draw_plies) {
            return refuse(
                "draw_plies",
                format!("{} is out of range: use 2 to 1000", rules.draw_plies),
            );
        }
        check_agreement(base_name, &base, &rules)?;
        let resolved = Variant {
            base: base_name.to_owned(),
            name: Some(self.checked_name(base_name)?),
            size: Some(size),
            rows: Some(rules.rows),
            men_capture: Some(rules.men_capture),
            flying_kings: Some(rules.flying_kings),
            capture_priority: Some(rules.priority),
            crowning_in_capture: Some(rules.crowning),
            goal: Some(rules.goal),
            draw_plies: Some(rules.draw_plies),
        };
        Ok((resolved, rules))
    }

    fn checked_name(&self, base_name: &str) -> Result<String, VariantError> {
        let Some(name) = &self.name else { return Ok(format!("{base_name}-variant")) };
        let name = name.to_lowercase();
        let plain = name.chars().all(|c| c.is_alphanumeric() || c == '-');
        if !plain || !(1..=40).contains(&name.chars().count()) {
            return refuse("name", "a name is 1 to 40 letters, digits and hyphens");
        }
        if Entry::find(&name).is_ok() {
            return refuse("name", format!("`{name}` is a built-in game: choose another name"));
        }
        Ok(name)
    }
}

/// Refuses a change that another rule makes impossible.
fn check_agreement(base_name: &str, base: &Rules, rules: &Rules) -> Result<(), VariantError> {
    let has_sideways = rules.king_captures.iter().any(|&direction| rules.advance(direction) == 0);
    if rules.men_capture == MenCapture::ForwardAndSideways && !has_sideways {
        let reason =
            format!("nothing moves sideways in {base_name}: use forward or all-directions");
        return refuse("men_capture", reason);
    }
    if rules.goal != Goal::FirstKing {
        return Ok(());
    }
    let about_kings = !matches!(rules.priority, CapturePriority::Any | CapturePriority::MostPieces);
    let key = if rules.flying_kings && !base.flying_kings {
        "flying_kings"
    } else if rules.crowning == Crowning::Continues && base.crowning != rules.crowning {
        "crowning_in_capture"
    } else if about_kings && base.priority != rules.priority {
        "capture_priority"
    } else {
        return Ok(());
    };
    refuse(
        key,
        "this needs kings in play, but with goal = \"first-king\" the first one ends the game",
    )
}
