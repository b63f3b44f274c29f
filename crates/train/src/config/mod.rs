//! A run's settings: defaults that suit the game, then the config file, then `--set`.

mod field;
mod network;
mod source;
mod tables;
mod value;

use std::path::Path;
use std::time::Duration;

use crownhead_rules::draughts::Variant;
use crownhead_rules::{AnyGame, Entry, Game, nearest, with_game};

use field::Field;
use source::Assignment;
pub(crate) use tables::Learner as LearnerSettings;
pub(crate) use value::Bytes;
use value::{Setting, Time};

/// Every setting of a run. `Display` writes it as a commented config file.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Config {
    pub(crate) game: String,
    pub(crate) rules: tables::Rules,
    pub(crate) run: tables::Run,
    pub(crate) network: tables::Network,
    pub(crate) search: tables::Search,
    pub(crate) selfplay: tables::SelfPlay,
    pub(crate) learner: tables::Learner,
    pub(crate) progress: tables::Progress,
    pub(crate) storage: tables::Storage,
}

/// How long a run trains, in all.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Budget {
    /// For this long.
    Time(Duration),
    /// Until it has played this many games.
    Games(u64),
}

/// What is wrong with a config: where, under which key, and what to do.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ConfigError(pub(crate) String);

impl Config {
    /// The config of a built-in game or variant, and that game. `source` is a config file or a
    /// game's name, and each of `changes` is `table.key=value`.
    pub fn load(source: &Path, changes: &[String]) -> Result<(Config, AnyGame), ConfigError> {
        let name = source.to_string_lossy();
        let is_path = source.is_file() || name.contains(['.', '/', '\\']);
        let mut assignments = if is_path {
            source::from_file(source)?
        } else {
            match AnyGame::named(&name) {
                Ok(game) => vec![source::from_argument(&format!("game={}", game.name()))?],
                Err(_) if source.exists() => source::from_file(source)?,
                Err(error) => return Err(ConfigError(error.to_string())),
            }
        };
        for change in changes {
            assignments.push(source::from_argument(change)?);
        }
        Config::with_its_game(&assignments, &name)
    }

    /// The config for any game, a user's own too: the defaults, then a file, then `changes`.
    pub fn for_game<G: Game>(
        game: &G,
        file: Option<&Path>,
        changes: &[String],
    ) -> Result<Config, ConfigError> {
        let mut assignments = file.map_or(Ok(Vec::new()), source::from_file)?;
        for change in changes {
            assignments.push(source::from_argument(change)?);
        }
        let own = game.variant().map_or(game.name(), |variant| &variant.base);
        let named = |it: &&Assignment| {
            let typed = value::plain(&it.value);
            let is_alias = Entry::find(&typed).is_ok_and(|entry| entry.name == own);
            it.key == "game" && !is_alias && !typed.eq_ignore_ascii_case(game.name())
        };
        if let Some(other) = assignments.iter().find(named) {
            return Err(other.error(format!("this program trains {}", game.name())));
        }
        let config = Config::resolve(game.name(), game.variant(), &assignments)?;
        for rule in assignments.iter().filter(|it| it.key.starts_with("rules.")) {
            let mut changed = config.clone();
            changed.assign(std::slice::from_ref(rule))?;
            let resolves_alike =
                |it: AnyGame| it.variant().is_some() && it.variant() == game.variant();
            if changed != config && !changed.built_in_game().is_ok_and(resolves_alike) {
                return Err(rule.error(format!("this program has the rules of {}", game.name())));
            }
        }
        Ok(config)
    }

    /// A config as a run stored it.
    pub(crate) fn stored(text: &str) -> Result<Config, ConfigError> {
        let mut config = Config::default();
        config.assign(&source::from_text(text, "the run's saved config")?)?;
        Ok(config)
    }

    /// What the game calls itself. A variant's stored config has that under `[rules]`.
    pub(crate) fn game_name(&self) -> &str {
        self.rules.name.as_ref().unwrap_or(&self.game)
    }

    /// Whether these are the game's rules, which its name does not tell: variants may share one.
    pub(crate) fn has_rules_of(&self, game: &impl Game) -> bool {
        self.rules == game.variant().map(tables::Rules::of).unwrap_or_default()
    }

