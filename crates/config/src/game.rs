//! The game that a config names, by `game` or by `[rules]`.

use std::path::Path;

use crownhead_net::Model;
use crownhead_rules::draughts::Variant;
use crownhead_rules::{AnyGame, Game};

use crate::assignment::{self, Assignment, ConfigError, blame};
use crate::settings::Settings;
use crate::tables::Rules;

/// The game of a config file. Its other settings are the trainer's business, and are not read.
pub fn game_of(path: &Path) -> Result<AnyGame, ConfigError> {
    let is_about_the_game =
        |key: &str| ["game", "rules"].contains(&key) || key.starts_with("rules.");
    let assignments = assignment::from_file(path, is_about_the_game)?;
    named(&Settings::default().with(&assignments)?, &assignments, path)
}

/// The assignments that name a model's game, unless the file is no model.
pub fn of_model(path: &Path) -> Result<Option<Vec<Assignment>>, ConfigError> {
    let is_named_so = path.extension().is_some_and(|end| end.eq_ignore_ascii_case("safetensors"));
    // A stream can be read only once.
    let model = match path.is_file().then(|| Model::load(path)) {
        Some(Ok(model)) => model,
        Some(Err(error)) if is_named_so => return Err(ConfigError(error.to_string())),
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
    let settings = Settings { rules: Rules::of(game.variant()), ..Settings::default() };
    let rules = settings.values().filter(|((key, _), _)| key.starts_with("rules."));
    Ok(Some(rules.filter_map(|((key, _), value)| Some(assign(key, value?))).collect()))
}

/// The game that some assignments from `source` name, given what they read as.
pub fn named(
    given: &Settings,
    assignments: &[Assignment],
    source: &Path,
) -> Result<AnyGame, ConfigError> {
    let base = given.rules.base.as_ref().unwrap_or(&given.game);
    if base.is_empty() {
        let reason = "no game is named: put a line such as game = \"english\" at the top";
        return Err(match assignments.iter().rfind(|it| it.key == "game") {
            Some(assignment) => assignment.error(reason),
            None => ConfigError(format!("{}: game: {reason}", source.display())),
        });
    }
    if given.rules == Rules::default() {
        return AnyGame::named(base).map_err(|error| blame(assignments, &["game"], error));
    }
    AnyGame::from_variant(&given.rules.variant(base)).map_err(|error| {
        blame(assignments, &[&format!("rules.{}", error.key), "rules.base", "game"], error.reason)
    })
}

impl Settings {
    /// Whether these are the game's rules, which its name does not tell: variants may share one.
    pub fn has_rules_of(&self, game: &impl Game) -> bool {
        self.rules == Rules::of(game.variant())
    }

    /// The game, if it is built in or a variant of one that is.
    pub fn built_in_game(&self) -> Option<AnyGame> {
        match &self.rules.base {
            Some(base) => AnyGame::from_variant(&self.rules.variant(base)).ok(),
            None => AnyGame::named(&self.game).ok(),
        }
    }
}

// The table has a variant's keys, but `game` may stand in for its `base`.
impl Rules {
    pub(crate) fn of(variant: Option<&Variant>) -> Rules {
        variant.map(retyped).unwrap_or_default()
    }

    fn variant(&self, base: &str) -> Variant {
        retyped(&Rules { base: Some(base.to_owned()), ..self.clone() })
    }
}

fn retyped<T: serde::de::DeserializeOwned>(value: &impl serde::Serialize) -> T {
    serde_json::to_value(value).and_then(serde_json::from_value).expect("both have the same keys")
}
