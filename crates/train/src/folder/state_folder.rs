//! `state/`: the newest states, and their shards.

use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};

use crownhead_config::Settings;
use crownhead_files::write::sync_folder;
use crownhead_net::Encoding;
use crownhead_selfplay::GameRecord;
use rayon::ThreadPool;
use rayon::prelude::*;

use super::files::{self, Series};
use super::state::{Shard, State};
use super::stored::{self, Unreadable};
use crate::TrainError;
use crate::played::Played;
use crate::window::Window;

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
            match stored::read_state(&path) {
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

    /// Encodes a state's games again, unless `stop` is set first. A damaged shard
    /// costs only its own games.
    pub fn window<G: Encoding>(
        &self,
        state: &State,
        game: &G,
        settings: &Settings,
        pool: &ThreadPool,
        stop: &AtomicBool,
        warn: &mut dyn FnMut(String),
    ) -> Result<Option<Window>, TrainError> {
        let encode = |&round: &u64| {
            let path = self.shards.path(round);
            let games = stored::read_shard(&path)?.games;
            let played = Played::of(game, state.averaged.layout, games, settings);
            played.map(|it| it.samples).map_err(|error| Unreadable::damaged(&path, error))
        };
        let mut window = Window::default();
        let capacity = state.counters.window_capacity(settings);
        for rounds in state.shards.chunks(pool.current_num_threads()) {
            if stop.load(Ordering::Relaxed) {
                return Ok(None);
            }
            let encoded: Vec<_> = pool.install(|| rounds.par_iter().map(encode).collect());
            for (&round, samples) in rounds.iter().zip(encoded) {
                match samples {
                    Ok(samples) => window.push(round, &samples, capacity),
                    Err(Unreadable::Damaged(fault)) => {
                        warn(format!("{fault}: going on without its games"))
                    }
                    Err(Unreadable::Fatal(error)) => return Err(error),
                }
            }
        }
        Ok(Some(window))
    }

    /// The games of a round, or why they cannot be read.
    pub fn games(&self, round: u64) -> Result<Vec<GameRecord>, String> {
        match stored::read_shard(&self.shards.path(round)) {
            Ok(shard) => Ok(shard.games),
            Err(Unreadable::Damaged(fault)) => Err(fault),
            Err(Unreadable::Fatal(error)) => Err(error.to_string()),
        }
    }

    /// Removes what was written after this round, and will be played again.
    pub fn roll_back(&self, round: u64) -> Result<(), TrainError> {
        files::clear_unfinished(self.path())?;
        self.states.retain(|other| other <= round)?;
        self.shards.retain(|other| other <= round)
    }

    pub fn write_shard(&self, shard: &Shard) -> Result<(), TrainError> {
        files::replace(&self.shards.path(shard.round), &stored::shard_bytes(shard))
    }

    /// Saves a state whose shards are written, and keeps the one before it to fall back on.
    pub fn save(&mut self, state: &State, game: &impl Encoding) -> Result<(), TrainError> {
        let round = state.counters.round;
        sync_folder(self.path());
        files::replace(&self.states.path(round), &stored::state_bytes(state, game))?;
        sync_folder(self.path());
        match self.saved.replace((round, state.shards.clone())) {
            Some((earlier, shards)) if earlier != round => {
                self.states.retain(|other| other >= earlier)?;
                self.shards.retain(|other| shards.contains(&other) || state.shards.contains(&other))
            }
            _ => Ok(()),
        }
    }
}
