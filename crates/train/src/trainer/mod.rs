//! The training loop: play and learn for a round, then save, measure and log, until the budget is
//! spent.

mod metrics;
mod plan;
mod remote;
mod saving;
mod start;
mod warm_start;

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use crownhead_arena::Stopwatch;
use crownhead_cluster::{Dispatcher, WorkerRate};
use crownhead_config::Settings;
use crownhead_net::Weights;
use crownhead_report::{Metrics, Strength};
use crownhead_rules::Random;
use crownhead_search::Playable;
use crownhead_selfplay::{GameRecord, Job};
use rand::RngExt;
use rayon::ThreadPool;

use crate::diagnostics::Diagnostics;
use crate::encoded_games::EncodedGames;
use crate::error::RoundAbort;
use crate::folder::{RunFolder, RunHistory, Shard, read_games};
use crate::learner::Learner;
use crate::learner_task::{LearnerOutput, LearnerTask, StepTotals};
use crate::pool::catch_panic;
use crate::replay_buffer::ReplayBuffer;
use crate::resources::ResourceEstimate;
use crate::round::Round;
use crate::schedule::RunCounters;
use crate::strength::StrengthTest;
use crate::{Device, Event, SelfPlayer, Summary, TrainError, machine};

// Each use of randomness has its own stream of the run's seed.
const JOB_STREAM: u64 = 0;
const BATCH_STREAM: u64 = 1;
const MATCH_STREAM: u64 = 2;

/// A run's state at the end of a round. An aborted round leaves it unchanged.
pub struct Trainer<'a, G: Playable> {
    game: &'a G,
    settings: Settings,
    seed: u64,
    /// The checksum is computed once, so that saving calls none of the game's code, which may have
    /// panicked.
    encoding_checksum: Option<u32>,
    stop: &'a Arc<AtomicBool>,
    pool: ThreadPool,
    /// The link to a cluster. With a cluster, its workers play and the pool only learns.
    dispatcher: Option<Dispatcher>,
    /// The cluster's workers at the end of the last round.
    workers: Vec<WorkerRate>,
    on_event: &'a mut dyn FnMut(Event),
    folder: RunFolder,
    buffer: ReplayBuffer,
    history: RunHistory,
    resources: ResourceEstimate,
    learner: Learner,
    /// The learner's share of the last round's work, which sets its share of the threads.
    learner_work_share: f64,
    /// The moving average of the learner's weights, which plays and is exported.
    averaged: Weights,
    /// The averaged weights, ready to play.
    player: SelfPlayer,
    device: Device,
    counters: RunCounters,
    /// The last round's metrics.
    metrics: Metrics,
    /// Whether `metrics` is in the log yet.
    is_logged: bool,
    /// The latest match against the baseline.
    strength: Option<Strength>,
    /// Some of the last round's games, for `games.pdn`.
    sample_games: Vec<GameRecord>,
    has_warned_of_samples: bool,
    strength_test: StrengthTest<G>,
    diagnostics: Diagnostics,
    /// The training time. The clock is paused while a cluster has no workers.
    clock: Stopwatch,
    saved_at: Instant,
    /// The folder's size in bytes at the last check of the disk.
    folder_size: Option<u64>,
}

