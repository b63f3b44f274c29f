//! The run folder. A kill at any moment leaves one that resumes.

mod checkpoints;
pub mod files;
pub mod log;
mod state;
mod stored;
mod tensorboard;

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use crownhead_net::Model;
use crownhead_report::{Metrics, Run};

use checkpoints::Checkpoints;
use log::Log;
pub use state::{Shard, State, StateFolder};
use tensorboard::TensorBoard;

use crate::TrainError;
use crate::error::at;

const METRICS: &str = "metrics.jsonl";
/// What the system leaves in a folder or a disk that its user thinks is empty.
const LITTER: [&str; 4] = [".DS_Store", "Thumbs.db", "desktop.ini", "lost+found"];

/// A folder that no other trainer is using. Nothing in it has been changed yet.
pub struct Claim {
    root: PathBuf,
    /// The system lets go of it when the process ends, however it ends.
    _lock: File,
    pub states: StateFolder,
}

/// A run folder that is being written.
pub struct RunFolder {
    claim: Claim,
    log: Log,
    checkpoints: Checkpoints,
    /// Gone after its first failure.
    tensorboard: Option<TensorBoard>,
    unwritten: Option<Shard>,
}

impl Claim {
    /// Takes a run folder, or makes one where there is nothing. Also returns its newest state.
    pub fn take(
        root: &Path,
        warn: &mut dyn FnMut(String),
    ) -> Result<(Claim, Option<State>), TrainError> {
        let refuse = |reason: &str| TrainError::Refused(format!("{} {reason}", root.display()));
        let no_run =
            || refuse("is neither empty nor a run that can be resumed: choose another --out");
        if root.is_file() {
            return Err(refuse("is a file: choose a folder for --out"));
        }
        let mut states = StateFolder::of(root);
        let lock_path = states.path().join("lock");
        let is_litter = |path: &PathBuf| LITTER.iter().any(|name| path.ends_with(name));
        let has_files =
            files::entries(root)?.iter().any(|path| path != states.path() && !is_litter(path));
        if !states.has_any()?
            && (has_files || !(lock_path.exists() || files::entries(states.path())?.is_empty()))
        {
            return Err(no_run());
        }
        fs::create_dir_all(states.path()).map_err(at("create", states.path()))?;
        let lock = File::options().create(true).append(true).read(true).open(&lock_path);
        let lock = lock.map_err(at("write", &lock_path))?;
        match lock.try_lock() {
            Ok(()) => {}
            Err(TryLockError::WouldBlock) => {
                return Err(refuse(
                    "is in use by another trainer: stop that one, or choose another --out",
                ));
            }
            Err(TryLockError::Error(error)) => return Err(at("lock", &lock_path)(error)),
        }
        let state = states.load(warn)?;
        Ok((Claim { root: root.to_owned(), _lock: lock, states }, state))
    }

    /// Saves the state that training goes on from, and sets the folder back to it. Also returns
    /// the last round that had a match against the baseline.
    pub fn open(mut self, state: &State) -> Result<(RunFolder, Option<Metrics>), TrainError> {
        let round = state.counters.round;
        self.states.roll_back(round)?;
        // The state comes before any other file, since it is what makes the folder a run.
        self.states.save(state)?;
        let checkpoints = Checkpoints::of(&self.root);
        let folder = &checkpoints.0.folder;
        fs::create_dir_all(folder).map_err(at("create", folder))?;
        files::clear_unfinished(folder)?;
        files::clear_unfinished(&self.root)?;
        checkpoints.0.retain(|other| other <= round)?;
        let version = format!("version = \"{}\"\n", env!("CARGO_PKG_VERSION"));
        files::replace(&self.root.join("config.toml"), (version + &state.config).as_bytes())?;
        let (log, last_match) = Log::open(&self.root.join(METRICS), round, &state.metrics)?;
        files::sync_folder(&self.root);
        let tensorboard = Some(TensorBoard::of(&self.root));
        Ok((RunFolder { claim: self, log, checkpoints, tensorboard, unwritten: None }, last_match))
    }
}

impl RunFolder {
    pub fn root(&self) -> &Path {
        &self.claim.root
    }

    /// Keeps a round's games for [`RunFolder::write_games`], which can run beside the next round.
    pub fn hold_games(&mut self, shard: Shard) {
        self.unwritten = Some(shard);
    }

    pub fn write_games(&mut self) -> Result<(), TrainError> {
        self.unwritten.iter().try_for_each(|shard| self.claim.states.write_shard(shard))?;
        self.unwritten = None;
        Ok(())
    }

    /// Saves a state, after all that it counts on.
    pub fn save(&mut self, state: &State) -> Result<(), TrainError> {
        self.write_games()?;
        self.log.sync()?;
        self.claim.states.save(state)
    }

    pub fn export(&self, model: &Model, checkpoints: usize) -> Result<(), TrainError> {
        let bytes = model.to_bytes();
        files::replace(&self.root().join(Model::FILE_NAME), &bytes)?;
        self.checkpoints.add(model.provenance().round, &bytes, checkpoints)
    }

    pub fn log(&mut self, metrics: &Metrics) -> Result<(), TrainError> {
        // An event cannot be replaced, as a line can.
        if !self.log.has(metrics.round) {
            self.tensorboard.iter_mut().for_each(|tensorboard| tensorboard.add(metrics));
        }
        self.log.write(metrics.round, &log::line(metrics))
    }

    /// Writes the TensorBoard events of the rounds logged. The run does not depend on them.
    pub fn publish(&mut self, warn: &mut dyn FnMut(String)) {
        if let Some(tensorboard) = &mut self.tensorboard
            && let Err(error) = tensorboard.flush()
        {
            let folder = tensorboard.folder().display();
            warn(format!(
                "cannot write TensorBoard events in {folder}: {error}. {METRICS} has the same figures"
            ));
            self.tensorboard = None;
        }
    }

    pub fn write_report(&self) -> Result<(), String> {
        let run = Run::load(self.root()).map_err(|error| error.to_string())?;
        let page = crownhead_report::page(&[run]);
        files::replace(&self.root().join("report.html"), page.as_bytes())
            .map_err(|error| error.to_string())
    }
}
