//! The files that one game goes into.

use std::path::PathBuf;

use crate::errors::complain;
use crate::game_file::GameFile;

/// Where `save` writes if no file has been named.
const DEFAULT_FILE: &str = "games.pdn";

pub struct Saves {
    /// The file that gets every turn unasked.
    kept_in: Option<GameFile>,
    /// The files that `save` has written, the latest last.
    saved_in: Vec<GameFile>,
    has_failed: bool,
}

impl Saves {
    pub fn new(kept_in: Option<GameFile>) -> Saves {
        Saves { kept_in, saved_in: Vec::new(), has_failed: false }
    }

    /// Whether the game could not be kept in the file that it was meant for.
    pub fn has_failed(&self) -> bool {
        self.has_failed
    }

    /// Brings the file that gets every turn up to date, or complains once and gives it up.
    pub fn keep(&mut self, pdn: String) {
        let Some(file) = self.kept_in.as_mut().filter(|file| !file.holds(&pdn)) else { return };
        if let Err(error) = file.save(pdn) {
            complain(&error);
            self.kept_in = None;
            self.has_failed = true;
        }
    }

    /// Saves in the file that is named, or else the one last named, and returns its path.
    pub fn save(&mut self, path: Option<PathBuf>, pdn: String) -> anyhow::Result<PathBuf> {
        let latest = self.saved_in.last().or(self.kept_in.as_ref());
        let path = path.or(latest.map(|file| file.path().into())).unwrap_or(DEFAULT_FILE.into());
        match self.kept_in.as_mut().filter(|file| file.path() == path) {
            Some(file) => file.save(pdn)?,
            None => {
                let earlier = self.saved_in.extract_if(.., |file| file.path() == path).next();
                let mut file = earlier.unwrap_or_else(|| GameFile::new(path.clone()));
                file.save(pdn)?;
                self.saved_in.push(file);
            }
        }
        Ok(path)
    }
}
