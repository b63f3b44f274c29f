//! The training loop.

mod figures;
mod inheritance;
mod plan;
mod remote;
mod saving;
mod start;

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

use crate::advice::Adviser;
use crate::error::Halt;
use crate::folder::{History, RunFolder, Shard};
use crate::footprint::Footprint;
use crate::learner::Learner;
use crate::played::Played;
use crate::pool::guarded;
use crate::round::Round;
use crate::schedule::Counters;
use crate::steps::{Learnt, StepTotals, Steps};
use crate::strength::StrengthTest;
use crate::window::Window;
use crate::{Device, Event, SelfPlayer, Summary, TrainError, machine};

// The seed's random streams.
const JOBS: u64 = 0;
const BATCHES: u64 = 1;
const MATCHES: u64 = 2;

/// A run at the end of a round. A round that is given up leaves it as it was.
pub struct Trainer<'a, G: Playable> {
    game: &'a G,
    settings: Settings,
    seed: u64,
    /// Found once, so that saving a run calls no code of the game's, which may have panicked.
    encoding_checksum: Option<u32>,
    stop: &'a Arc<AtomicBool>,
    pool: ThreadPool,
    /// With one, the pool only learns.
    dispatcher: Option<Dispatcher>,
    /// Its workers at the end of the last round.
    workers: Vec<WorkerRate>,
    watcher: &'a mut dyn FnMut(Event),
    folder: RunFolder,
    window: Window,
    history: History,
    footprint: Footprint,
    learner: Learner,
    /// The learner's share of the last round's work.
    learner_share: f64,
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
    has_warned_of_samples: bool,
    strength_test: StrengthTest<G>,
    adviser: Adviser,
    /// Training time. It is held while a cluster has no workers.
    clock: Stopwatch,
    saved_at: Instant,
    folder_size: Option<u64>,
}

