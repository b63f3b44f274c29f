//! The games of `run.learn_from`, in portions of a round each. A run copies them into its own folder
//! before it learns from any, so that nothing that happens to a source can change the run.

mod pdn_file;
mod run_folder;

use std::iter;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};

use crownhead_config::Settings;
use crownhead_net::{Encoding, Layout};

use crate::TrainError;
use crate::folder::{Shard, StateFolder};
use crate::played::Played;

/// A large file may have a fault in every portion.
const MAX_WARNINGS: usize = 10;

/// Some games, and a warning about any that had to be left out.
#[derive(Default)]
pub struct Portion {
    played: Played,
    warning: Option<String>,
}

pub type Portions<'a> = Box<dyn Iterator<Item = Portion> + 'a>;

/// The run that learns from the sources.
pub struct Borrower<'a, G> {
    pub game: &'a G,
    pub layout: Layout,
    pub settings: &'a Settings,
    pub folder: &'a Path,
}

impl<G: Encoding> Borrower<'_, G> {
    /// The portions of all its sources, or why one cannot be used.
    pub fn open(&self) -> Result<Portions<'_>, String> {
        let sources = self.settings.run.learn_from.iter().flatten();
        let opened: Result<Vec<_>, _> = sources.map(|it| self.open_one(it.as_ref())).collect();
        let opened = opened.map_err(|fault| format!("run.learn_from: {fault}"))?;
        Ok(Box::new(opened.into_iter().flatten()))
    }

    fn open_one(&self, path: &Path) -> Result<Portions<'_>, String> {
        let shown = path.display();
        let place = path.canonicalize().map_err(|error| format!("cannot read {shown}: {error}"))?;
        if self.folder.canonicalize().is_ok_and(|own| own == place) {
            return Err(format!("{shown} is this run's own folder"));
        }
        let mut portions = if path.is_dir() {
            run_folder::open(self.game, self.layout, self.settings, path)?
        } else {
            pdn_file::open(self.game, self.layout, self.settings, path)?
        };
        let first = portions.next().unwrap_or_default();
        if first.played.games.is_empty() {
            return Err(first.warning.unwrap_or_else(|| format!("{shown} has no games")));
        }
        Ok(Box::new(iter::once(first).chain(portions)))
    }

    /// Copies the portions of the rounds after `round`. Returns the last round that has one, unless
    /// `stop` is set first.
    pub fn copy(
        &self,
        portions: Portions,
        round: u64,
        states: &StateFolder,
        stop: &AtomicBool,
        warn: &mut dyn FnMut(String),
    ) -> Result<Option<u64>, TrainError> {
        let limit = self.settings.storage.disk_limit;
        let (mut last, mut bytes, mut warnings) = (0, 0, 0);
        for (Portion { played, warning }, round) in portions.zip(1..).skip(round as usize) {
            if stop.load(Ordering::Relaxed) {
                return Ok(None);
            }
            warnings += usize::from(warning.is_some());
            if let Some(warning) = warning.filter(|_| warnings <= MAX_WARNINGS) {
                warn(format!("run.learn_from: {warning}"));
            }
            let move_digest = Some(played.statistics.move_digest);
            bytes += states.write_borrowed(&Shard { round, games: played.games, move_digest })?;
            if bytes > limit.0 {
                states.end_borrowing(0)?;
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
