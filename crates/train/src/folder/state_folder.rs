//! `state/`: the newest states, their shards, and the games that later rounds will borrow.

use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};

use crownhead_config::Settings;
use crownhead_net::{Encoding, Layout};
use crownhead_storage::write::sync_folder;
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
    /// The games of `run.learn_from`, each under the round that is to learn from them.
    borrowed: Series,
    /// The round and the shards of the state that was saved or loaded last.
    saved: Option<(u64, Vec<u64>)>,
}

impl StateFolder {
    pub fn of(run: &Path) -> StateFolder {
        let series = |extension| Series { folder: run.join("state"), extension };
        let [states, shards, borrowed] = ["state", "games", "borrowed"].map(series);
        StateFolder { states, shards, borrowed, saved: None }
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
            encoded(&self.shards.path(round), game, state.averaged.layout, settings)
                .map(|it| it.samples)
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
    pub fn games<G: Encoding>(
        &self,
        round: u64,
        game: &G,
        layout: Layout,
        settings: &Settings,
    ) -> Result<Played, String> {
        encoded(&self.shards.path(round), game, layout, settings).map_err(Unreadable::reason)
    }

    /// The games that a round borrows, or why they cannot be read.
    pub fn borrowed<G: Encoding>(
        &self,
        round: u64,
        game: &G,
        layout: Layout,
        settings: &Settings,
    ) -> Result<Played, String> {
        encoded(&self.borrowed.path(round), game, layout, settings).map_err(Unreadable::reason)
    }

    /// Keeps games for their round to borrow, and returns how many bytes they take.
    pub fn write_borrowed(&self, shard: &Shard) -> Result<u64, TrainError> {
        let bytes = stored::shard_bytes(shard);
        files::replace(&self.borrowed.path(shard.round), &bytes).map(|()| bytes.len() as u64)
    }

    /// Removes the borrowed games of the rounds after this one.
    pub fn end_borrowing(&self, round: u64) -> Result<(), TrainError> {
        self.borrowed.retain(|other| other <= round)
    }

    /// Removes what was written after this round, and will be played again.
    pub fn roll_back(&self, round: u64) -> Result<(), TrainError> {
        files::clear_unfinished(self.path(), |_| true)?;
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
                self.borrowed.retain(|other| other > earlier)?;
                self.shards.retain(|other| shards.contains(&other) || state.shards.contains(&other))
            }
            _ => Ok(()),
        }
    }
}

/// A shard's games with their samples. Its checksum holds, so if they read otherwise than they were
/// written, the game has changed.
fn encoded<G: Encoding>(
    path: &Path,
    game: &G,
    layout: Layout,
    settings: &Settings,
) -> Result<Played, Unreadable> {
    let Shard { games, move_digest, .. } = stored::read_shard(path)?;
    let is_as_stored = |it: &Played| move_digest.is_none_or(|sum| sum == it.statistics.move_digest);
    Played::of(game, layout, games, settings).ok().filter(is_as_stored).ok_or_else(|| {
        let fault = format!(
            "holds games from when {} had other moves, or listed them in another order",
            game.name()
        );
        let advice =
            "undo that change, or begin a new run from this one's model with run.start_from";
        Unreadable::refused(path, format!("{fault}: {advice}"))
    })
}
