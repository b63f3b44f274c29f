//! A user's config, and how it is resolved into the settings of a new run.

use std::fmt;
use std::path::Path;

use crownhead_arena::{PlayerSpec, SearchOptions};
use crownhead_rules::{AnyGame, Game, GameInfo, with_game};

use crate::assignment::{self, Assignment, ConfigError, error_at};
use crate::defaults::defaults;
use crate::settings::Settings;
use crate::{game, migration, value};

/// A config file and `--set` changes, applied over the game's defaults. `Display` writes the
/// resulting settings as a commented config file.
///
/// A resumed run keeps its own settings and budget, except for the `--set` changes, the lines of the
/// file that it has not read before, and the defaults that follow a larger budget.
#[derive(Clone, Debug, Default)]
pub struct Config {
    pub(crate) assignments: Vec<Assignment>,
    settings: Settings,
}

impl Config {
    /// Loads the config of a built-in game or variant, and returns that game too. `source` is a
    /// config file, a game's name or a model file, and each of `changes` is `table.key=value`.
    pub fn load(source: &Path, changes: &[String]) -> Result<(Config, AnyGame), ConfigError> {
        let name = source.to_string_lossy();
        let is_path = source.is_file() || name.contains(['.', '/', '\\']);
        let assignments = match AnyGame::named(&name) {
            Ok(game) if !is_path => {
                read_layers(None, &[&[format!("game={}", game.name())], changes].concat())?
            }
            Err(error) if !is_path && !source.exists() => {
                return Err(ConfigError(error.to_string()));
            }
            _ => match game::model_assignments(source)? {
                Some(rules) => [rules, read_layers(None, changes)?].concat(),
                None => read_layers(Some(source), changes)?,
            },
        };
        let given = Settings::default().with(&assignments)?;
        let any = game::from_settings(&given, &assignments, source)?;
        let base = &given.rules.base;
        if let Some(variant) = any.variant()
            && !base.is_empty()
            && !given.game.is_empty()
            && !GameInfo::find(&given.game).is_ok_and(|entry| entry.name == variant.base)
        {
            let reason = format!("the rules start from {base}: leave this line out");
            return Err(error_at(&assignments, &["game"], reason));
        }
        let config = with_game!(&any, game => Config::new(game, assignments))?;
        Ok((config, any))
    }

    /// Loads a config for any game, including one that a user has implemented.
    pub fn for_game<G: Game>(
        game: &G,
        file: Option<&Path>,
        changes: &[String],
    ) -> Result<Config, ConfigError> {
        let assignments = read_layers(file, changes)?;
        let base = game.variant().map_or(game.name(), |variant| &variant.base);
        for game_key in assignments.iter().filter(|it| it.key == "game") {
            let name = value::to_text(&game_key.value);
            let is_alias = GameInfo::find(&name).is_ok_and(|entry| entry.name == base);
            if !is_alias && !name.eq_ignore_ascii_case(game.name()) {
                return Err(game_key.error(format!("this program trains {}", game.name())));
            }
        }
        let config = Config::new(game, assignments)?;
        let is_alike = |it: AnyGame| it.variant().is_some() && it.variant() == game.variant();
        for rule in config.assignments.iter().filter(|it| it.key.starts_with("rules.")) {
            let changed = config.settings.with(std::slice::from_ref(rule))?;
            if !changed.has_rules_of(game) && !changed.built_in_game().is_some_and(is_alike) {
                return Err(rule.error(format!("this program has the rules of {}", game.name())));
            }
        }
        Ok(config)
    }

    fn new(game: &impl Game, assignments: Vec<Assignment>) -> Result<Config, ConfigError> {
        let mut settings = resolve(game, &assignments)?;
        settings.rules = game.variant().cloned().unwrap_or_default();
        check(&settings, &assignments)?;
        Ok(Config { assignments, settings })
    }

    /// The settings of a new run.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// Whether the file or a change gives this `table.key` a value.
    pub fn gives(&self, key: &str) -> bool {
        self.assignments.iter().any(|it| it.key == key)
    }

