//! The run folder. Whenever the process is killed, the run can be resumed from what the folder
//! holds.

mod checkpoints;
pub mod config_file;
pub mod files;
pub mod log;
pub mod sample_games;
mod state;
mod state_folder;
mod stored;
mod tensorboard;

use std::fs::{self, File, TryLockError};
use std::io::ErrorKind::{NotADirectory, NotFound};
use std::path::{Path, PathBuf};

use crownhead_net::{Encoding, Model};
use crownhead_report::{Change, Metrics, RunLog};
use crownhead_storage::output;
use crownhead_storage::write::sync_folder;
use same_file::Handle;

use checkpoints::Checkpoints;
use config_file::ConfigFile;
use log::MetricsLog;
pub use state::{RunHistory, RunState, Shard};
pub use state_folder::{StateFolder, load_run, read_games};
use tensorboard::TensorBoard;

use crate::TrainError;
use crate::error::io_error;

const METRICS: &str = "metrics.jsonl";
const SAMPLE_GAMES: &str = "games.pdn";
const REPORT: &str = "report.html";
/// The files outside `state/` that are replaced atomically.
const OWN_FILES: [&str; 5] =
    [Model::FILE_NAME, config_file::NAME, Change::FILE_NAME, SAMPLE_GAMES, REPORT];
const LOCK: &str = "lock";
const IN_USE: &str = "is in use by another trainer: stop that one, or choose another --out";
/// Files that an operating system leaves in a folder or on a disk that its user thinks is empty.
const SYSTEM_FILES: [&str; 4] = [".DS_Store", "Thumbs.db", "desktop.ini", "lost+found"];

/// A folder that no other trainer is using. Nothing in it has been changed yet.
pub struct LockedFolder {
    root: PathBuf,
    /// The operating system releases the lock when the process ends, however it ends.
    lock: Handle,
    pub states: StateFolder,
}

/// A run folder that is being written.
pub struct RunFolder {
    locked: LockedFolder,
    log: MetricsLog,
    checkpoints: Checkpoints,
    /// The writer of TensorBoard events, which is dropped after its first failure.
    tensorboard: Option<TensorBoard>,
    /// The last round's games, until they are written.
    unwritten: Option<Shard>,
}

impl LockedFolder {
    /// Locks the run in a folder, if there is one, and loads its newest state.
    pub fn lock_existing(
        root: &Path,
        warn: &mut dyn FnMut(String),
    ) -> Result<Option<(LockedFolder, RunState)>, TrainError> {
        if !StateFolder::new(root).has_any().unwrap_or(false) {
            return Ok(None);
        }
        let mut locked = LockedFolder::lock(root)?;
        let state = locked.states.load(warn)?;
        Ok(state.map(|state| (locked, state)))
    }

    /// Creates and locks the folder of a new run. It must be empty, or not exist yet.
    pub fn create(root: &Path) -> Result<LockedFolder, TrainError> {
        if root.is_file() {
            return Err(refusal(root, "is a file: choose a folder for --out"));
        }
        let states = StateFolder::new(root);
        let is_system_file = |path: &PathBuf| SYSTEM_FILES.iter().any(|name| path.ends_with(name));
        let has_files =
            files::entries(root)?.iter().any(|path| path != states.path() && !is_system_file(path));
        let has_foreign_state =
            !states.path().join(LOCK).exists() && !files::entries(states.path())?.is_empty();
        if !states.has_any()? && (has_files || has_foreign_state) {
            let reason = "is neither empty nor a run that can be resumed: choose another --out";
            return Err(refusal(root, reason));
        }
        fs::create_dir_all(states.path()).map_err(io_error("create", states.path()))?;
        let locked = LockedFolder::lock(root)?;
        // Another trainer may have begun a run here since it was looked for.
        if states.has_any()? { Err(refusal(root, IN_USE)) } else { Ok(locked) }
    }

    fn lock(root: &Path) -> Result<LockedFolder, TrainError> {
        let states = StateFolder::new(root);
        let path = states.path().join(LOCK);
        let lock = File::options().create(true).append(true).read(true).open(&path);
        let lock = lock.map_err(io_error("write", &path))?;
        match lock.try_lock() {
            Ok(()) => {
                let lock = Handle::from_file(lock).map_err(io_error("lock", &path))?;
                Ok(LockedFolder { root: root.to_owned(), lock, states })
            }
            Err(TryLockError::WouldBlock) => Err(refusal(root, IN_USE)),
            Err(TryLockError::Error(error)) => Err(io_error("lock", &path)(error)),
        }
    }

    /// Fails unless the path still leads to the folder that was locked. If the folder was moved,
    /// another run may be at that path.
    fn check_not_moved(&self) -> Result<(), TrainError> {
        let path = self.states.path().join(LOCK);
        match Handle::from_path(&path) {
            Ok(found) if found == self.lock => Ok(()),
            Err(error) if !matches!(error.kind(), NotFound | NotADirectory) => {
                Err(io_error("read", &path)(error))
            }
            _ => Err(TrainError::Displaced { path: self.root.clone() }),
        }
    }

