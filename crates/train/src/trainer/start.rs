//! Beginning a run, or taking one up where it stopped.

use std::ops::ControlFlow;
use std::time::Instant;

use crownhead_arena::Stopwatch;
use crownhead_cluster::Dispatcher;
use crownhead_config::Settings;
use crownhead_net::Encoding;
use crownhead_report::Metrics;
use crownhead_search::Playable;

use super::Trainer;
use super::plan::{self, Plan};
use crate::advice::Adviser;
use crate::folder::LockedFolder;
use crate::learner::Learner;
use crate::strength::StrengthTest;
use crate::{Event, SelfPlayer, Summary, TrainError, Training, pool, sources};

impl<'a, G: Playable> Trainer<'a, G> {
    /// Everything that can refuse the run comes before anything in its folder is changed. A run
    /// that is asked to stop while it loads ends here.
    pub(super) fn open(
        training: &'a Training<G>,
        watcher: &'a mut dyn FnMut(Event),
    ) -> Result<ControlFlow<Summary, Trainer<'a, G>>, TrainError> {
        let Training { game, config, folder: ref root, threads, device, takes_changes, .. } =
            *training;
        check_game(game, config.0.settings())?;
        let stored = LockedFolder::of_run(root, &mut |warning| watcher(Event::Warning(warning)))?;
        let (locked, stored) = stored.unzip();
        let Plan { settings, state, notices } = match stored {
            Some(state) => plan::resume(game, root, state, &config.0, threads, takes_changes)?,
            None => plan::begin(game, root, &config.0, threads)?,
        };
        let layout = state.averaged.layout;
        device.notice()?.into_iter().for_each(|notice| watcher(Event::Notice(notice)));
        let strength_test = StrengthTest::new(game, &settings)?;
        let pool = pool::start(threads)?;
        let others = settings.run.learn_from.as_deref().unwrap_or_default();
        let mut warn = |warning| watcher(Event::Warning(warning));
        let portions = sources::open(game, others, root, state.counters.round, &mut warn)?;

        // A run that is stopped while it connects goes on without, as far as its first round.
        let dispatcher = match &training.cluster {
            Some(cluster) => Dispatcher::start(cluster, &training.stop)?,
            None => None,
        };
        let locked = locked.map_or_else(|| LockedFolder::create(root), Ok)?;
        notices.into_iter().for_each(|notice| watcher(Event::Notice(notice)));

        let player = SelfPlayer::new(&state.averaged, device)?;
        let symmetries = layout.version.symmetries(game);
        let learner = Learner::new(&state.learner, &settings.learner, symmetries, device)?;
        let metrics: Metrics = serde_json::from_str(&state.metrics).unwrap_or_default();
        let mut warn = |warning| watcher(Event::Warning(warning));
        let window =
            locked.states.window(&state, game, &settings, &pool, &training.stop, &mut warn)?;
        let Some(window) = window else {
            return Ok(ControlFlow::Break(Summary { metrics, strength: None, finished: false }));
        };
        let (folder, last_match) = locked.open(&state, game)?;
        let trainer = Trainer {
            game,
            seed: settings.run.seed.unwrap_or_default(),
            settings,
            stop: &training.stop,
            pool,
            dispatcher,
            workers: Vec::new(),
            watcher,
            folder,
            window,
            portions,
            learner,
            learner_share: 0.0,
            averaged: state.averaged,
            player,
            device,
            counters: state.counters,
            // A round's match comes after its state is saved, so only the log has it.
            metrics: last_match.clone().filter(|it| it.round == metrics.round).unwrap_or(metrics),
            is_logged: true,
            strength: last_match.and_then(|metrics| metrics.strength),
            sample_games: Vec::new(),
            has_warned_of_samples: false,
            strength_test,
            adviser: Adviser::default(),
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
