//! A worker's threads, each of which takes a job, plays it and sends the games.
//!
//! Early in a round, each takes its next job while it plays, which hides the round trip. Near the
//! end none does, since another worker may be idle.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use async_nats::jetstream::{AckKind, Message};
use crownhead_net::Model;
use crownhead_selfplay::{Job, JobOutput};
use futures_util::future::{try_join, try_join_all};
use tokio::sync::{Mutex, watch};
use tokio::task::{JoinError, spawn_blocking};
use tokio::time::sleep;

use crate::ClusterError;
use crate::link::Link;
use crate::news::{Outbox, printable};
use crate::queue::Queue;
use crate::wire::{self, JobId, JobResult, LARGEST_RESULT, Order, Unreadable};

const RETRY: Duration = Duration::from_millis(200);
/// Beyond one for each thread, which is usual when the trainer makes the queue anew.
const FAILURES_WORTH_A_WARNING: usize = 10;

pub type Play = dyn Fn(&Job, &AtomicBool) -> Option<JobOutput> + Send + Sync;
pub type Load = dyn Fn(&Model) -> Result<Arc<Play>, String> + Send + Sync;
/// Room for a job that a thread has taken from the queue.
type Slot = RefCell<Option<Rc<Message>>>;

pub struct Pool {
    pub link: Link,
    pub news: Outbox,
    pub games: Cell<u64>,
    worker: u64,
    load: Arc<Load>,
    /// Attempts in a row to get at the queue.
    failures: Cell<usize>,
    /// Each thread's job, and its next.
    held: Vec<[Slot; 2]>,
}

/// The work for one start of the trainer. Dropping it stops the threads.
struct JobRunner<'a> {
    pool: &'a Pool,
    queue: Queue,
    /// The latest model. One thread fetches it while the others wait.
    player: Mutex<Option<Loaded>>,
    abandon: Arc<AtomicBool>,
}

struct Loaded {
    round: u64,
    checksum: u32,
    play: Arc<Play>,
}

/// Why a job was not played.
enum JobError {
    /// Nobody can play it. If the trainer still needs it, it posts it again.
    Unplayable,
    /// Another worker may do better, or this one later.
    Temporary,
    Fatal(ClusterError),
}

impl Pool {
    pub fn new(link: Link, worker: u64, threads: usize, load: Arc<Load>, news: Outbox) -> Pool {
        let held = vec![Default::default(); threads];
        Pool { link, news, games: Cell::new(0), worker, load, failures: Cell::new(0), held }
    }

    /// Plays while there is a trainer.
    pub async fn serve(&self, mut trainer: watch::Receiver<Option<u64>>) -> ClusterError {
        loop {
            let is_there = trainer.borrow_and_update().is_some();
            tokio::select! {
                _ = trainer.changed() => self.hand_back().await,
                Err(error) = self.run_jobs(), if is_there => return error,
            }
        }
    }

    /// Tells the server that the jobs are still being played.
    pub async fn report_progress(&self) {
        let held: Vec<_> =
            self.held.iter().flatten().filter_map(|job| job.borrow().clone()).collect();
        for job in held {
            self.answer(&job, AckKind::Progress).await;
        }
    }

    pub async fn hand_back(&self) {
        for job in self.held.iter().flatten().filter_map(RefCell::take) {
            self.answer(&job, AckKind::Nak(None)).await;
        }
    }

    /// If an answer is lost, the job is played twice at worst.
    async fn answer(&self, job: &Message, answer: AckKind) {
        if self.link.is_up() {
            let _ = job.ack_with(answer).await;
        }
    }

    /// Gives nothing, after a pause, if the queue cannot be reached.
    async fn attempt<T>(
        &self,
        work: impl Future<Output = Result<T, async_nats::Error>>,
    ) -> Option<T> {
        let outcome = self.link.unless_lost(work).await;
        self.failures
            .update(|count| if outcome.is_err() && self.link.is_up() { count + 1 } else { 0 });
        if let Err(error) = &outcome {
            if self.failures.get() == FAILURES_WORTH_A_WARNING + self.held.len() {
                let cause = printable(&error.to_string(), 300);
                self.news.warn_once(format!("cannot get at the work queue ({cause}): trying on"));
            }
            sleep(RETRY).await;
        }
        outcome.ok()
    }

