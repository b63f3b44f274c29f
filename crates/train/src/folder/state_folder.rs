//! `state/`: the newest states, their shards of games, and the games imported for later rounds.

use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};

use crownhead_config::Settings;
use crownhead_net::{Encoding, Layout};
use crownhead_storage::write::sync_folder;
use rayon::ThreadPool;
use rayon::prelude::*;

use super::files::{self, RoundFiles};
use super::state::{RunState, Shard};
use super::stored::{self, ReadFailure};
use crate::TrainError;
use crate::encoded_games::EncodedGames;
use crate::replay_buffer::ReplayBuffer;

pub struct StateFolder {
    states: RoundFiles,
    pub shards: RoundFiles,
    /// The games of `run.learn_from`, each file named after the round that is to learn from it.
    pub imported: RoundFiles,
    /// The round and the shards of the state that was saved or loaded last.
    saved: Option<(u64, Vec<u64>)>,
}

impl StateFolder {
    pub fn new(run: &Path) -> StateFolder {
        let files = |extension| RoundFiles { folder: run.join("state"), extension };
        let [states, shards, imported] = ["state", "games", "borrowed"].map(files);
        StateFolder { states, shards, imported, saved: None }
    }

    pub fn path(&self) -> &Path {
        &self.states.folder
    }

    pub fn has_any(&self) -> Result<bool, TrainError> {
        Ok(!self.states.rounds()?.is_empty())
    }

    /// The newest state that is not damaged, or `None` if the run has never been saved.
    pub fn load(&mut self, warn: &mut dyn FnMut(String)) -> Result<Option<RunState>, TrainError> {
        let mut faults = Vec::new();
        for round in self.states.rounds()?.into_iter().rev() {
            let path = self.states.path(round);
            match stored::read_state(&path) {
                Ok(state) => {
                    faults.iter().for_each(|fault| {
                        warn(format!("{fault}: going back to the state of round {round}"))
                    });
                    self.saved = Some((round, state.shards.clone()));
                    return Ok(Some(state));
                }
                Err(ReadFailure::Damaged(fault)) => faults.push(fault),
                Err(ReadFailure::Fatal(error)) => return Err(error),
            }
        }
        if faults.is_empty() {
            return Ok(None);
        }
        let advice = "start a new run from this one's model, with another --out and --set run.start_from=FOLDER";
        Err(TrainError::Refused(format!(
            "{}, and no earlier state is left: {advice}",
            faults.join("; ")
        )))
    }

    /// Rebuilds the replay buffer by encoding a state's games again, unless `stop` is set first. A
    /// damaged shard costs only its own games.
    pub fn load_buffer<G: Encoding>(
        &self,
        state: &RunState,
        game: &G,
        settings: &Settings,
        pool: &ThreadPool,
        stop: &AtomicBool,
        warn: &mut dyn FnMut(String),
    ) -> Result<Option<ReplayBuffer>, TrainError> {
        let encode = |&round: &u64| {
            read_games(&self.shards.path(round), game, state.averaged.layout, settings)
                .map(|it| it.samples)
        };
        let mut buffer = ReplayBuffer::default();
        let capacity = state.counters.buffer_capacity(settings);
        for rounds in state.shards.chunks(pool.current_num_threads()) {
            if stop.load(Ordering::Relaxed) {
                return Ok(None);
            }
            let encoded: Vec<_> = pool.install(|| rounds.par_iter().map(encode).collect());
            for (&round, samples) in rounds.iter().zip(encoded) {
                match samples {
                    Ok(samples) => buffer.push(round, &samples, capacity),
                    Err(ReadFailure::Damaged(fault)) => {
                        warn(format!("{fault}: going on without its games"))
                    }
                    Err(ReadFailure::Fatal(error)) => return Err(error),
                }
            }
        }
        Ok(Some(buffer))
    }

    /// Stores the games imported for a round, and returns how many bytes they take.
    pub fn write_imported(&self, shard: &Shard) -> Result<u64, TrainError> {
        let bytes = stored::shard_bytes(shard);
        files::replace(&self.imported.path(shard.round), &bytes).map(|()| bytes.len() as u64)
    }

    pub fn remove_imported_after(&self, round: u64) -> Result<(), TrainError> {
        self.imported.retain(|other| other <= round)
    }

    /// Removes the states and shards of the rounds after `round`, which will be played again.
    pub fn roll_back(&self, round: u64) -> Result<(), TrainError> {
        files::clear_unfinished(self.path(), |_| true)?;
        self.states.retain(|other| other <= round)?;
        self.shards.retain(|other| other <= round)
    }

    pub fn write_shard(&self, shard: &Shard) -> Result<(), TrainError> {
        files::replace(&self.shards.path(shard.round), &stored::shard_bytes(shard))
    }

    /// Saves a state whose shards are written, and keeps the one before it to fall back on.
    pub fn save(&mut self, state: &RunState, game: &impl Encoding) -> Result<(), TrainError> {
        let round = state.counters.round;
        sync_folder(self.path());
        files::replace(&self.states.path(round), &stored::state_bytes(state, game))?;
        sync_folder(self.path());
        match self.saved.replace((round, state.shards.clone())) {
            Some((earlier, shards)) if earlier != round => {
                self.states.retain(|other| other >= earlier)?;
                self.imported.retain(|other| other > earlier)?;
                self.shards.retain(|other| shards.contains(&other) || state.shards.contains(&other))
            }
            _ => Ok(()),
        }
    }
}

/// The newest state of a run and its settings. The run is not locked, and may be training.
pub fn load_run(
    run: &Path,
    warn: &mut dyn FnMut(String),
) -> Result<(RunState, Settings), TrainError> {
    let no_run =
        || TrainError::Refused(format!("{} is no run: it has no saved state", run.display()));
    let state = if run.is_dir() { StateFolder::new(run).load(warn)? } else { None };
    let state = state.ok_or_else(no_run)?;
    let settings = Settings::stored(&state.config)?;
    Ok((state, settings))
}

/// A shard's games with their samples. The file's checksum was right, so if the games replay
/// differently from when they were written, the game's code has changed.
pub fn read_games<G: Encoding>(
    path: &Path,
    game: &G,
    layout: Layout,
    settings: &Settings,
) -> Result<EncodedGames, ReadFailure> {
    let Shard { games, move_digest, .. } = stored::read_shard(path)?;
    let is_as_stored =
        |it: &EncodedGames| move_digest.is_none_or(|sum| sum == it.statistics.move_digest);
    EncodedGames::new(game, layout, games, settings).ok().filter(is_as_stored).ok_or_else(|| {
        let fault = format!(
            "holds games from when {} had other moves, or listed them in another order",
            game.name()
        );
        let advice =
            "undo that change, or begin a new run from this one's model with run.start_from";
        ReadFailure::refused(path, format!("{fault}: {advice}"))
    })
}
