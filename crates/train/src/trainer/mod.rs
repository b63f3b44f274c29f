//! The training loop.

mod clock;
mod figures;
mod remote;
mod saving;
mod start;

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Instant;

use crownhead_cluster::{Dispatcher, WorkerRate};
use crownhead_net::Weights;
use crownhead_report::{Metrics, Strength};
use crownhead_rules::Random;
use crownhead_search::Playable;
use crownhead_selfplay::{GameRecord, Job};
use rayon::ThreadPool;

use clock::Clock;

use crate::advice::Adviser;
use crate::folder::{RunFolder, Shard};
use crate::learner::Learner;
use crate::lesson::{Learnt, Lesson};
use crate::probe::Probe;
use crate::round::{Halt, Played, Round, guarded};
use crate::schedule::Counters;
use crate::window::Window;
use crate::{Config, Device, Event, SelfPlayer, Summary, TrainError};

// The seed's random streams.
const JOBS: u64 = 0;
const BATCHES: u64 = 1;
const MATCHES: u64 = 2;

/// A run at the end of a round. A round that is given up leaves it as it was.
pub struct Trainer<'a, G: Playable> {
    game: &'a G,
    config: Config,
    seed: u64,
    stop: &'a Arc<AtomicBool>,
    pool: ThreadPool,
    /// With one, the pool only learns.
    dispatcher: Option<Dispatcher>,
    /// Its workers at the end of the last round.
    workers: Vec<WorkerRate>,
    watcher: &'a mut dyn FnMut(Event),
    folder: RunFolder,
    window: Window,
    learner: Learner,
    averaged: Weights,
    /// The averaged weights, ready to play.
    player: SelfPlayer,
    device: Device,
    counters: Counters,
    /// The last round's, and whether they are in the log yet.
    metrics: Metrics,
    is_logged: bool,
    strength: Option<Strength>,
    sample_games: Vec<GameRecord>,
    probe: Probe<G>,
    adviser: Adviser,
    clock: Clock,
    saved_at: Instant,
    folder_size: Option<u64>,
}