impl<G: Playable> Trainer<'_, G> {
    fn run(mut self) -> Result<Summary, TrainError> {
        let abort = self.train().err();
        // Whatever ended the run, its last complete round is worth saving.
        if abort.is_some() {
            self.save()?;
            self.log()?;
        }
        self.folder.flush_tensorboard(&mut |warning| (self.on_event)(Event::Warning(warning)));
        let finished = abort.is_none();
        if let Some(RoundAbort::Failed(error)) = abort {
            return Err(error);
        }
        if self.counters.round > 0
            && let Err(error) = self.folder.write_report()
        {
            (self.on_event)(Event::Warning(format!("there is no report: {error}")));
        }
        Ok(Summary { metrics: self.metrics, strength: self.strength, finished })
    }

    fn train(&mut self) -> Result<(), RoundAbort> {
        if !self.counters.is_budget_spent(&self.settings) {
            self.check_disk()?;
        }
        while !self.counters.is_budget_spent(&self.settings) {
            self.save_and_log_round()?;
            self.resources.check_buffer(self.buffer.roots() as u64)?;
            self.play_round()?;
        }
        if let Some(dispatcher) = self.dispatcher.take() {
            dispatcher.finish();
        }
        if self.has_games_to_import(self.counters.round + 1) {
            let warning = "run.learn_from has more games than this budget reaches: a larger one goes on with them";
            (self.on_event)(Event::Warning(warning.to_owned()));
        }
        self.finish()
    }

    /// Takes the last steps, saves, and plays the final match. A run that was stopped during this
    /// has logged its last round already, and replaces that line.
    fn finish(&mut self) -> Result<(), RoundAbort> {
        let games = self.settings.progress.final_games;
        // The learner is a round behind self-play, so it has not yet trained on the last games.
        if self.counters.owed_uses >= self.settings.learner.batch_size as f64 {
            self.play_and_learn(&[])?;
            self.metrics.seconds = metrics::rounded(self.counters.seconds);
            self.metrics.steps = self.learner.steps();
            self.metrics.strength = None;
        } else if self.is_logged && (games == 0 || self.metrics.strength.is_some()) {
            return Ok(());
        }
        self.is_logged = false;
        self.save()?;
        if games > 0 {
            let baseline = &self.settings.progress.baseline;
            let notice = format!("The model is saved. It plays {games} games against {baseline}.");
            (self.on_event)(Event::Notice(notice));
        }
        self.measure_strength(games)?;
        Ok(self.log()?)
    }

    /// Logs the last round. First saves it and plays a match against the baseline, if those are
    /// due.
    fn save_and_log_round(&mut self) -> Result<(), RoundAbort> {
        if self.is_logged {
            return Ok(());
        }
        let allowance = self.counters.match_allowance(&self.settings);
        let match_is_due =
            self.settings.progress.games > 0 && self.counters.match_seconds < allowance;
        let save_is_due =
            match_is_due || self.saved_at.elapsed() >= self.settings.storage.save_every.0;
        if save_is_due {
            self.save()?;
            self.check_disk()?;
        }
        if match_is_due {
            let start = self.clock.now();
            self.measure_strength(self.settings.progress.games)?;
            self.counters.match_seconds += (self.clock.now() - start).as_secs_f64();
        }
        self.log()?;
        if save_is_due {
            self.folder.flush_tensorboard(&mut |warning| (self.on_event)(Event::Warning(warning)));
        }
        Ok(())
    }

    /// Runs one round, and adds its samples to the replay buffer.
    fn play_round(&mut self) -> Result<(), RoundAbort> {
        let start = self.clock.now();
        let round = self.counters.round + 1;
        let games = self.counters.round_games(&self.settings);
        let progress = self.counters.progress(&self.settings);
        let size = self.settings.selfplay.job_games;
        let job = |index: u64| {
            let seed = Random::stream(self.seed, &[JOB_STREAM, round, index]).random();
            self.settings.job(seed, size.min(games - index * size) as usize, progress)
        };
        let jobs: Vec<_> = (0..games.div_ceil(size)).map(job).collect();
        let learning_rate = self.counters.learning_rate(&self.settings);
        let (mut encoded, totals) = self.play_and_learn(&jobs)?;

        let time = self.clock.now() - start;
        self.counters.add_round(games, &encoded.samples, time, &self.settings);
        self.workers = self.dispatcher.as_ref().map(Dispatcher::workers).unwrap_or_default();
        let threads = self.pool.current_num_threads();
        self.metrics =
            metrics::round_metrics(&self.counters, &encoded, &totals, threads, &self.workers);
        self.advise_on_threads(&encoded, jobs.len(), time);
        self.sample_games =
            encoded.games.iter().take(self.settings.storage.sample_games).cloned().collect();
        self.import_games(&mut encoded);
        self.buffer.push(round, &encoded.samples, self.counters.buffer_capacity(&self.settings));
        self.metrics.samples = self.counters.samples;
        self.metrics.learning_rate = (learning_rate * 1e9).round() / 1e9;
        self.metrics.steps = self.learner.steps();
        self.metrics.window = self.buffer.roots() as u64;
        let move_digest = Some(encoded.statistics.move_digest);
        self.folder.queue_games(Shard { round, games: encoded.games, move_digest });
        self.is_logged = false;
        Ok(())
    }

    /// Sends a notice if a round that took `time` left threads without a job or without a core.
    fn advise_on_threads(&mut self, encoded: &EncodedGames, jobs: usize, time: Duration) {
        let own = self.pool.current_num_threads();
        let remote = self.workers.iter().map(|worker| worker.threads).sum();
        let threads = if self.dispatcher.is_some() { remote } else { own };
        let mut advice = Vec::new();
        if encoded.samples.roots() as u64 >= self.settings.run.round_samples {
            advice.extend(self.diagnostics.check_job_count(jobs, threads));
        }
        // A thread that waits for a GPU counts as busy but uses no core, which would mislead the
        // check.
        if self.dispatcher.is_none() && self.device == Device::Cpu {
            let work = time.mul_f64(self.metrics.threads_busy * own as f64);
            advice.extend(self.diagnostics.check_cpu_share(work, own, machine::processor_time));
        }
        advice.into_iter().for_each(|advice| (self.on_event)(Event::Notice(advice)));
    }

    /// Plays the jobs while the learner takes the steps that it owes, and then updates the network.
    fn play_and_learn(&mut self, jobs: &[Job]) -> Result<(EncodedGames, StepTotals), RoundAbort> {
        let mut counters = self.counters;
        let task = LearnerTask {
            steps: counters.take_owed_steps(&self.settings),
            learning_rate: counters.learning_rate(&self.settings),
            random: Random::stream(self.seed, &[BATCH_STREAM, self.learner.steps()]),
            learner: self.learner.clone(),
            buffer: &self.buffer,
            averaged: &self.averaged,
            ema_decay: counters.ema_decay(&self.settings),
            device: self.device,
        };
        let model = self.dispatcher.as_ref().map(|_| self.model());
        let Trainer { game, settings, player, pool, stop, folder, clock, on_event, .. } = self;
        let threads = pool.current_num_threads();
        let wanted = (self.learner_work_share * threads as f64).ceil().max(1.0) as usize;
        let learner_threads = self.learner.even_threads(wanted).min(threads);
        let round = Round { game: *game, settings, player, pool, learner_threads, stop };
        let (encoded, learner_output) = match self.dispatcher.as_mut().zip(model) {
            None => round.run(jobs, task, || Ok(folder.write_games()?))?,
            Some((dispatcher, model)) => {
                dispatcher.post(counters.round + 1, &model, jobs);
                let mut encoded = EncodedGames::default();
                let (_, learner_output) = round.run(&[], task, || {
                    folder.write_games()?;
                    encoded = remote::gather(&round, jobs.len(), dispatcher, clock, *on_event)?;
                    Ok(())
                })?;
                (encoded, learner_output)
            }
        };

        let LearnerOutput { learner, averaged, player, totals } = learner_output;
        self.learner_work_share = totals.busy.div_duration_f64(totals.busy + encoded.busy);
        self.counters = RunCounters { seconds: self.clock.now().as_secs_f64(), ..counters };
        self.learner = learner;
        self.averaged = averaged;
        self.player = player;
        Ok((encoded, totals))
    }

    fn has_games_to_import(&self, round: u64) -> bool {
        self.history.last_import_round.is_some_and(|last| round <= last)
    }

    /// Adds the round's share of the `run.learn_from` games to its self-play games.
    fn import_games(&mut self, encoded: &mut EncodedGames) {
        let round = self.counters.round;
        if !self.has_games_to_import(round) {
            return;
        }
        let path = self.folder.states().imported.path(round);
        match read_games(&path, self.game, self.averaged.layout, &self.settings) {
            Ok(imported) => {
                self.counters.add_samples(&imported.samples, &self.settings);
                encoded.merge(imported);
            }
            Err(error) => {
                (self.on_event)(Event::Warning(format!("run.learn_from: {}", error.reason())))
            }
        }
    }

    /// Plays a match against the baseline, and puts the result in the last round's metrics.
    fn measure_strength(&mut self, games: u64) -> Result<(), RoundAbort> {
        if games == 0 {
            return Ok(());
        }
        let seed = Random::stream(self.seed, &[MATCH_STREAM, self.counters.round]).random();
        let strength_test = &self.strength_test;
        let network = &self.player.network;
        let stop = self.stop;
        let measure = || {
            let strength = strength_test.play(network, games as usize, seed, stop)?;
            Ok((strength, strength_test.likeliest_openings(network)))
        };
        let (strength, openings) = self.pool.install(|| catch_panic(measure))?;
        self.metrics.openings = openings;
        self.metrics.strength = Some(strength.clone());
        self.strength = Some(strength);
        Ok(())
    }

    fn log(&mut self) -> Result<(), TrainError> {
        if std::mem::replace(&mut self.is_logged, true) {
            return Ok(());
        }
        self.folder.log(&self.metrics)?;
        let progress = self.counters.progress(&self.settings);
        let budget = self.settings.budget();
        (self.on_event)(Event::Round {
            metrics: &self.metrics,
            budget,
            progress,
            workers: &self.workers,
        });
        for advice in self.diagnostics.check_round(&self.metrics) {
            (self.on_event)(Event::Warning(advice));
        }
        Ok(())
    }
}
