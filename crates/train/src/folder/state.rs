//! `state/`: all that resuming needs.

use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};

use crownhead_net::{Encoding, Weights};
use crownhead_selfplay::GameRecord;
use serde::{Deserialize, Serialize};

use super::files::{self, Series};
use super::stored::{self, Stored, Unreadable};
use crate::learner::LearnerState;
use crate::samples::{Samples, Survey};
use crate::schedule::Counters;
use crate::window::Window;
use crate::{Config, TrainError};

/// A run at the end of a round. Its games are in the shards that it names.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct State {
    /// As TOML, with the seed.
    pub config: String,
    pub counters: Counters,
    pub learner: LearnerState,
    /// The running average of the learner's weights, which plays and is exported.
    pub averaged: Weights,
    /// The rounds in the replay window.
    pub shards: Vec<u64>,
    /// This round's line of `metrics.jsonl`, which is written after the state.
    pub metrics: String,
}

impl Stored for State {
    const KIND: &[u8; 8] = b"CRWNSTAT";
    const VERSION: u32 = 1;
}

/// The games of one round.
#[derive(Serialize, Deserialize)]
pub struct Shard {
    pub round: u64,
    pub games: Vec<GameRecord>,
}

impl Stored for Shard {
    const KIND: &[u8; 8] = b"CRWNGAME";
    const VERSION: u32 = 1;
}

pub struct StateFolder {
    states: Series,
    shards: Series,
    /// The round and the shards of the state that was saved or loaded last.
    saved: Option<(u64, Vec<u64>)>,
}

impl StateFolder {
    pub fn of(run: &Path) -> StateFolder {
        let series = |extension| Series { folder: run.join("state"), extension };
        StateFolder { states: series("state"), shards: series("games"), saved: None }
    }

    pub fn path(&self) -> &Path {
        &self.states.folder
    }

    pub fn has_any(&self) -> Result<bool, TrainError> {
        Ok(!self.states.rounds()?.is_empty())
    }

    /// The newest state that is whole, or none if the run has never been saved.
    pub fn load(&mut self, warn: &mut dyn FnMut(String)) -> Result<Option<State>, TrainError> {
        let mut faults = Vec::new();
        for round in self.states.rounds()?.into_iter().rev() {
            let path = self.states.path(round);
            match stored::read::<State>(&path) {
                Ok(state) => {
                    faults.iter().for_each(|fault| {
                        warn(format!("{fault}: going back to the state of round {round}"))
                    });
                    self.saved = Some((round, state.shards.clone()));
                    return Ok(Some(state));
                }
                Err(Unreadable::Damaged(fault)) => faults.push(fault),
                Err(Unreadable::Fatal(error)) => return Err(error),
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

    /// Encodes a state's games again, unless `stop` is set first. A damaged shard costs only its
    /// own games.
    pub fn window<G: Encoding>(
        &self,
        state: &State,
        game: &G,
        config: &Config,
        stop: &AtomicBool,
        warn: &mut dyn FnMut(String),
    ) -> Result<Option<Window>, TrainError> {
        let (mut window, capacity) = (Window::default(), state.counters.window_capacity(config));
        for &round in &state.shards {
            if stop.load(Ordering::Relaxed) {
                return Ok(None);
            }
            let (path, mut samples) = (self.shards.path(round), Samples::default());
            let added = stored::read::<Shard>(&path).and_then(|shard| {
                let add = |record| samples.add_game(game, record, config, &mut Survey::default());
                shard
                    .games
                    .iter()
                    .try_for_each(add)
                    .map_err(|error| Unreadable::damaged(&path, &error))
            });
            match added {
                Ok(()) => window.push(round, samples, capacity),
                Err(Unreadable::Damaged(fault)) => {
                    warn(format!("{fault}: going on without its games"))
                }
                Err(Unreadable::Fatal(error)) => return Err(error),
            }
        }
        Ok(Some(window))
    }

    /// Removes what was written after this round, and will be played again.
    pub fn roll_back(&self, round: u64) -> Result<(), TrainError> {
        files::clear_unfinished(self.path())?;
        self.states.retain(|other| other <= round)?;
        self.shards.retain(|other| other <= round)
    }

    pub fn write_shard(&self, shard: &Shard) -> Result<(), TrainError> {
        files::replace(&self.shards.path(shard.round), &stored::encode(shard))
    }

    /// Saves a state whose shards are written, and keeps the one before it to fall back on.
    pub fn save(&mut self, state: &State) -> Result<(), TrainError> {
        let round = state.counters.round;
        files::sync_folder(self.path());
        files::replace(&self.states.path(round), &stored::encode(state))?;
        files::sync_folder(self.path());
        match self.saved.replace((round, state.shards.clone())) {
            Some((earlier, shards)) if earlier != round => {
                self.states.retain(|other| other >= earlier)?;
                self.shards.retain(|other| shards.contains(&other) || state.shards.contains(&other))
            }
            _ => Ok(()),
        }
    }
}
