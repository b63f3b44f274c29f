//! Beginning a run, or taking one up where it stopped.

use std::hash::{BuildHasher, RandomState};
use std::ops::ControlFlow;
use std::path::Path;
use std::time::{Duration, Instant};

use crownhead_cluster::Dispatcher;
use crownhead_net::{Model, ModelError, Shape, Weights};
use crownhead_report::Metrics;
use crownhead_search::Playable;

use super::{Clock, Trainer};
use crate::advice::Adviser;
use crate::folder::{Claim, State, StateFolder};
use crate::learner::{Learner, LearnerState};
use crate::probe::Probe;
use crate::schedule::Counters;
use crate::{Config, Event, SelfPlayer, Summary, TrainError, Training, footprint, round};

impl<'a, G: Playable> Trainer<'a, G> {
    /// Everything that can refuse the run comes before anything in its folder is changed. A run
    /// that is asked to stop while it loads ends here.
    pub fn open(
        training: &'a Training<G>,
        watcher: &'a mut dyn FnMut(Event),
    ) -> Result<ControlFlow<Summary, Trainer<'a, G>>, TrainError> {
        let (game, root, mut config) = (training.game, &training.folder, training.config.clone());
        if config.game != game.name() {
            return Err(TrainError::Refused(format!(
                "the config is for {}, not {}",
                config.game,
                game.name()
            )));
        }
        if !config.has_rules_of(game) {
            let reason = format!("the config is for {} by other rules", game.name());
            return Err(TrainError::Refused(reason));
        }
        let shape = config.shape(game)?;
        footprint::check(game, &config, &shape, training.threads)?;
        training.device.notice()?.into_iter().for_each(|notice| watcher(Event::Notice(notice)));
        let probe = Probe::new(game, &config)?;
        let pool = round::pool(training.threads)?;
        let inherited = inherited_weights(game, &config, &shape);
        if let Err(error) = &inherited
            && !StateFolder::of(root).has_any().unwrap_or(true)
        {
            return Err(TrainError::Refused(error.to_string()));
        }
        // A run that is stopped while it connects goes on without, as far as its first round.
        let dispatcher = match &training.cluster {
            Some(cluster) => Dispatcher::start(cluster, &training.stop)?,
            None => None,
        };

        let (claim, saved) = Claim::take(root, &mut |warning| watcher(Event::Warning(warning)))?;
        let mut state = match saved {
            Some(state) => {
                for notice in resume(game, root, &state, &mut config)? {
                    watcher(Event::Notice(notice));
                }
                state
            }
            None => {
                let seed = *config
                    .run
                    .seed
                    .get_or_insert_with(|| RandomState::new().hash_one(0) % 1_000_000);
                let weights =
                    inherited?.unwrap_or_else(|| Weights::random(game.layout(), shape, seed));
                watcher(Event::Notice(format!(
                    "Training {} in {}, with seed {seed}.",
                    game.name(),
                    root.display()
                )));
                let (learner, counters) =
                    (LearnerState::fresh(weights.clone()), Counters::default());
                State {
                    config: String::new(),
                    counters,
                    learner,
                    averaged: weights,
                    shards: Vec::new(),
                    metrics: String::new(),
                }
            }
        };
        state.config = config.to_string();
        let player = SelfPlayer::new(&state.averaged, training.device)?;
        let learner =
            Learner::new(&state.learner, &config.learner, game.symmetries(), training.device)?;
        let metrics: Metrics = serde_json::from_str(&state.metrics).unwrap_or_default();
        let mut warn = |warning| watcher(Event::Warning(warning));
        let Some(window) = claim.states.window(&state, game, &config, &training.stop, &mut warn)?
        else {
            return Ok(ControlFlow::Break(Summary { metrics, strength: None, finished: false }));
        };
        let (folder, last_match) = claim.open(&state)?;
        let trainer = Trainer {
            game,
            seed: config.run.seed.unwrap_or_default(),
            stop: &training.stop,
            pool,
            dispatcher,
            workers: Vec::new(),
            watcher,
            folder,
            window,
            learner,
            averaged: state.averaged,
            player,
            device: training.device,
            counters: state.counters,
            // A round's match comes after its state is saved, so only the log has it.
            metrics: last_match.clone().filter(|it| it.round == metrics.round).unwrap_or(metrics),
            is_logged: true,
            strength: last_match.and_then(|metrics| metrics.strength),
            sample_games: Vec::new(),
            probe,
            adviser: Adviser::default(),
            clock: Clock::starting_at(state.counters.seconds)?,
            saved_at: Instant::now(),
            folder_size: None,
            config,
        };
        trainer.export()?;
        Ok(ControlFlow::Continue(trainer))
    }
}

/// The weights of `run.start_from`.
fn inherited_weights<G: Playable>(
    game: &G,
    config: &Config,
    shape: &Shape,
) -> Result<Option<Weights>, TrainError> {
    let Some(path) = &config.run.start_from else { return Ok(None) };
    let refuse = |reason: String| TrainError::Refused(format!("run.start_from: {reason}"));
    let model = Model::load(path).and_then(|model| model.check_game(game).map(|()| model));
    let weights = model.map_err(|error: ModelError| refuse(error.to_string()))?.weights().clone();
    if weights.shape != *shape {
        let keys = Config::keys_of(&weights.shape);
        return Err(refuse(format!("{path} needs [network] to say {keys}")));
    }
    Ok(Some(weights))
}

/// Checks that a saved run is the one asked for, and says how it goes on.
fn resume<G: Playable>(
    game: &G,
    root: &Path,
    state: &State,
    config: &mut Config,
) -> Result<Vec<String>, TrainError> {
    let earlier = Config::stored(&state.config)?;
    config.run.seed = config.run.seed.or(earlier.run.seed);
    let changes = config.changes_from(&earlier);
    // The keys of the other kind of network mean nothing to this run, and may differ.
    let is_reshaped = state.averaged.shape != config.shape(game)?;
    let fixed = |change: &&String| {
        change.starts_with("rules.") || (is_reshaped && change.starts_with("network."))
    };
    let earlier_game = earlier.game_name();
    let difference = if earlier_game != game.name() {
        Some(format!("a run of {earlier_game}, not {}", game.name()))
    } else if let Some(change) = changes.iter().find(fixed) {
        Some(format!("a run with other rules or another network ({change})"))
    } else {
        (is_reshaped || state.averaged.layout != game.layout())
            .then(|| "a run with another encoding of the game".to_owned())
    };
    if let Some(difference) = difference {
        return Err(TrainError::Refused(format!(
            "{} holds {difference}: choose another --out",
            root.display()
        )));
    }

    let Counters { round, games, seconds, .. } = state.counters;
    let time = humantime::format_duration(Duration::from_secs(seconds.round() as u64));
    let (root, seed) = (root.display(), config.run.seed.unwrap_or_default());
    let opening = if state.counters.is_spent(config) {
        format!(
            "{root} has spent its budget, with {games} games in {time}. A larger --time or --games extends it."
        )
    } else {
        format!("Resuming {root} after round {round}, {games} games and {time}, with seed {seed}.")
    };
    let notice = |change: &String| {
        let is_idle = change.starts_with("run.start_from");
        format!("Changed {change}{}", if is_idle { ", which only a new run heeds" } else { "" })
    };
    Ok([opening].into_iter().chain(changes.iter().map(notice)).collect())
}
