//! The settings with which a stored run goes on: its own, but for what is given now.

use std::collections::BTreeMap;
use std::path::Path;

use crownhead_rules::{AnyGame, Game};

use crate::assignment::{self, Assignment, ConfigError};
use crate::config::{Config, check};
use crate::migration;
use crate::settings::{SettingChange, Settings};

/// What a config file said, key by key, when a run last read it.
pub type FileValues = BTreeMap<String, String>;

/// How a stored run goes on.
pub struct Resumed {
    /// Its settings from now on.
    pub settings: Settings,
    /// What the config file would change, if the run had not read those lines before.
    pub overruled: Vec<SettingChange>,
}

impl Config {
    /// The settings with which a stored run of this game goes on.
    ///
    /// A line of the config file that the run has `read` before asks for nothing new. Otherwise the
    /// same file again would undo whatever `--set` or `--games` had put in its place. A run that has
    /// no record of what it read takes no line for new.
    pub fn resuming(
        &self,
        game: &impl Game,
        stored: &Settings,
        read: Option<&FileValues>,
    ) -> Result<Resumed, ConfigError> {
        let is_old = |it: &Assignment| {
            let was_read = |read: &FileValues| read.get(&it.key) == Some(&it.value.to_string());
            it.in_file && !self.is_a_runs_own() && read.is_none_or(was_read)
        };
        let new: Vec<_> = self.assignments.iter().filter(|it| !is_old(it)).cloned().collect();
        let mut settings = stored.with(&new)?;
        let overruled = stored.with(&self.assignments)?.changes_from(&settings);
        settings.game = stored.game.clone();
        settings.rules = game.variant().cloned().unwrap_or_default();
        check(&settings, &new)?;
        let is_a_setting = |change: &SettingChange| !change.key.starts_with("rules.");
        Ok(Resumed { settings, overruled: overruled.into_iter().filter(is_a_setting).collect() })
    }

    /// What its config file says, unless it has none, or that is a run's own `config.toml`.
    pub fn file_values(&self) -> Option<FileValues> {
        let lines = self.assignments.iter().filter(|it| it.in_file);
        let values: FileValues = lines.map(|it| (it.key.clone(), it.value.to_string())).collect();
        (!values.is_empty() && !self.is_a_runs_own()).then_some(values)
    }

    /// The game of a stored run, if these rules gave that game in the release that began it.
    pub fn former_game(&self, stored: &Settings) -> Option<AnyGame> {
        migration::former_czech(stored, self.settings()).filter(|_| !self.gives("rules.draw_plies"))
    }
}

impl Settings {
    /// A stored run's settings, with any edits of its `config.toml`.
    pub fn as_edited(&self, path: &Path) -> Result<Settings, ConfigError> {
        let advice = |error| {
            ConfigError(format!("{error} (or delete the file, and the run writes it anew)"))
        };
        let edit = || {
            let assignments = assignment::from_file(path, |_| true)?;
            let edited = self.with(&assignments)?;
            if (&edited.game, &edited.rules) != (&self.game, &self.rules) {
                let reason = "a run's game and rules cannot change: undo that edit";
                return Err(ConfigError(format!("{}: {reason}", path.display())));
            }
            check(&edited, &assignments).map(|()| edited)
        };
        if path.exists() { edit().map_err(advice) } else { Ok(self.clone()) }
    }
}