    /// The game, if it is built in or a variant of one that is.
    pub(crate) fn built_in_game(&self) -> Result<AnyGame, String> {
        match &self.rules.base {
            Some(base) => {
                AnyGame::from_variant(&self.rules.variant(base)).map_err(|error| error.to_string())
            }
            None => AnyGame::named(&self.game).map_err(|error| error.to_string()),
        }
    }

    fn with_its_game(
        assignments: &[Assignment],
        source: &str,
    ) -> Result<(Config, AnyGame), ConfigError> {
        let mut given = Config::default();
        given.assign(assignments)?;
        let blame = |keys: &[&str], reason: String| match last_of(assignments, keys) {
            Some(assignment) => assignment.error(reason),
            None => ConfigError(format!("{source}: {}: {reason}", keys[0])),
        };
        let base = given.rules.base.as_ref().unwrap_or(&given.game);
        if base.is_empty() {
            return Err(blame(
                &["game"],
                "no game is named: put a line such as game = \"english\" at the top".into(),
            ));
        }
        let game = if given.rules == tables::Rules::default() {
            AnyGame::named(base).map_err(|error| blame(&["game"], error.to_string()))?
        } else {
            let variant = AnyGame::from_variant(&given.rules.variant(base));
            variant.map_err(|error| {
                blame(&[&format!("rules.{}", error.key), "rules.base", "game"], error.reason)
            })?
        };
        let same_base = |variant: &Variant| {
            AnyGame::named(&given.game).is_ok_and(|it| it.name() == variant.base)
        };
        if !given.game.is_empty() && game.variant().is_some_and(|variant| !same_base(variant)) {
            return Err(blame(
                &["game"],
                format!("the rules start from {base}: leave this line out"),
            ));
        }
        let config =
            with_game!(&game, game => Config::resolve(game.name(), game.variant(), assignments))?;
        Ok((config, game))
    }

    fn resolve(
        name: &str,
        variant: Option<&Variant>,
        assignments: &[Assignment],
    ) -> Result<Config, ConfigError> {
        let (mut given, mut config) = (Config::default(), Config::default());
        given.assign(assignments)?;
        config.suit(name, given.network.kind);
        config.assign(assignments)?;
        config.game = name.to_owned();
        config.rules = variant.map(tables::Rules::of).unwrap_or_default();
        config.check().map_err(|(keys, reason)| {
            match last_of(assignments, &keys.each_ref().map(String::as_str)) {
                Some(assignment) => assignment.error(reason),
                None => ConfigError(format!("{}: {reason}", keys[0])),
            }
        })?;
        Ok(config)
    }

    fn assign(&mut self, assignments: &[Assignment]) -> Result<(), ConfigError> {
        for assignment in assignments {
            let Assignment { key, value, .. } = assignment;
            match key.as_str() {
                "game" => String::read(value).map(|name| self.game = name),
                // A run's own config.toml says which program wrote it.
                "version" => Ok(()),
                _ => self.assign_field(key, value),
            }
            .map_err(|reason| assignment.error(reason))?;
            // A run has one budget: the one given last.
            match key.as_str() {
                "run.time" => self.run.games = None,
                "run.games" => self.run.time = None,
                _ => {}
            }
        }
        let mut budgets = assignments
            .iter()
            .filter(|it| it.in_file && ["run.time", "run.games"].contains(&&*it.key));
        budgets
            .nth(1)
            .map_or(Ok(()), |second| Err(second.error("give run.time or run.games, not both")))
    }

    fn assign_field(&mut self, key: &str, value: &toml::Value) -> Result<(), String> {
        let mut fields = self.fields();
        if let Some(field) = fields.iter_mut().find(|field| field.key() == key) {
            return (field.assign)(value);
        }
        // A key in the wrong table is likelier than a slip in both words.
        let (table, name) = key.rsplit_once('.').unwrap_or(("", key));
        let mut keys: Vec<_> = fields.iter().map(Field::key).chain(["game".to_owned()]).collect();
        keys.sort_by_key(|known| !known.starts_with(table));
        let last_word = |known: &'_ str| known.rsplit('.').next().unwrap_or_default().to_owned();
        let names: Vec<_> = keys.iter().map(|known| last_word(known)).collect();
        let meant = nearest(name, names.iter().map(String::as_str)).unwrap_or_default();
        let meant = keys.iter().find(|known| last_word(known) == meant).map_or("", String::as_str);
        Err(format!("there is no such key: did you mean {meant}?"))
    }