    /// Saves the state that training goes on from, and removes whatever later rounds wrote.
    /// `earlier` is the config of the state that was loaded, if any. Also returns the metrics of
    /// the last round that had a match against the baseline.
    pub fn open(
        mut self,
        state: &RunState,
        earlier: Option<&str>,
        game: &impl Encoding,
        notify: &mut dyn FnMut(String),
    ) -> Result<(RunFolder, Option<Metrics>), TrainError> {
        let round = state.counters.round;
        self.check_not_moved()?;
        self.states.roll_back(round)?;
        let config_file = ConfigFile::new(&self.root);
        if let Some(earlier) = earlier {
            // config.toml is written before the state. If a kill left the file older than the
            // state, it would be read as an edit that undoes the changes. A newer file only repeats
            // them.
            config_file.update(earlier, &state.config)?.into_iter().for_each(notify);
            self.states.save(state, game).inspect_err(|_| config_file.restore())?;
        } else {
            // A first state comes before any other file, since it is what makes the folder a run.
            self.states.save(state, game)?;
            config_file.update("", &state.config)?;
        }
        self.states.remove_imported_after(state.history.last_import_round.unwrap_or(0))?;
        let checkpoints = Checkpoints::new(&self.root);
        let folder = &checkpoints.0.folder;
        fs::create_dir_all(folder).map_err(io_error("create", folder))?;
        files::clear_unfinished(folder, |name| name.to_string_lossy().starts_with("round-"))?;
        files::clear_unfinished(&self.root, |name| OWN_FILES.iter().any(|own| name == *own))?;
        checkpoints.0.retain(|other| other <= round)?;
        if !state.history.changes.is_empty() {
            let lines = Change::lines(&state.history.changes);
            files::replace(&self.root.join(Change::FILE_NAME), lines.as_bytes())?;
        }
        let mut tensorboard = TensorBoard::new(&self.root);
        let last_event = tensorboard.last_round().unwrap_or(round);
        let mut last_match = None;
        let log = MetricsLog::open(&self.root.join(METRICS), round, &state.metrics, |metrics| {
            if metrics.round > last_event {
                tensorboard.add(&metrics);
            }
            if metrics.strength.is_some() {
                last_match = Some(metrics);
            }
        })?;
        sync_folder(&self.root);
        let tensorboard = Some(tensorboard);
        Ok((RunFolder { locked: self, log, checkpoints, tensorboard, unwritten: None }, last_match))
    }
}

fn refusal(root: &Path, reason: &str) -> TrainError {
    TrainError::Refused(format!("{} {reason}", root.display()))
}

impl RunFolder {
    pub fn root(&self) -> &Path {
        &self.locked.root
    }

    /// Keeps a round's games for [`RunFolder::write_games`], which runs during the next round.
    pub fn queue_games(&mut self, shard: Shard) {
        self.unwritten = Some(shard);
    }

    pub fn write_games(&mut self) -> Result<(), TrainError> {
        self.locked.check_not_moved()?;
        self.unwritten.iter().try_for_each(|shard| self.locked.states.write_shard(shard))?;
        self.unwritten = None;
        Ok(())
    }

    /// Saves a state, after the games and the log that it depends on.
    pub fn save(&mut self, state: &RunState, game: &impl Encoding) -> Result<(), TrainError> {
        self.write_games()?;
        self.log.sync()?;
        self.locked.check_not_moved()?;
        self.locked.states.save(state, game)
    }

    /// Writes the run's model, and keeps it as one of at most `checkpoints` checkpoints.
    pub fn export(&self, model: &Model, checkpoints: usize) -> Result<(), TrainError> {
        let bytes = model.to_bytes();
        self.locked.check_not_moved()?;
        files::replace(&self.root().join(Model::FILE_NAME), &bytes)?;
        self.checkpoints.add(model.provenance().round, &bytes, checkpoints)
    }

    pub fn states(&self) -> &StateFolder {
        &self.locked.states
    }

    /// Writes `games.pdn`, which resuming does not need. Returns a notice if a user's file was
    /// moved aside for it.
    pub fn write_sample_games(&self, pdn: &str) -> Result<Option<String>, TrainError> {
        self.locked.check_not_moved()?;
        sample_games::write(&self.root().join(SAMPLE_GAMES), pdn)
    }

    pub fn log(&mut self, metrics: &Metrics) -> Result<(), TrainError> {
        // A line of the log can be replaced, but a TensorBoard event cannot.
        if !self.log.has(metrics.round) {
            self.tensorboard.iter_mut().for_each(|tensorboard| tensorboard.add(metrics));
        }
        self.log.write(metrics.round, &log::line(metrics))
    }

    /// Writes the TensorBoard events of the rounds logged so far. A failure is only a warning.
    pub fn flush_tensorboard(&mut self, warn: &mut dyn FnMut(String)) {
        if let Some(tensorboard) = &mut self.tensorboard
            && self.locked.check_not_moved().is_ok()
            && let Err(error) = tensorboard.flush()
        {
            let folder = tensorboard.folder.display();
            warn(format!(
                "cannot write TensorBoard events in {folder}: {error}. {METRICS} has the same figures"
            ));
            self.tensorboard = None;
        }
    }

    pub fn write_report(&self) -> Result<(), String> {
        let run = RunLog::load(self.root()).map_err(|error| error.to_string())?;
        let page = crownhead_report::page(&[run]);
        self.locked.check_not_moved().map_err(|error| error.to_string())?;
        let path = self.root().join(REPORT);
        let written = output::replace(&path, crownhead_report::PAGE_FILE, page.as_bytes());
        written.map_err(|error| error.to_string())
    }
}
