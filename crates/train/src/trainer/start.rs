//! Starting a new run, or resuming a stored one.

use std::any::Any;
use std::ops::ControlFlow;
use std::time::Instant;

use crownhead_arena::Stopwatch;
use crownhead_cluster::Dispatcher;
use crownhead_config::Settings;
use crownhead_net::{Encoding, encoding_checksum};
use crownhead_report::Metrics;
use crownhead_rules::with_game;
use crownhead_search::Playable;

use super::Trainer;
use super::plan::{self, StartPlan};
use crate::diagnostics::Diagnostics;
use crate::folder::{LockedFolder, RunState};
use crate::import::GameImporter;
use crate::learner::Learner;
use crate::resources::ResourceEstimate;
use crate::strength::StrengthTest;
use crate::{Event, SelfPlayer, Summary, TrainError, Training, pool};

impl<G: Playable> Training<'_, G> {
    /// Trains until the budget is spent or the run is asked to stop, and reports progress to
    /// `on_event`.
    pub fn run(self, mut on_event: impl FnMut(Event)) -> Result<Summary, TrainError> {
        check_game(self.game, self.config.settings())?;
        let stored =
            LockedFolder::lock_existing(&self.folder, &mut |it| on_event(Event::Warning(it)))?;
        let former = stored.as_ref().and_then(|(_, state)| self.former_game(state));
        if former.is_some() {
            let notice =
                "This variant of czech keeps the limit that it began with: draw_plies = 80.";
            on_event(Event::Notice(notice.to_owned()));
        }
        match Trainer::open(&self, former.as_ref().unwrap_or(self.game), stored, &mut on_event)? {
            ControlFlow::Continue(trainer) => trainer.run(),
            ControlFlow::Break(summary) => Ok(summary),
        }
    }

    /// The game that the stored run began with, if an earlier release read the same rules
    /// differently.
    fn former_game(&self, state: &RunState) -> Option<G> {
        let stored = Settings::stored(&state.config).ok().filter(|_| self.allows_changes)?;
        let any = self.config.former_game(&stored)?;
        with_game!(&any, game => (game as &dyn Any).downcast_ref().cloned())
    }
}

impl<'a, G: Playable> Trainer<'a, G> {
    /// Loads or creates everything that the loop needs. Every check that can refuse the run comes
    /// before any change to the folder's files. Returns `Break` if the run is asked to stop while
    /// it loads.
    fn open(
        training: &'a Training<G>,
        game: &'a G,
        stored: Option<(LockedFolder, RunState)>,
        on_event: &'a mut dyn FnMut(Event),
    ) -> Result<ControlFlow<Summary, Trainer<'a, G>>, TrainError> {
        let Training { config, folder: ref root, threads, device, allows_changes, .. } = *training;
        let (locked, stored) = stored.unzip();
        let earlier_config = stored.as_ref().map(|state| state.config.clone());
        let StartPlan { settings, mut state, notices } = match stored {
            Some(state) => plan::resume(game, root, state, config, allows_changes)?,
            None => plan::begin(game, root, config)?,
        };
        let layout = state.averaged.layout;
        let resources = ResourceEstimate::new(game, &settings, &state.averaged, threads)?;
        resources.check_budget(&settings, &state.counters)?;
        device.notice()?.into_iter().for_each(|notice| on_event(Event::Notice(notice)));
        let strength_test = StrengthTest::new(game, &settings)?;
        let pool = pool::start(threads)?;
        let importer = GameImporter { game, layout, settings: &settings, folder: root };
        let imports = match state.history.last_import_round.is_none().then(|| importer.open()) {
            // Releases 0.1.0 and 0.1.1 did not copy the games, and the sources may be gone.
            Some(Err(fault)) if state.counters.round > 0 => {
                on_event(Event::Warning(format!("{fault}: going on without the list")));
                None
            }
            opened => opened.transpose().map_err(TrainError::Refused)?,
        };

        // A run that is stopped while it connects gets no dispatcher, and stops in its first round.
        let dispatcher = match &training.cluster {
            Some(cluster) => Dispatcher::start(cluster, &training.stop)?,
            None => None,
        };
        let locked = locked.map_or_else(|| LockedFolder::create(root), Ok)?;

        let player = SelfPlayer::new(&state.averaged, device)?;
        let symmetries = layout.version.symmetries(game);
        let learner = Learner::new(&state.learner, &settings.learner, symmetries, device)?;
        let metrics: Metrics = serde_json::from_str(&state.metrics).unwrap_or_default();
        let stopped = || Summary { metrics: metrics.clone(), strength: None, finished: false };
        let mut warn = |warning| on_event(Event::Warning(warning));
        let Training { stop, .. } = training;
        let Some(buffer) =
            locked.states.load_buffer(&state, game, &settings, &pool, stop, &mut warn)?
        else {
            return Ok(ControlFlow::Break(stopped()));
        };
        if let Some(imports) = { imports } {
            let round = state.counters.round;
            let Some(last) = importer.copy(imports, round, &locked.states, stop, &mut warn)? else {
                return Ok(ControlFlow::Break(stopped()));
            };
            state.history.last_import_round = Some(last);
        }
        let mut notify = |notice| on_event(Event::Notice(notice));
        notices.into_iter().for_each(&mut notify);
        let (folder, last_match) =
            locked.open(&state, earlier_config.as_deref(), game, &mut notify)?;
        let trainer = Trainer {
            game,
            seed: settings.run.seed.unwrap_or_default(),
            encoding_checksum: encoding_checksum(game, layout.version),
            settings,
            stop: &training.stop,
            pool,
            dispatcher,
            workers: Vec::new(),
            on_event,
            folder,
            buffer,
            history: state.history,
            resources,
            learner,
            learner_work_share: 0.0,
            averaged: state.averaged,
            player,
            device,
            counters: state.counters,
            // A round's match is played after its state is saved, so only the log has the result.
            metrics: last_match.clone().filter(|it| it.round == metrics.round).unwrap_or(metrics),
            is_logged: true,
            strength: last_match.and_then(|metrics| metrics.strength),
            sample_games: Vec::new(),
            has_warned_of_samples: false,
            strength_test,
            diagnostics: Diagnostics::default(),
            clock: Stopwatch::starting_at(state.counters.seconds)
                .map_err(|error| TrainError::Refused(format!("cannot start a thread: {error}")))?,
            saved_at: Instant::now(),
            folder_size: None,
        };
        trainer.export()?;
        Ok(ControlFlow::Continue(trainer))
    }
}

fn check_game<G: Encoding>(game: &G, settings: &Settings) -> Result<(), TrainError> {
    let other = if settings.game != game.name() {
        format!("{}, not {}", settings.game, game.name())
    } else if !settings.has_rules_of(game) {
        format!("{} by other rules", game.name())
    } else {
        return Ok(());
    };
    Err(TrainError::Refused(format!("the config is for {other}")))
}
