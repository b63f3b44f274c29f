//! Works out the settings of a resumed run: its stored ones, with any new changes.

use std::collections::BTreeMap;
use std::path::Path;

use crownhead_rules::{AnyGame, Game};

use crate::assignment::{self, Assignment, ConfigError};
use crate::config::{Config, check};
use crate::migration;
use crate::settings::{SettingChange, Settings};

/// What a config file said, key by key, when a run last read it.
pub type FileValues = BTreeMap<String, String>;

/// The result of applying a [`Config`] to a stored run.
pub struct Resumed {
    /// The run's settings from here on.
    pub settings: Settings,
    /// The changes that the config file asks for but that are ignored, because the run has read
    /// those lines before.
    pub overruled: Vec<SettingChange>,
}

impl Config {
    /// The settings with which a stored run of this game resumes.
    ///
    /// A line of the config file that the run has `read` before is ignored. Otherwise the unchanged
    /// file would undo whatever `--set` or `--games` had overridden. If the run has no record of
    /// what it read, every line is ignored.
    pub fn resuming(
        &self,
        game: &impl Game,
        stored: &Settings,
        read: Option<&FileValues>,
    ) -> Result<Resumed, ConfigError> {
        let is_old = |it: &Assignment| {
            let was_read = |read: &FileValues| read.get(&it.key) == Some(&it.value.to_string());
            it.in_file && !self.is_from_run_folder() && read.is_none_or(was_read)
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

    /// The `requested` settings of a `stored` run, with the defaults that follow a larger budget.
    /// A value that the user gives or has edited is kept.
    pub fn following_budget(
        &self,
        game: &impl Game,
        stored: &Settings,
        mut requested: Settings,
    ) -> Result<Settings, ConfigError> {
        let Settings { search, learner, network, .. } = stored.extended_to(game, &requested)?;
        let edits = requested.changes_from(stored);
        let is_chosen = |it: &&Assignment| !(it.in_file && self.is_from_run_folder());
        let is_free = |key: &str| {
            !self.assignments.iter().filter(is_chosen).any(|it| it.key == key)
                && !edits.iter().any(|edit| edit.key == key)
        };
        if is_free("search.deepening") {
            requested.search.deepening = search.deepening;
        }
        if is_free("learner.batch_size") {
            requested.learner.batch_size = learner.batch_size;
        }
        if ["network.hidden", "network.policy", "edition"].into_iter().all(is_free) {
            (requested.network.hidden, requested.network.policy) = (network.hidden, network.policy);
        }
        Ok(requested)
    }

    /// The values in the config file, unless there are none or the file is a run's `config.toml`.
    pub fn file_values(&self) -> Option<FileValues> {
        let lines = self.assignments.iter().filter(|it| it.in_file);
        let values: FileValues = lines.map(|it| (it.key.clone(), it.value.to_string())).collect();
        (!values.is_empty() && !self.is_from_run_folder()).then_some(values)
    }

    /// The stored run's game, if this config's rules meant that game in the release that began the
    /// run and mean another in this release.
    pub fn former_game(&self, stored: &Settings) -> Option<AnyGame> {
        migration::former_czech(stored, self.settings()).filter(|_| !self.gives("rules.draw_plies"))
    }
}

impl Settings {
    /// Applies any edits of the run's `config.toml`, which is at `path`, to these stored settings.
    pub fn with_edits(&self, path: &Path) -> Result<Settings, ConfigError> {
        let advice = "or delete the file, and the run writes it anew";
        let add_advice = |error| ConfigError(format!("{error} ({advice})"));
        let read_edits = || {
            let assignments = assignment::from_file(path, |_| true)?;
            let edited = self.with(&assignments)?;
            if (&edited.game, &edited.rules) != (&self.game, &self.rules) {
                let reason = "a run's game and rules cannot change: undo that edit";
                return Err(ConfigError(format!("{}: {reason}", path.display())));
            }
            check(&edited, &assignments).map(|()| edited)
        };
        if path.exists() { read_edits().map_err(add_advice) } else { Ok(self.clone()) }
    }
}
