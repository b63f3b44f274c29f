//! Saving a game: automatically after every turn, and on the command `save`.

use std::path::PathBuf;

use crate::errors::print_error;
use crate::pdn_file::PdnFile;

/// Where `save` writes if no file has been named.
const DEFAULT_FILE: &str = "games.pdn";

pub struct Saves {
    /// The file that the game is saved to after every turn.
    auto_file: Option<PdnFile>,
    /// The files that `save` has written, the latest last.
    saved_in: Vec<PdnFile>,
    /// Whether an automatic save has failed.
    pub has_failed: bool,
}

impl Saves {
    pub fn new(auto_file: Option<PdnFile>) -> Saves {
        Saves { auto_file, saved_in: Vec::new(), has_failed: false }
    }

    /// Saves the game automatically. The first failure is reported, and ends the automatic saves.
    pub fn autosave(&mut self, pdn: String) {
        let Some(file) = self.auto_file.as_mut().filter(|file| !file.holds(&pdn)) else { return };
        if let Err(error) = file.save(pdn) {
            print_error(&error);
            self.auto_file = None;
            self.has_failed = true;
        }
    }

    /// Saves in the file that is named, or else the one last named, and returns its path.
    pub fn save(&mut self, path: Option<PathBuf>, pdn: String) -> anyhow::Result<PathBuf> {
        let latest = self.saved_in.last().or(self.auto_file.as_ref());
        let path = path.or(latest.map(|file| file.path.clone())).unwrap_or(DEFAULT_FILE.into());
        match self.auto_file.as_mut().filter(|file| file.path == path) {
            Some(file) => file.save(pdn)?,
            None => {
                let earlier = self.saved_in.extract_if(.., |file| file.path == path).next();
                let mut file = earlier.unwrap_or_else(|| PdnFile::new(path.clone()));
                file.save(pdn)?;
                self.saved_in.push(file);
            }
        }
        Ok(path)
    }
}
