//! Importing the games that `run.learn_from` lists, a share for each round.
//!
//! A run copies the games into its own folder before it learns from any, so that a later change to
//! a source cannot change the run.

mod pdn_file;
mod run_folder;

use std::iter;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};

use crownhead_config::Settings;
use crownhead_net::{Encoding, Layout};

use crate::TrainError;
use crate::encoded_games::EncodedGames;
use crate::folder::{Shard, StateFolder};

/// Warnings are limited because a large file may have a bad game in every round's share.
const MAX_WARNINGS: usize = 10;

/// One round's share of the games, and a warning about any that had to be left out.
#[derive(Default)]
pub struct ImportedRound {
    encoded: EncodedGames,
    warning: Option<String>,
}

pub type ImportedRounds<'a> = Box<dyn Iterator<Item = ImportedRound> + 'a>;

/// Reads the sources for the run in `folder`.
pub struct GameImporter<'a, G> {
    pub game: &'a G,
    pub layout: Layout,
    pub settings: &'a Settings,
    pub folder: &'a Path,
}

impl<G: Encoding> GameImporter<'_, G> {
    /// The rounds of all the sources in order, or why a source cannot be used.
    pub fn open(&self) -> Result<ImportedRounds<'_>, String> {
        let sources = self.settings.run.learn_from.iter().flatten();
        let opened: Result<Vec<_>, _> = sources.map(|it| self.open_one(it.as_ref())).collect();
        let opened = opened.map_err(|fault| format!("run.learn_from: {fault}"))?;
        Ok(Box::new(opened.into_iter().flatten()))
    }

    fn open_one(&self, path: &Path) -> Result<ImportedRounds<'_>, String> {
        let shown = path.display();
        let canonical =
            path.canonicalize().map_err(|error| format!("cannot read {shown}: {error}"))?;
        if self.folder.canonicalize().is_ok_and(|own| own == canonical) {
            return Err(format!("{shown} is this run's own folder"));
        }
        let open = if path.is_dir() { run_folder::open } else { pdn_file::open };
        let mut imports = open(self, path)?;
        let first = imports.next().unwrap_or_default();
        if first.encoded.games.is_empty() {
            return Err(first.warning.unwrap_or_else(|| format!("{shown} has no games")));
        }
        Ok(Box::new(iter::once(first).chain(imports)))
    }

    /// Copies the games of the rounds after `round` into the run's folder. Returns the last round
    /// that has any, or `None` if `stop` is set first.
    pub fn copy(
        &self,
        imports: ImportedRounds,
        round: u64,
        states: &StateFolder,
        stop: &AtomicBool,
        warn: &mut dyn FnMut(String),
    ) -> Result<Option<u64>, TrainError> {
        let limit = self.settings.storage.disk_limit;
        let (mut last, mut bytes, mut warnings) = (0, 0, 0);
        for (ImportedRound { encoded, warning }, round) in imports.zip(1..).skip(round as usize) {
            if stop.load(Ordering::Relaxed) {
                return Ok(None);
            }
            warnings += usize::from(warning.is_some());
            if let Some(warning) = warning.filter(|_| warnings <= MAX_WARNINGS) {
                warn(format!("run.learn_from: {warning}"));
            }
            let move_digest = Some(encoded.statistics.move_digest);
            bytes += states.write_imported(&Shard { round, games: encoded.games, move_digest })?;
            if bytes > limit.0 {
                states.remove_imported_after(0)?;
                return Err(TrainError::Refused(format!(
                    "run.learn_from: a copy of its games would pass storage.disk_limit, {limit}: raise that, or list fewer"
                )));
            }
            last = round;
        }
        if let Some(more @ 1..) = warnings.checked_sub(MAX_WARNINGS) {
            warn(format!("run.learn_from: games are left out of {more} more rounds' shares"));
        }
        Ok(Some(last))
    }
}
