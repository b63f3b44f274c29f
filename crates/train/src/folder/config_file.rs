//! `config.toml`: a run's settings, for its user to read and to edit.

use std::path::{Path, PathBuf};

use crownhead_config::Settings;

use super::files;
use crate::TrainError;

pub const NAME: &str = "config.toml";

pub struct ConfigFile {
    path: PathBuf,
    /// The file's text when the run was opened, if it could be read.
    found: Option<String>,
}

impl ConfigFile {
    pub fn new(run: &Path) -> ConfigFile {
        let path = run.join(NAME);
        ConfigFile { found: crownhead_storage::text::read(&path, 1).ok(), path }
    }

    /// Makes the file hold `config`. `earlier` is the config of the state that was loaded, so a
    /// file that differs from it was edited by its user. An edited file stays if it has the
    /// settings of `config`. Otherwise it is moved aside, and a notice is returned.
    pub fn update(&self, earlier: &str, config: &str) -> Result<Option<String>, TrainError> {
        let found = self.found.as_deref();
        let is_edited = self.path.exists() && found.is_none_or(|it| without_version(it) != earlier);
        let is_up_to_date = |found| match is_edited {
            true => Settings::stored(found) == Settings::stored(config),
            false => earlier == config,
        };
        if found.is_some_and(is_up_to_date) {
            return Ok(None);
        }
        let notice = is_edited.then(|| files::set_aside(&self.path)).transpose()?;
        let text = format!("version = \"{}\"\n{config}", env!("CARGO_PKG_VERSION"));
        files::replace(&self.path, text.as_bytes()).map(|()| notice)
    }

    /// Puts back the text that the file had when the run was opened. A failure is ignored.
    pub fn restore(&self) {
        if let Some(found) = &self.found {
            let _ = files::replace(&self.path, found.as_bytes());
        }
    }
}

fn without_version(text: &str) -> &str {
    let first_line = text.split_once('\n').filter(|(line, _)| line.starts_with("version = "));
    first_line.map_or(text, |(_, rest)| rest)
}
