//! Checks a user's [`Variant`], and turns it into the [`Rules`] that the generator reads.

use super::Rules;
use crate::variant::{CapturePriority, Crowning, Goal, MenCapture, Variant};
use crate::{Game, GameInfo};

/// Why a [`Variant`] is not a valid game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("rules.{key}: {reason}")]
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
    /// Returns the variant in its normal form, and its rules. The normal form spells out what the
    /// base game supplies, so that equal games have equal variants.
    pub(crate) fn resolve(&self) -> Result<(Variant, Rules), VariantError> {
        let info = GameInfo::find(&self.base).or_else(|error| refuse("base", error.to_string()))?;
        let base_name = info.name;
        let Some(base) = info.draughts_rules() else {
            return refuse("base", format!("{base_name} is not a draughts game"));
        };
        let size = self.size.unwrap_or(base.size);
        if !(6..=12).contains(&size) {
            return refuse("size", format!("{size} is out of range: use 6 to 12"));
        }
        let max_rows = (size - 1) / 2 - base.empty_rows;
        // By default the sides start about as far apart as in the base game.
        let default_rows = (base.rows + size / 2).saturating_sub(base.size / 2).max(1);
        let rules = Rules {
            size,
            rows: self.rows.unwrap_or(default_rows),
            men_capture: self.men_capture.unwrap_or(base.men_capture),
            flying_kings: self.flying_kings.unwrap_or(base.flying_kings),
            priority: self.capture_priority.unwrap_or(base.priority),
            crowning: self.crowning_in_capture.unwrap_or(base.crowning),
            goal: self.goal.unwrap_or(base.goal),
            draw_plies: self.draw_plies.unwrap_or(base.draw_plies),
            // A variant's networks scale their input by the variant's own limit.
            former_draw_plies: None,
            compulsory_capture: self.compulsory_capture.unwrap_or(base.compulsory_capture),
            ..base
        };
        if !(1..=max_rows).contains(&rules.rows) {
            let reason = format!(
                "{} rows do not fit: a board of size {size} takes 1 to {max_rows}, with an empty row between the sides",
                rules.rows
            );
            return refuse("rows", reason);
        }
        if !(2..=1000).contains(&rules.draw_plies) {
            let reason = format!("{} is out of range: use 2 to 1000", rules.draw_plies);
            return refuse("draw_plies", reason);
        }
        check_consistency(base_name, &base, &rules)?;
        let name = Some(self.checked_name(base_name)?);
        Ok((
            Variant { name, start: self.start.clone(), ..rules.to_variant(base_name, &base) },
            rules,
        ))
    }

    /// The rules of a built-in draughts game or of a variant, in normal form. Other games have
    /// none.
    pub fn from_game(game: &impl Game) -> Option<Variant> {
        let built_in = || {
            let rules = GameInfo::of(game)?.draughts_rules()?;
            Some(rules.to_variant(game.name(), &rules))
        };
        game.variant().cloned().or_else(built_in)
    }

    /// A text that identifies how pieces move and what the goal is. Two variants in normal form
    /// share it if they differ only in their names, starting positions and draw rules. Match files
    /// store it and Hub engines send it, so it must not change for rules that exist.
    pub fn rules_signature(&self) -> String {
        // The base game's name stands for the rules that no key can change.
        let base = GameInfo::find(&self.base).ok().and_then(|info| info.moves_like);
        let base = base.unwrap_or(&self.base);
        let choices = [
            self.size.map(|size| size.to_string()),
            self.men_capture.map(|choice| format!("{choice:?}")),
            self.flying_kings.map(|flies| if flies { "Flying" } else { "Short" }.to_owned()),
            self.capture_priority.map(|choice| format!("{choice:?}")),
            self.crowning_in_capture.map(|choice| format!("{choice:?}")),
            self.goal.map(|choice| format!("{choice:?}")),
            (self.compulsory_capture == Some(false)).then(|| "Optional".to_owned()),
        ];
        choices.into_iter().flatten().fold(base.to_owned(), |text, choice| text + "/" + &choice)
    }

    fn checked_name(&self, base_name: &str) -> Result<String, VariantError> {
        let Some(name) = &self.name else { return Ok(format!("{base_name}-variant")) };
        let name = name.to_lowercase();
        let plain = name.chars().all(|c| c.is_alphanumeric() || c == '-');
        if !plain || !(1..=40).contains(&name.chars().count()) {
            return refuse("name", "a name is 1 to 40 letters, digits and hyphens");
        }
        if GameInfo::find(&name).is_ok_and(|info| !info.shares_its_name) {
            return refuse("name", format!("`{name}` is a built-in game: choose another name"));
        }
        Ok(name)
    }
}

impl Rules {
    /// These rules as a variant of the base game, in normal form.
    fn to_variant(self, base_name: &str, base: &Rules) -> Variant {
        Variant {
            base: base_name.to_owned(),
            name: None,
            size: Some(self.size),
            rows: Some(self.rows),
            men_capture: Some(self.men_capture),
            flying_kings: Some(self.flying_kings),
            capture_priority: Some(self.priority),
            crowning_in_capture: Some(self.crowning),
            goal: Some(self.goal),
            draw_plies: Some(self.draw_plies),
            // Variants stored by old releases lack the keys from here on, so a value that is the
            // base game's is left out.
            compulsory_capture: Some(self.compulsory_capture)
                .filter(|&value| value != base.compulsory_capture),
            start: None,
        }
    }
}

/// Refuses a change that another rule makes impossible.
fn check_consistency(base_name: &str, base: &Rules, rules: &Rules) -> Result<(), VariantError> {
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::GAMES;

    #[test]
    fn a_variant_that_changes_nothing_has_every_rule_of_its_base() {
        let bases: Vec<_> =
            GAMES.iter().filter_map(|it| Some((it.name, it.draughts_rules()?))).collect();
        assert!(bases.iter().any(|&(name, _)| name == "czech"));
        for (name, base) in bases {
            let (_, rules) = Variant::new(name).resolve().unwrap();
            // `former_draw_plies` scales a network's input, and is not a rule of play.
            let base = Rules { former_draw_plies: None, ..base };
            assert_eq!(format!("{rules:?}"), format!("{base:?}"), "{name}");
        }
    }
}
