//! One round: workers stream games in while the learner trains, all on one pool of threads.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::time::{Duration, Instant};

use crownhead_config::Settings;
use crownhead_net::Encoding;
use crownhead_selfplay::{Job, JobOutput};
use rayon::ThreadPool;

use crate::error::Halt;
use crate::played::{Gathered, Played};
use crate::pool::guarded;
use crate::steps::{Learnt, Steps};
use crate::{SelfPlayer, TrainError};

/// Finished jobs that may wait for each thread before its worker has to.
const BACKLOG: usize = 8;

enum Delivery {
    Job(usize, Box<Played>),
    Steps(Box<Learnt>),
}

pub struct Round<'a, G> {
    pub game: &'a G,
    pub settings: &'a Settings,
    pub player: &'a SelfPlayer,
    pub pool: &'a ThreadPool,
    /// How many of its threads keep to the learner until that is done.
    pub learners: usize,
    pub stop: &'a AtomicBool,
}

/// The jobs of a round, which any thread may take the next of.
struct Queue<'a> {
    jobs: &'a [Job],
    next: &'a AtomicUsize,
    abandon: &'a AtomicBool,
    /// A failed send means that the round has been given up.
    to_trainer: SyncSender<Result<Delivery, Halt>>,
}

impl<G: Encoding> Round<'_, G> {
    /// Plays the jobs and takes the steps. The calling thread runs `meanwhile`, and then puts the
    /// games together.
    pub fn run(
        &self,
        jobs: &[Job],
        steps: Steps,
        meanwhile: impl FnOnce() -> Result<(), Halt>,
    ) -> Result<(Played, Learnt), Halt> {
        let (to_trainer, deliveries) =
            mpsc::sync_channel(BACKLOG * self.pool.current_num_threads());
        let abandon = &AtomicBool::new(false);
        let queue = &Queue { jobs, next: &AtomicUsize::new(0), abandon, to_trainer };
        let steps = &Mutex::new(Some(steps));
        self.pool.in_place_scope(|scope| {
            // A thread that waits for a slice takes up any task in the pool, and a job would hold up
            // the whole step. So jobs are no tasks: each thread is told its part.
            scope.spawn_broadcast(move |scope, thread| {
                if thread.index() >= self.learners {
                    self.play_all(queue);
                } else if let Some(steps) = steps.lock().ok().and_then(|mut it| it.take()) {
                    let learn = || Ok(Delivery::Steps(Box::new(steps.take(abandon)?)));
                    drop(queue.to_trainer.send(guarded(learn)));
                    (0..self.learners).for_each(|_| scope.spawn(move |_| self.play_all(queue)));
                }
            });
            let collected = meanwhile().and_then(|()| self.collect(jobs.len(), deliveries));
            abandon.store(true, Ordering::Relaxed);
            collected
        })
    }

    fn collect(
        &self,
        jobs: usize,
        deliveries: Receiver<Result<Delivery, Halt>>,
    ) -> Result<(Played, Learnt), Halt> {
        let mut gathered = Gathered::default();
        let mut learnt = None;
        while !self.stop.load(Ordering::Relaxed) {
            if let Some(learnt) = learnt.take_if(|_| gathered.jobs == jobs) {
                return Ok((gathered.played, learnt));
            }
            match deliveries.recv_timeout(Duration::from_millis(50)) {
                Ok(delivery) => match delivery? {
                    Delivery::Job(number, job) => gathered.add(number, *job),
                    Delivery::Steps(taken) => learnt = Some(*taken),
                },
                Err(RecvTimeoutError::Timeout | RecvTimeoutError::Disconnected) => {}
            }
        }
        Err(Halt::Stopped)
    }

    fn play_all(&self, queue: &Queue) {
        loop {
            let number = queue.next.fetch_add(1, Ordering::Relaxed);
            let Some(job) = queue.jobs.get(number) else { return };
            let play = || Ok(Delivery::Job(number, Box::new(self.play(job, queue.abandon)?)));
            if queue.to_trainer.send(guarded(play)).is_err() {
                return;
            }
        }
    }

    fn play(&self, job: &Job, abandon: &AtomicBool) -> Result<Played, Halt> {
        let start = Instant::now();
        let output = self.player.play(self.game, job, abandon).ok_or(Halt::Stopped)?;
        let played = self.encode(output)?;
        Ok(Played { busy: start.elapsed(), ..played })
    }

    pub fn encode(&self, output: JobOutput) -> Result<Played, TrainError> {
        let played = Played::of(self.game, self.player.layout(), output.games, self.settings);
        let played = played.map_err(|error| {
            TrainError::Failed(format!("{error}: check the game with crownhead::check_game"))
        })?;
        Ok(Played { tally: output.tally, ..played })
    }
}
