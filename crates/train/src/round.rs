//! One round: self-play and the learner run side by side on one pool of threads.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::time::{Duration, Instant};

use crownhead_config::Settings;
use crownhead_net::Encoding;
use crownhead_selfplay::{Job, JobOutput};
use rayon::ThreadPool;

use crate::encoded_games::{EncodedGames, OrderedGames};
use crate::error::RoundAbort;
use crate::learner_task::{LearnerOutput, LearnerTask};
use crate::pool::catch_panic;
use crate::{SelfPlayer, TrainError};

/// A thread blocks when the channel holds this many unread results for each thread of the pool.
const MAX_RESULTS_PER_THREAD: usize = 8;

/// What a thread sends to the trainer: the games of the job with this index, or the learner's
/// output.
enum WorkResult {
    Job(usize, Box<EncodedGames>),
    Learner(Box<LearnerOutput>),
}

/// What the threads of a round share.
pub struct Round<'a, G> {
    pub game: &'a G,
    pub settings: &'a Settings,
    pub player: &'a SelfPlayer,
    pub pool: &'a ThreadPool,
    /// How many of the pool's threads play no games until the learner is done.
    pub learner_threads: usize,
    pub stop: &'a AtomicBool,
}

/// The jobs of a round. Any thread may take the next one.
struct JobQueue<'a> {
    jobs: &'a [Job],
    next: &'a AtomicUsize,
    abort: &'a AtomicBool,
    /// A send fails only when the round has been aborted.
    to_trainer: SyncSender<Result<WorkResult, RoundAbort>>,
}

impl<G: Encoding> Round<'_, G> {
    /// Plays the jobs and runs the learner's task. The calling thread runs `on_caller`, and then
    /// collects the results.
    pub fn run(
        &self,
        jobs: &[Job],
        task: LearnerTask,
        on_caller: impl FnOnce() -> Result<(), RoundAbort>,
    ) -> Result<(EncodedGames, LearnerOutput), RoundAbort> {
        let (to_trainer, results) =
            mpsc::sync_channel(MAX_RESULTS_PER_THREAD * self.pool.current_num_threads());
        let abort = &AtomicBool::new(false);
        let queue = &JobQueue { jobs, next: &AtomicUsize::new(0), abort, to_trainer };
        let task = &Mutex::new(Some(task));
        self.pool.in_place_scope(|scope| {
            // A rayon thread that waits for a slice of a batch steals any queued task, and a whole
            // job would stall the gradient step. So each thread is given a role instead.
            scope.spawn_broadcast(move |scope, thread| {
                if thread.index() >= self.learner_threads {
                    self.play_all(queue);
                } else if let Some(task) = task.lock().ok().and_then(|mut it| it.take()) {
                    let learn = || Ok(WorkResult::Learner(Box::new(task.run(abort)?)));
                    drop(queue.to_trainer.send(catch_panic(learn)));
                    (0..self.learner_threads)
                        .for_each(|_| scope.spawn(move |_| self.play_all(queue)));
                }
            });
            let collected = on_caller().and_then(|()| self.collect(jobs.len(), results));
            abort.store(true, Ordering::Relaxed);
            collected
        })
    }

    /// Waits for every job and for the learner, unless the run is stopped first.
    fn collect(
        &self,
        jobs: usize,
        results: Receiver<Result<WorkResult, RoundAbort>>,
    ) -> Result<(EncodedGames, LearnerOutput), RoundAbort> {
        let mut ordered = OrderedGames::default();
        let mut learner_output = None;
        while !self.stop.load(Ordering::Relaxed) {
            if let Some(learner_output) = learner_output.take_if(|_| ordered.jobs == jobs) {
                return Ok((ordered.encoded, learner_output));
            }
            let Ok(result) = results.recv_timeout(Duration::from_millis(50)) else { continue };
            match result? {
                WorkResult::Job(index, job) => ordered.add(index, *job),
                WorkResult::Learner(output) => learner_output = Some(*output),
            }
        }
        Err(RoundAbort::Stopped)
    }

    /// Plays jobs until none is left.
    fn play_all(&self, queue: &JobQueue) {
        loop {
            let index = queue.next.fetch_add(1, Ordering::Relaxed);
            let Some(job) = queue.jobs.get(index) else { return };
            let play = || Ok(WorkResult::Job(index, Box::new(self.play(job, queue.abort)?)));
            if queue.to_trainer.send(catch_panic(play)).is_err() {
                return;
            }
        }
    }

    fn play(&self, job: &Job, abort: &AtomicBool) -> Result<EncodedGames, RoundAbort> {
        let start = Instant::now();
        let output = self.player.play(self.game, job, abort).ok_or(RoundAbort::Stopped)?;
        let encoded = self.encode(output)?;
        Ok(EncodedGames { busy: start.elapsed(), ..encoded })
    }

    /// Turns a job's games into samples.
    pub fn encode(&self, output: JobOutput) -> Result<EncodedGames, TrainError> {
        let encoded = EncodedGames::new(self.game, self.player.layout, output.games, self.settings);
        let encoded = encoded.map_err(|error| {
            TrainError::Failed(format!("{error}: check the game with crownhead::check_game"))
        })?;
        Ok(EncodedGames { search_counts: output.counts, ..encoded })
    }
}