    /// A copy of this config with other defaults for some keys, each given as `table.key=value`.
    pub fn with_defaults(&self, game: &impl Game, keys: &[String]) -> Result<Config, ConfigError> {
        Config::new(game, [read_layers(None, keys)?, self.assignments.clone()].concat())
    }

    /// A copy of this config with further changes, each given as `table.key=value`.
    pub fn with_changes(
        &self,
        game: &impl Game,
        changes: &[String],
    ) -> Result<Config, ConfigError> {
        Config::new(game, [self.assignments.clone(), read_layers(None, changes)?].concat())
    }

    /// Whether the config's file is the `config.toml` of a run folder.
    pub fn is_from_run_folder(&self) -> bool {
        self.gives("version")
    }
}

impl fmt::Display for Config {
    fn fmt(&self, file: &mut fmt::Formatter<'_>) -> fmt::Result {
        // The sizes that are left out follow the model that a run starts from, and must stay out.
        let has_model = self.settings.run.start_from.is_some();
        self.settings
            .write(file, |key| has_model && key.starts_with("network.") && !self.gives(key))
    }
}

impl Settings {
    /// Parses the settings that a run has stored, in this release or an earlier one.
    pub fn stored(text: &str) -> Result<Settings, ConfigError> {
        let assignments = assignment::from_text(text, "the run's saved config", |_| true)?;
        let mut settings =
            Settings::default().with(&migration::absent_keys())?.with(&assignments)?;
        settings.game = settings.rules.name.clone().unwrap_or(settings.game);
        Ok(settings)
    }
}

/// The assignments of a config file, followed by those of the `--set` changes.
fn read_layers(file: Option<&Path>, changes: &[String]) -> Result<Vec<Assignment>, ConfigError> {
    let mut assignments = file.map_or(Ok(Vec::new()), |it| assignment::from_file(it, |_| true))?;
    if assignments.iter().any(|it| it.key == "version") {
        assignments.splice(..0, migration::absent_keys());
    }
    for change in changes {
        assignments.push(Assignment::from_argument(change)?);
    }
    Ok(assignments)
}

/// Applies the assignments over the defaults. They are applied twice, because the defaults depend
/// on the kind of network and on the budget.
fn resolve(game: &impl Game, assignments: &[Assignment]) -> Result<Settings, ConfigError> {
    let given = Settings::default().with(assignments)?;
    let edition_values = migration::edition_values(game.name(), &given, assignments)?;
    let mut settings = defaults(game, &given)?.with(&edition_values)?.with(assignments)?;
    settings.game = game.name().to_owned();
    Ok(settings)
}

/// Checks what the ranges of single settings cannot express.
pub(crate) fn check(settings: &Settings, assignments: &[Assignment]) -> Result<(), ConfigError> {
    let Settings { run, network, selfplay, progress, .. } = settings;
    let refuse = |keys: &[&str], reason: &str| Err(error_at(assignments, keys, reason));
    if let Err((name, reason)) = network.check_sizes() {
        return refuse(&[&format!("network.{name}"), "network.hidden"], &reason);
    }
    if selfplay.branch_share + selfplay.endgame_share > 1.0 {
        let reason = "branch_share and endgame_share add up to more than 1";
        return refuse(&["selfplay.branch_share", "selfplay.endgame_share"], reason);
    }
    if selfplay.opening_plies >= selfplay.longest_game {
        let reason = "opening_plies must be less than longest_game";
        return refuse(&["selfplay.opening_plies", "selfplay.longest_game"], reason);
    }
    if run.games == Some(0) || run.time.is_some_and(|time| time.0.is_zero()) {
        let key = if run.games.is_some() { "run.games" } else { "run.time" };
        return refuse(&[key], "the budget must be more than 0");
    }
    if let Err(error) = progress.player.parse::<SearchOptions>() {
        return refuse(&["progress.player"], &error.to_string());
    }
    if let Err(error) = progress.baseline.parse::<PlayerSpec>() {
        return refuse(&["progress.baseline"], &error.to_string());
    }
    Ok(())
}
