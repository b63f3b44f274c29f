//! Finds the game that a config names, by `game` or by `[rules]`.

use std::path::Path;

use crownhead_net::Model;
use crownhead_rules::draughts::Variant;
use crownhead_rules::{AnyGame, Game};

use crate::assignment::{self, Assignment, ConfigError, error_at};
use crate::settings::Settings;

/// Reads the game of a config file. The file's other settings are neither read nor checked.
pub fn read_game(path: &Path) -> Result<AnyGame, ConfigError> {
    let is_about_the_game =
        |key: &str| ["game", "rules"].contains(&key) || key.starts_with("rules.");
    let assignments = assignment::from_file(path, is_about_the_game)?;
    from_settings(&Settings::default().with(&assignments)?, &assignments, path)
}

/// The assignments that name a model file's game, or `None` if the file is not a model.
pub fn model_assignments(path: &Path) -> Result<Option<Vec<Assignment>>, ConfigError> {
    let is_model_name = path.extension().is_some_and(|end| end.eq_ignore_ascii_case("safetensors"));
    // Only a regular file is tried as a model, since a pipe can be read only once.
    let model = match path.is_file().then(|| Model::load(path)) {
        Some(Ok(model)) => model,
        Some(Err(error)) if is_model_name => return Err(ConfigError(error.to_string())),
        _ => return Ok(None),
    };
    let origin = path.display().to_string();
    let game = model.game().map_err(|error| ConfigError(format!("{origin}: {error}")))?;
    let assign = |key: &str, value| Assignment {
        key: key.into(),
        value,
        origin: origin.clone(),
        in_file: false,
    };
    if game.variant().is_none() {
        return Ok(Some(vec![assign("game", game.name().into())]));
    }
    let settings =
        Settings { rules: game.variant().cloned().unwrap_or_default(), ..Settings::default() };
    let rules = settings.values().filter(|((key, _), _)| key.starts_with("rules."));
    Ok(Some(rules.filter_map(|((key, _), value)| Some(assign(key, value?))).collect()))
}

/// The game that the `given` settings name. `assignments` and `source` locate any error.
pub fn from_settings(
    given: &Settings,
    assignments: &[Assignment],
    source: &Path,
) -> Result<AnyGame, ConfigError> {
    // `game` may stand in for the base of a variant.
    let base = if given.rules.base.is_empty() { &given.game } else { &given.rules.base };
    if base.is_empty() {
        let reason = "no game is named: put a line such as game = \"english\" at the top";
        return Err(match assignments.iter().rfind(|it| it.key == "game") {
            Some(assignment) => assignment.error(reason),
            None => ConfigError(format!("{}: game: {reason}", source.display())),
        });
    }
    if given.rules == Variant::default() {
        return AnyGame::named(base).map_err(|error| error_at(assignments, &["game"], error));
    }
    AnyGame::from_variant(&Variant { base: base.clone(), ..given.rules.clone() }).map_err(|error| {
        let key = format!("rules.{}", error.key);
        error_at(assignments, &[&key, "rules.base", "game"], error.reason)
    })
}

impl Settings {
    /// Whether these settings have the rules of `game`. Names cannot tell, as variants may share
    /// one.
    pub fn has_rules_of(&self, game: &impl Game) -> bool {
        self.rules == game.variant().cloned().unwrap_or_default()
    }

    /// The game, if it is built in or a variant of one that is.
    pub fn built_in_game(&self) -> Option<AnyGame> {
        if self.rules.base.is_empty() {
            return AnyGame::named(&self.game).ok();
        }
        AnyGame::from_variant(&self.rules).ok()
    }
}
