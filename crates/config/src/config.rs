//! What a user asks for, and what that comes to for a new run.

use std::fmt;
use std::path::Path;

use crownhead_arena::{PlayerSpec, SearchOptions};
use crownhead_rules::{AnyGame, Game, GameInfo, with_game};

use crate::assignment::{self, Assignment, ConfigError, blame};
use crate::defaults::defaults;
use crate::settings::Settings;
use crate::{game, migration, value};

/// What a user asks of a run: a config file and `--set` changes, over defaults that suit the game.
/// `Display` writes the resulting settings as a commented config file.
///
/// A stored run takes no defaults. It keeps its own settings and budget, except for the changes and
/// for the lines of the file that are new to it.
#[derive(Clone, Debug, Default)]
pub struct Config {
    pub(crate) assignments: Vec<Assignment>,
    settings: Settings,
}

impl Config {
    /// The request for a built-in game or variant, and that game. `source` is a config file, a
    /// game's name or a model file, and each of `changes` is `table.key=value`.
    pub fn load(source: &Path, changes: &[String]) -> Result<(Config, AnyGame), ConfigError> {
        let name = source.to_string_lossy();
        let is_path = source.is_file() || name.contains(['.', '/', '\\']);
        let assignments = match AnyGame::named(&name) {
            Ok(game) if !is_path => {
                gather(None, &[&[format!("game={}", game.name())], changes].concat())?
            }
            Err(error) if !is_path && !source.exists() => {
                return Err(ConfigError(error.to_string()));
            }
            _ => match game::of_model(source)? {
                Some(rules) => [rules, gather(None, changes)?].concat(),
                None => gather(Some(source), changes)?,
            },
        };
        let given = Settings::default().with(&assignments)?;
        let any = game::named(&given, &assignments, source)?;
        let base = &given.rules.base;
        if let Some(variant) = any.variant()
            && !base.is_empty()
            && !given.game.is_empty()
            && !GameInfo::find(&given.game).is_ok_and(|entry| entry.name == variant.base)
        {
            let reason = format!("the rules start from {base}: leave this line out");
            return Err(blame(&assignments, &["game"], reason));
        }
        let config = with_game!(&any, game => Config::new(game, assignments))?;
        Ok((config, any))
    }

    /// The request for any game, a user's own too.
    pub fn for_game<G: Game>(
        game: &G,
        file: Option<&Path>,
        changes: &[String],
    ) -> Result<Config, ConfigError> {
        let assignments = gather(file, changes)?;
        let base = game.variant().map_or(game.name(), |variant| &variant.base);
        for naming in assignments.iter().filter(|it| it.key == "game") {
            let name = value::plain(&naming.value);
            let is_alias = GameInfo::find(&name).is_ok_and(|entry| entry.name == base);
            if !is_alias && !name.eq_ignore_ascii_case(game.name()) {
                return Err(naming.error(format!("this program trains {}", game.name())));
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

    /// The same request with other defaults for some keys, each as `table.key=value`.
    pub fn with_defaults(&self, game: &impl Game, keys: &[String]) -> Result<Config, ConfigError> {
        Config::new(game, [gather(None, keys)?, self.assignments.clone()].concat())
    }

    /// Whether its file is the `config.toml` of a run.
    pub fn is_a_runs_own(&self) -> bool {
        self.gives("version")
    }
}

impl fmt::Display for Config {
    fn fmt(&self, file: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.settings.fmt(file)
    }
}

impl Settings {
    /// The settings as a run stored them.
    pub fn stored(text: &str) -> Result<Settings, ConfigError> {
        let assignments = assignment::from_text(text, "the run's saved config", |_| true)?;
        let mut settings =
            Settings::default().with(&migration::absent_keys())?.with(&assignments)?;
        settings.game = settings.rules.name.clone().unwrap_or(settings.game);
        Ok(settings)
    }
}

fn gather(file: Option<&Path>, changes: &[String]) -> Result<Vec<Assignment>, ConfigError> {
    let mut assignments = file.map_or(Ok(Vec::new()), |it| assignment::from_file(it, |_| true))?;
    if assignments.iter().any(|it| it.key == "version" && value::plain(&it.value) == "0.1.0") {
        assignments.splice(..0, migration::absent_keys());
    }
    for change in changes {
        assignments.push(Assignment::from_argument(change)?);
    }
    Ok(assignments)
}

/// Lays the assignments over the defaults that they choose.
fn resolve(game: &impl Game, assignments: &[Assignment]) -> Result<Settings, ConfigError> {
    let given = Settings::default().with(assignments)?;
    let of_edition = migration::edition_values(game.name(), &given, assignments)?;
    let mut settings = defaults(game, &given)?.with(&of_edition)?.with(assignments)?;
    settings.game = game.name().to_owned();
    Ok(settings)
}

/// What ranges alone cannot check.
pub(crate) fn check(settings: &Settings, assignments: &[Assignment]) -> Result<(), ConfigError> {
    let Settings { run, network, selfplay, progress, .. } = settings;
    let refuse = |keys: &[&str], reason: &str| Err(blame(assignments, keys, reason));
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