    async fn run_jobs(&self) -> Result<(), ClusterError> {
        let queue = loop {
            if let Some(queue) = self.attempt(Queue::find(&self.link)).await {
                break queue;
            }
        };
        let runner =
            JobRunner { pool: self, queue, player: Mutex::default(), abandon: Arc::default() };
        try_join_all(self.held.iter().map(|held| runner.thread(held))).await.map(drop)
    }
}

impl JobRunner<'_> {
    async fn thread(&self, [playing, next]: &[Slot; 2]) -> Result<(), ClusterError> {
        loop {
            let Some(job) = next.take() else {
                self.take_into(next).await;
                continue;
            };
            playing.replace(Some(job.clone()));
            let order = wire::open::<Order>(&job.payload);
            let is_early = order.as_ref().is_ok_and(|order| order.is_early);
            let take_ahead = async {
                if is_early {
                    self.take_into(next).await;
                }
                Ok(())
            };
            let play = async {
                let answer = match self.play(order).await {
                    Ok(()) | Err(JobError::Unplayable) => AckKind::Ack,
                    Err(JobError::Temporary) => AckKind::Nak(None),
                    Err(JobError::Fatal(error)) => return Err(error),
                };
                playing.take();
                self.pool.answer(&job, answer).await;
                if matches!(answer, AckKind::Nak(_)) {
                    sleep(RETRY).await;
                }
                Ok(())
            };
            try_join(play, take_ahead).await?;
        }
    }

    async fn take_into(&self, slot: &Slot) {
        let taken = self.pool.attempt(self.queue.take()).await;
        slot.replace(taken.flatten().map(Rc::new));
    }

    async fn play(&self, order: Result<Order, Unreadable>) -> Result<(), JobError> {
        let Pool { link, news, games, worker, .. } = self.pool;
        let Order { id, job, .. } = order.map_err(|fault| match fault {
            Unreadable::Format(format) => JobError::Fatal(other_format(format)),
            Unreadable::Malformed(_) => {
                news.warn_once(format!("set aside a job: {fault}"));
                JobError::Unplayable
            }
        })?;
        let play = self.player(&id).await?;
        let abandon = self.abandon.clone();
        let worker = *worker;
        let size = link.part_size();
        let parts = spawn_blocking(move || {
            let start = Instant::now();
            let output = play(&job, &abandon)?;
            let busy_microseconds = start.elapsed().as_micros() as u64;
            Some(JobResult { busy_microseconds, output }.parts(&id, worker, size))
        });
        for part in parts.await.map_err(panicked)?.ok_or(JobError::Temporary)? {
            if part.total > LARGEST_RESULT {
                return Err(JobError::Fatal(ClusterError::Refused(format!(
                    "a job's games take more than {} MiB: lower the trainer's selfplay.job_games",
                    LARGEST_RESULT >> 20
                ))));
            }
            link.send(&part).await;
        }
        games.update(|games| games + job.games() as u64);
        Ok(())
    }

    async fn player(&self, id: &JobId) -> Result<Arc<Play>, JobError> {
        let mut latest = self.player.lock().await;
        let round = id.round;
        let checksum = id.model;
        if let Some(it) = latest.as_ref().filter(|it| (it.round, it.checksum) == (round, checksum))
        {
            return Ok(it.play.clone());
        }
        let bytes = self.pool.link.unless_lost(self.queue.model(round)).await.map_err(|error| {
            let cause = printable(&error.to_string(), 300);
            self.pool.news.warn_once(format!("cannot fetch a model ({cause}): trying on"));
            JobError::Temporary
        })?;
        let bytes =
            bytes.filter(|it| crc32fast::hash(it) == checksum).ok_or(JobError::Unplayable)?;
        let load = self.pool.load.clone();
        let loaded = spawn_blocking(move || {
            load(&Model::from_bytes(&bytes).map_err(|error| error.to_string())?)
        });
        let play = loaded.await.map_err(panicked)?.map_err(|reason| {
            JobError::Fatal(ClusterError::Refused(format!("cannot play this run: {reason}")))
        })?;
        *latest = Some(Loaded { round, checksum, play: play.clone() });
        Ok(play)
    }
}

impl Drop for JobRunner<'_> {
    fn drop(&mut self) {
        self.abandon.store(true, Ordering::Relaxed);
    }
}

pub fn other_format(format: u32) -> ClusterError {
    ClusterError::Refused(format!(
        "the trainer's messages have format {format}, and this worker's have format {}: install the same version of Crownhead on both",
        wire::FORMAT
    ))
}

fn panicked(error: JoinError) -> JobError {
    JobError::Fatal(ClusterError::Failed(format!("self-play failed: {error}")))
}