impl<G: Playable> Trainer<'_, G> {
    fn run(mut self) -> Result<Summary, TrainError> {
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
        if !self.counters.is_spent(&self.settings) {
            self.check_disk()?;
        }
        while !self.counters.is_spent(&self.settings) {
            self.close_round()?;
            self.footprint.check_window(self.window.len() as u64)?;
            self.play_round()?;
        }
        if let Some(dispatcher) = self.dispatcher.take() {
            dispatcher.finish();
        }
        if self.has_games_to_borrow(self.counters.round + 1) {
            let warning = "run.learn_from has more games than this budget reaches: a larger one goes on with them";
            (self.watcher)(Event::Warning(warning.to_owned()));
        }
        self.finish()
    }

    /// Does what is left once the budget is spent. A run that was stopped in the middle of this has
    /// logged its last round already, and logs it anew.
    fn finish(&mut self) -> Result<(), Halt> {
        let games = self.settings.progress.final_games;
        // The learner is a round behind the workers, so the last games are still to be learnt.
        if self.counters.owed_uses >= self.settings.learner.batch_size as f64 {
            self.play_and_learn(&[])?;
            self.metrics.seconds = figures::rounded(self.counters.seconds);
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
            self.folder.publish(&mut |warning| (self.watcher)(Event::Warning(warning)));
        }
        Ok(())
    }

    fn play_round(&mut self) -> Result<(), Halt> {
        let start = self.clock.now();
        let round = self.counters.round + 1;
        let games = self.counters.round_games(&self.settings);
        let progress = self.counters.progress(&self.settings);
        let size = self.settings.selfplay.job_games;
        let job = |number: u64| {
            let seed = Random::stream(self.seed, &[JOBS, round, number]).random();
            self.settings.job(seed, size.min(games - number * size) as usize, progress)
        };
        let jobs: Vec<_> = (0..games.div_ceil(size)).map(job).collect();
        let learning_rate = self.counters.learning_rate(&self.settings);
        let (mut played, totals) = self.play_and_learn(&jobs)?;

        let time = self.clock.now() - start;
        self.counters.add_round(games, played.samples.len() as u64, time, &self.settings);
        self.workers = self.dispatcher.as_ref().map(Dispatcher::workers).unwrap_or_default();
        let threads = self.pool.current_num_threads();
        self.metrics = figures::of_round(&self.counters, &played, &totals, threads, &self.workers);
        self.advise_on_threads(&played, jobs.len(), time);
        self.sample_games =
            played.games.iter().take(self.settings.storage.sample_games).cloned().collect();
        self.borrow_games(&mut played);
        self.window.push(round, &played.samples, self.counters.window_capacity(&self.settings));
        self.metrics.samples = self.counters.samples;
        self.metrics.learning_rate = (learning_rate * 1e9).round() / 1e9;
        self.metrics.steps = self.learner.steps();
        self.metrics.window = self.window.len() as u64;
        let move_digest = Some(played.statistics.move_digest);
        self.folder.hold_games(Shard { round, games: played.games, move_digest });
        self.is_logged = false;
        Ok(())
    }

    /// Says so if the round that took this `time` left threads without a job, or without a core.
    fn advise_on_threads(&mut self, played: &Played, jobs: usize, time: Duration) {
        let own = self.pool.current_num_threads();
        let remote = self.workers.iter().map(|worker| worker.threads).sum();
        let threads = if self.dispatcher.is_some() { remote } else { own };
        let mut advice = Vec::new();
        if played.samples.len() as u64 >= self.settings.run.round_samples {
            advice.extend(self.adviser.consider_jobs(jobs, threads));
        }
        // A thread that waits for a GPU is busy, and uses no core.
        if self.dispatcher.is_none() && self.device == Device::Cpu {
            let work = time.mul_f64(self.metrics.threads_busy * own as f64);
            advice.extend(self.adviser.consider_machine(work, own, machine::processor_time));
        }
        advice.into_iter().for_each(|advice| (self.watcher)(Event::Notice(advice)));
    }

    /// Plays the jobs while the learner takes the steps that it owes, and then updates the network.
    fn play_and_learn(&mut self, jobs: &[Job]) -> Result<(Played, StepTotals), Halt> {
        let mut counters = self.counters;
        let steps = Steps {
            count: counters.take_steps(&self.settings),
            learning_rate: counters.learning_rate(&self.settings),
            random: Random::stream(self.seed, &[BATCHES, self.learner.steps()]),
            learner: self.learner.clone(),
            window: &self.window,
            averaged: &self.averaged,
            kept: counters.averaging(&self.settings),
            device: self.device,
        };
        let model = self.dispatcher.as_ref().map(|_| self.model());
        let Trainer { game, settings, player, pool, stop, folder, clock, watcher, .. } = self;
        let learners = (self.learner_share * pool.current_num_threads() as f64).ceil().max(1.0);
        let round =
            Round { game: *game, settings, player, pool, learners: learners as usize, stop };
        let (played, learnt) = match self.dispatcher.as_mut().zip(model) {
            None => round.run(jobs, steps, || Ok(folder.write_games()?))?,
            Some((dispatcher, model)) => {
                dispatcher.post(counters.round + 1, &model, jobs);
                let mut played = Played::default();
                let (_, learnt) = round.run(&[], steps, || {
                    folder.write_games()?;
                    played = remote::gather(&round, jobs.len(), dispatcher, clock, *watcher)?;
                    Ok(())
                })?;
                (played, learnt)
            }
        };

        let Learnt { learner, averaged, player, totals } = learnt;
        self.learner_share = totals.busy.div_duration_f64(totals.busy + played.busy);
        self.counters = Counters { seconds: self.clock.now().as_secs_f64(), ..counters };
        self.learner = learner;
        self.averaged = averaged;
        self.player = player;
        Ok((played, totals))
    }

    fn has_games_to_borrow(&self, round: u64) -> bool {
        self.history.borrows_until.is_some_and(|last| round <= last)
    }

    /// Adds its share of `run.learn_from` to the games of a round that is over.
    fn borrow_games(&mut self, played: &mut Played) {
        let round = self.counters.round;
        if !self.has_games_to_borrow(round) {
            return;
        }
        match self.folder.states().borrowed(round, self.game, self.averaged.layout, &self.settings)
        {
            Ok(borrowed) => {
                self.counters.add_samples(borrowed.samples.len() as u64, &self.settings);
                played.merge(borrowed);
            }
            Err(fault) => (self.watcher)(Event::Warning(format!("run.learn_from: {fault}"))),
        }
    }

    fn measure_strength(&mut self, games: u64) -> Result<(), Halt> {
        if games == 0 {
            return Ok(());
        }
        let seed = Random::stream(self.seed, &[MATCHES, self.counters.round]).random();
        let strength_test = &self.strength_test;
        let network = self.player.network();
        let stop = self.stop;
        let measure = || {
            let strength = strength_test.play(network, games as usize, seed, stop)?;
            Ok((strength, strength_test.favourite_openings(network)))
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
        let progress = self.counters.progress(&self.settings);
        let budget = self.settings.budget();
        (self.watcher)(Event::Round {
            metrics: &self.metrics,
            budget,
            progress,
            workers: &self.workers,
        });
        for advice in self.adviser.consider(&self.metrics) {
            (self.watcher)(Event::Warning(advice));
        }
        Ok(())
    }
}