    /// What ranges alone cannot check. The error has the key at fault and one that bears on it.
    fn check(&self) -> Result<(), ([String; 2], String)> {
        let fault = |key: &str, other: &str, reason: &str| {
            ([key.to_owned(), other.to_owned()], reason.to_owned())
        };
        self.check_sizes().map_err(|(name, reason)| {
            fault(&format!("network.{name}"), "network.hidden", &reason)
        })?;
        if self.selfplay.branch_share + self.selfplay.endgame_share > 1.0 {
            let reason = "branch_share and endgame_share add up to more than 1";
            return Err(fault("selfplay.branch_share", "selfplay.endgame_share", reason));
        }
        if self.selfplay.opening_plies >= self.selfplay.longest_game {
            let reason = "opening_plies must be less than longest_game";
            return Err(fault("selfplay.opening_plies", "selfplay.longest_game", reason));
        }
        if matches!(self.budget(), Budget::Games(0) | Budget::Time(Duration::ZERO)) {
            let key = if self.run.games.is_some() { "run.games" } else { "run.time" };
            return Err(fault(key, "", "the budget must be more than 0"));
        }
        crate::probe::check(self).map_err(|(key, reason)| fault(key, "", &reason))
    }

    fn fields(&mut self) -> Vec<Field<'_>> {
        let Config { game: _, rules, run, network, search, selfplay, learner, progress, storage } =
            self;
        let tables = [
            rules.fields(),
            run.fields(),
            network.fields(),
            search.fields(),
            selfplay.fields(),
            learner.fields(),
            progress.fields(),
            storage.fields(),
        ];
        tables.into_iter().flatten().collect()
    }

    /// How long the run trains.
    pub fn budget(&self) -> Budget {
        let time = || Budget::Time(self.run.time.map_or(Duration::ZERO, |Time(time)| time));
        self.run.games.map_or_else(time, Budget::Games)
    }

    /// Each setting that differs from an earlier config's, as `table.key: old -> new`.
    pub(crate) fn changes_from(&self, earlier: &Config) -> Vec<String> {
        let shown = |field: &Field| field.written.clone().unwrap_or_else(|| "not set".to_owned());
        let (mut old, mut new) = (earlier.clone(), self.clone());
        let pairs = old
            .fields()
            .into_iter()
            .zip(new.fields())
            .filter(|(old, new)| old.written != new.written);
        pairs
            .map(|(old, new)| format!("{}: {} -> {}", new.key(), shown(&old), shown(&new)))
            .collect()
    }
}

/// The last assignment to the first of these keys that has one.
fn last_of<'a>(assignments: &'a [Assignment], keys: &[&str]) -> Option<&'a Assignment> {
    keys.iter().find_map(|&key| assignments.iter().rfind(|assignment| assignment.key == key))
}

impl std::fmt::Display for Config {
    fn fmt(&self, file: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        writeln!(
            file,
            "# A Crownhead config. Any key may be left out, or changed with --set table.key=value."
        )?;
        let is_variant = self.rules.base.is_some();
        if !is_variant {
            writeln!(file, "game = {}", self.game.write().unwrap_or_default())?;
        }
        let (mut copy, mut table) = (self.clone(), "");
        for field in copy.fields().into_iter().filter(|field| is_variant || field.table != "rules")
        {
            if std::mem::replace(&mut table, field.table) != table {
                writeln!(file, "\n[{table}]")?;
            }
            field.comment.iter().try_for_each(|line| writeln!(file, "#{line}"))?;
            match field.written {
                Some(value) => writeln!(file, "{} = {value}", field.name)?,
                None => writeln!(file, "# {} = ...", field.name)?,
            }
        }
        Ok(())
    }
}
