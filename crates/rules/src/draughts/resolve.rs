//! From a user's [`Variant`] to a whole table of rules.

use super::Rules;
use crate::variant::{CapturePriority, Crowning, Goal, MenCapture, Variant};
use crate::{Game, GameInfo};

/// Why a [`Variant`] is no game.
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
    /// The rules, and this table with every key filled in, so that equal games have equal tables.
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
            // A variant's stored networks count towards its own limit.
            former_draw_plies: None,
            compulsory_capture: self.compulsory_capture.unwrap_or(base.compulsory_capture),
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
        let name = Some(self.checked_name(base_name)?);
        Ok((Variant { name, start: self.start.clone(), ..rules.table(base_name) }, rules))
    }

    /// The rules of any draughts game that is built in or a variant, with every key filled in.
    pub fn of_game(game: &impl Game) -> Option<Variant> {
        let built_in = || Some(GameInfo::of(game)?.draughts_rules()?.table(game.name()));
        game.variant().cloned().or_else(built_in)
    }

    /// A text that two tables share if they differ only in their names, starts and draws.
    pub fn moves_and_aim(&self) -> String {
        // What no key can change is the base's.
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
    fn table(&self, base: &str) -> Variant {
        Variant {
            base: base.to_owned(),
            name: None,
            size: Some(self.size),
            rows: Some(self.rows),
            men_capture: Some(self.men_capture),
            flying_kings: Some(self.flying_kings),
            capture_priority: Some(self.priority),
            crowning_in_capture: Some(self.crowning),
            goal: Some(self.goal),
            draw_plies: Some(self.draw_plies),
            // Stored tables from before these keys lack them, so their usual values are left out.
            compulsory_capture: (!self.compulsory_capture).then_some(false),
            start: None,
        }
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
            let (_, rules) = Variant::of(name).resolve().unwrap();
            // That field scales a network's input, and is no rule of play.
            let base = Rules { former_draw_plies: None, ..base };
            assert_eq!(format!("{rules:?}"), format!("{base:?}"), "{name}");
        }
    }
}
