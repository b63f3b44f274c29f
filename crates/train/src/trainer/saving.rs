//! Saving a run's state, its model and its sample games.

use std::time::Instant;

use crownhead_config::ByteCount;
use crownhead_net::{Model, Provenance};
use crownhead_search::Playable;

use super::Trainer;
use crate::folder::{RunState, files, log, sample_games};
use crate::{Event, TrainError};

impl<G: Playable> Trainer<'_, G> {
    pub(super) fn save(&mut self) -> Result<(), TrainError> {
        self.saved_at = Instant::now();
        let state = RunState {
            config: self.settings.to_string(),
            counters: self.counters,
            learner: self.learner.state(),
            averaged: self.averaged.clone(),
            shards: self.buffer.rounds().map(|(round, _)| round).collect(),
            metrics: log::line(&self.metrics),
            history: self.history.clone(),
        };
        self.folder.save(&state, self.game)?;
        self.export()?;
        self.write_sample_games();
        Ok(())
    }

    /// Writes the averaged network as the run's model and as a checkpoint.
    pub(super) fn export(&self) -> Result<(), TrainError> {
        self.folder.export(&self.model(), self.settings.storage.checkpoints)
    }

    pub(super) fn model(&self) -> Model {
        let provenance = Provenance {
            seed: self.seed,
            round: self.counters.round,
            games: self.counters.games,
            seconds: self.settings.run.time.map(|_| self.counters.seconds),
        };
        Model::new(self.game, self.averaged.clone(), provenance)
            .with_encoding_checksum(self.encoding_checksum)
    }

    fn write_sample_games(&mut self) {
        let text = sample_games::text(self.game, &self.sample_games, self.counters.round);
        if text.is_empty() {
            return;
        }
        let event = match self.folder.write_sample_games(&text) {
            Ok(notice) => notice.map(Event::Notice),
            // One warning is enough.
            Err(TrainError::Io { action, path, cause }) if !self.has_warned_of_samples => {
                self.has_warned_of_samples = true;
                let path = path.display();
                Some(Event::Warning(format!(
                    "cannot {action} {path}: {cause}. The run goes on without it"
                )))
            }
            Err(_) => None,
        };
        event.into_iter().for_each(&mut self.on_event);
    }

    /// Stops the run if growing by twice its last growth would take the folder past its disk limit.
    pub(super) fn check_disk(&mut self) -> Result<(), TrainError> {
        let size = files::size(self.folder.root());
        let limit = self.settings.storage.disk_limit;
        let growth = size.saturating_sub(self.folder_size.replace(size).unwrap_or(size));
        if size + 2 * growth <= limit.0 {
            return Ok(());
        }
        Err(TrainError::Failed(format!(
            "{} holds {} and would soon pass storage.disk_limit, {limit}: raise that, lower learner.window_samples or delete tensorboard/",
            self.folder.root().display(),
            ByteCount(size),
        )))
    }
}
