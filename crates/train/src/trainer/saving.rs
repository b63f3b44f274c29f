use std::time::Instant;

use crownhead_config::Bytes;
use crownhead_net::{Model, Provenance};
use crownhead_pdn::Record;
use crownhead_search::Playable;

use super::Trainer;
use crate::folder::{State, files, log};
use crate::{Event, TrainError};

impl<G: Playable> Trainer<'_, G> {
    pub(super) fn save(&mut self) -> Result<(), TrainError> {
        self.saved_at = Instant::now();
        let state = State {
            config: self.settings.to_string(),
            counters: self.counters,
            learner: self.learner.state(),
            averaged: self.averaged.clone(),
            shards: self.window.rounds().map(|(round, _)| round).collect(),
            metrics: log::line(&self.metrics),
        };
        self.folder.save(&state, self.game)?;
        self.export()?;
        // One warning is enough.
        if let Err(warning) = self.write_sample_games()
            && !std::mem::replace(&mut self.has_warned_of_samples, true)
        {
            (self.watcher)(Event::Warning(format!("{warning}. The run goes on without it")));
        }
        Ok(())
    }

    pub(super) fn export(&self) -> Result<(), TrainError> {
        self.folder.export(&self.model(), self.settings.storage.checkpoints)
    }

    pub(super) fn model(&self) -> Model {
        let mut provenance = Provenance::default();
        provenance.seed = self.seed;
        provenance.round = self.counters.round;
        provenance.games = self.counters.games;
        provenance.seconds = self.settings.run.time.map(|_| self.counters.seconds);
        Model::new(self.game, self.averaged.clone(), provenance)
    }

    fn write_sample_games(&self) -> Result<(), String> {
        let mut text = String::new();
        for played in &self.sample_games {
            let Ok(history) = played.replay(self.game, |_, _, _| {}) else { continue };
            let mut record = Record::new(self.game, history)
                .with_tag("Event", "Self-play")
                .with_tag("Round", self.counters.round);
            let unsearched = played.plies.iter().take_while(|ply| ply.search.is_none()).count();
            if let Some(last) = unsearched.checked_sub(1) {
                record.note(last).comment = Some("The search takes over from here.".to_owned());
            }
            if played.cut_short {
                record.comment =
                    Some(format!("Cut short, with this the likeliest result: {}.", played.outcome));
            }
            text += &record
                .with_tag("White", "Crownhead")
                .with_tag("Black", "Crownhead")
                .to_pdn(self.game);
        }
        if text.is_empty() { Ok(()) } else { self.folder.write_sample_games(&text) }
    }

    /// Stops the run while there is still room for it to grow twice as much as it just has.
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
            Bytes(size),
        )))
    }
}