impl<G: Playable> Trainer<'_, G> {
    pub fn run(mut self) -> Result<Summary, TrainError> {
        let halt = self.train().err();
        // Whatever ended the run, its last whole round is worth keeping.
        let saved = if halt.is_some() { self.save().and_then(|()| self.log()) } else { Ok(()) };
        if saved.is_ok() {
            self.folder.publish(&mut |warning| (self.watcher)(Event::Warning(warning)));
        }
        let finished = match halt {
            Some(Halt::Failed(error)) => return Err(saved.err().unwrap_or(error)),
            stopped => saved.map(|()| stopped.is_none())?,
        };
        if let Some(Err(error)) = (self.counters.round > 0).then(|| self.folder.write_report()) {
            (self.watcher)(Event::Warning(format!("there is no report: {error}")));
        }
        Ok(Summary { metrics: self.metrics, strength: self.strength, finished })
    }

    fn train(&mut self) -> Result<(), Halt> {
        if !self.counters.is_spent(&self.config) {
            self.check_disk()?;
        }
        while !self.counters.is_spent(&self.config) {
            self.close_round()?;
            self.play_round()?;
        }
        if let Some(dispatcher) = self.dispatcher.take() {
            dispatcher.finish();
        }
        self.finish()
    }

    /// Does what is left once the budget is spent. A run that was stopped in the middle of this has
    /// logged its last round already, and logs it anew.
    fn finish(&mut self) -> Result<(), Halt> {
        let games = self.config.progress.final_games;
        // The learner is a round behind the workers, so the last games are still to be learnt.
        if self.counters.owed_uses >= self.config.learner.batch_size as f64 {
            self.play_and_learn(&[])?;
            self.metrics.seconds = figures::rounded(self.counters.seconds);
            (self.metrics.steps, self.metrics.strength) = (self.learner.steps(), None);
        } else if self.is_logged && (games == 0 || self.metrics.strength.is_some()) {
            return Ok(());
        }
        self.is_logged = false;
        self.save()?;
        if games > 0 {
            let baseline = &self.config.progress.baseline;
            let notice = format!("The model is saved. It plays {games} games against {baseline}.");
            (self.watcher)(Event::Notice(notice));
        }
        self.measure_strength(games)?;
        Ok(self.log()?)
    }

    /// Saves, measures and logs the round that is over, as far as each is due.
    fn close_round(&mut self) -> Result<(), Halt> {
        if self.is_logged {
            return Ok(());
        }
        let allowance = self.counters.match_allowance(&self.config);
        let match_is_due =
            self.config.progress.games > 0 && self.counters.match_seconds < allowance;
        let save_is_due =
            match_is_due || self.saved_at.elapsed() >= self.config.storage.save_every.0;
        if save_is_due {
            self.save()?;
            self.check_disk()?;
        }
        if match_is_due {
            let start = self.clock.now();
            self.measure_strength(self.config.progress.games)?;
            self.counters.match_seconds += (self.clock.now() - start).as_secs_f64();
        }
        self.log()?;
        if save_is_due {
            self.folder.publish(&mut |warning| (self.watcher)(Event::Warning(warning)));
        }
        Ok(())
    }

    fn play_round(&mut self) -> Result<(), Halt> {
        let start = self.clock.now();
        let (round, games) = (self.counters.round + 1, self.counters.round_games(&self.config));
        let settings = self.config.selfplay_settings(self.counters.progress(&self.config));
        let size = self.config.selfplay.job_games;
        let job = |number: u64| {
            let seed = Random::stream(self.seed, &[JOBS, round, number]).bits();
            Job::new(seed, size.min(games - number * size) as usize, settings)
        };
        let jobs: Vec<_> = (0..games.div_ceil(size)).map(job).collect();
        let learning_rate = self.counters.learning_rate(&self.config);
        let (played, learnt) = self.play_and_learn(&jobs)?;

        let time = self.clock.now() - start;
        self.counters.add_round(games, played.samples.len() as u64, time, &self.config);
        self.workers = self.dispatcher.as_ref().map(Dispatcher::workers).unwrap_or_default();
        let threads = self.pool.current_num_threads();
        self.metrics = figures::of_round(&self.counters, &played, &learnt, threads, &self.workers);
        if played.samples.len() as u64 >= self.config.run.round_samples {
            let remote = self.workers.iter().map(|worker| worker.threads).sum();
            let threads = if self.dispatcher.is_some() { remote } else { threads };
            if let Some(advice) = self.adviser.consider_jobs(jobs.len(), threads) {
                (self.watcher)(Event::Notice(advice));
            }
        }
        self.window.push(round, played.samples, self.counters.window_capacity(&self.config));
        self.metrics.learning_rate = (learning_rate * 1e9).round() / 1e9;
        self.metrics.steps = self.learner.steps();
        self.metrics.window = self.window.len() as u64;
        self.sample_games =
            played.games.iter().take(self.config.storage.sample_games).cloned().collect();
        self.folder.hold_games(Shard { round, games: played.games });
        self.is_logged = false;
        Ok(())
    }

    /// Plays the jobs while the learner takes the steps that it owes, and then updates the network.
    fn play_and_learn(&mut self, jobs: &[Job]) -> Result<(Played, Learnt), Halt> {
        let (mut learner, mut counters) = (self.learner.clone(), self.counters);
        let lesson = Lesson {
            steps: counters.take_steps(&self.config),
            learning_rate: counters.learning_rate(&self.config),
            random: Random::stream(self.seed, &[BATCHES, learner.steps()]),
            learner: &mut learner,
            window: &self.window,
        };
        let model = self.dispatcher.as_ref().map(|_| self.model());
        let Trainer { game, config, player, pool, stop, folder, clock, watcher, .. } = self;
        let round = Round { game: *game, config, player, pool, stop };
        let (played, learnt) = match self.dispatcher.as_mut().zip(model) {
            None => round.run(jobs, lesson, || Ok(folder.write_games()?))?,
            Some((dispatcher, model)) => {
                dispatcher.post(counters.round + 1, &model, jobs);
                let mut played = Played::default();
                let (_, learnt) = round.run(&[], lesson, || {
                    folder.write_games()?;
                    played = remote::gather(&round, jobs.len(), dispatcher, clock, *watcher)?;
                    Ok(())
                })?;
                (played, learnt)
            }
        };

        // Early on, the network changes too fast for its past to be worth much.
        let kept =
            config.learner.averaging.min(counters.round as f32 / (counters.round as f32 + 10.0));
        let mut averaged = learner.weights();
        for (new, old) in averaged.layers.iter_mut().zip(&self.averaged.layers) {
            new.iter_mut().zip(old).for_each(|(new, old)| *new += kept * (old - *new));
        }
        self.player = SelfPlayer::new(&averaged, self.device)?;
        counters.seconds = self.clock.now().as_secs_f64();
        (self.learner, self.counters, self.averaged) = (learner, counters, averaged);
        Ok((played, learnt))
    }

    fn measure_strength(&mut self, games: u64) -> Result<(), Halt> {
        if games == 0 {
            return Ok(());
        }
        let seed = Random::stream(self.seed, &[MATCHES, self.counters.round]).bits();
        let (probe, network, stop) = (&self.probe, self.player.network(), self.stop);
        let measure = || {
            let strength = probe.play(network, games as usize, seed, stop)?;
            Ok((strength, probe.favourite_openings(network)))
        };
        let (strength, openings) = self.pool.install(|| guarded(measure))?;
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
        let progress = self.counters.progress(&self.config);
        (self.watcher)(Event::Round { metrics: &self.metrics, progress, workers: &self.workers });
        for advice in self.adviser.consider(&self.metrics) {
            (self.watcher)(Event::Warning(advice));
        }
        Ok(())
    }
}
