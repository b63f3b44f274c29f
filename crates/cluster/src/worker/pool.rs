//! A worker's threads, each of which takes a job, plays it and sends the games.
//!
//! Early in a round, a thread's next job is prefetched and queued while it plays, so that it never
//! sleeps and its caches stay warm. Near the end none is, since another worker may be idle.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use async_nats::jetstream::{AckKind, Message};
use crownhead_net::Model;
use crownhead_selfplay::{Job, JobOutput};
use futures_util::future::{try_join, try_join_all};
use tokio::sync::{Mutex, oneshot, watch};
use tokio::task::{JoinError, spawn_blocking};
use tokio::time::sleep;

use crate::ClusterError;
use crate::log::{LogBuffer, printable};
use crate::nats::NatsClient;
use crate::queue::JobQueue;
use crate::wire::{self, JobId, JobRequest, JobResult, MAX_RESULT_BYTES, WireError};

const RETRY_DELAY: Duration = Duration::from_millis(200);
/// One failure for each thread is normal when the trainer recreates the queue. A warning is given
/// after this many more.
const FAILURES_BEFORE_WARNING: usize = 10;

/// Plays a job, or returns `None` early once the flag is set.
pub type PlayFn = dyn Fn(&Job, &AtomicBool) -> Option<JobOutput> + Send + Sync;
/// Turns a model into the function that plays jobs with it.
pub type LoadFn = dyn Fn(&Model) -> Result<Arc<PlayFn>, String> + Send + Sync;
/// The playing of one job.
type Task = Box<dyn FnOnce() + Send>;
/// Room for a job that a thread has taken from the queue.
type Slot = RefCell<Option<Rc<Message>>>;

/// The state that a worker's threads share. It lives on the async thread, hence the cells.
pub struct WorkerPool {
    pub nats: NatsClient,
    pub log: LogBuffer,
    pub games: Cell<u64>,
    worker: u64,
    load: Arc<LoadFn>,
    /// The number of consecutive failures to reach the queue.
    failures: Cell<usize>,
    /// Each thread's two slots, which take turns to hold the job in play and the prefetched one.
    held: Vec<[Slot; 2]>,
}

/// Plays jobs until the trainer stops or restarts. Dropping it stops the threads.
struct JobRunner<'a> {
    pool: &'a WorkerPool,
    queue: JobQueue,
    /// The latest model. One thread fetches it while the others wait.
    player: Mutex<Option<LoadedModel>>,
    abandon: Arc<AtomicBool>,
}

struct LoadedModel {
    round: u64,
    checksum: u32,
    play: Arc<PlayFn>,
}

/// Why a job was not played.
enum JobError {
    /// No worker can play the job. The trainer posts it again if it is still needed.
    Unplayable,
    /// Another worker may be able to play the job, or this one may later.
    Temporary,
    Fatal(ClusterError),
}

impl From<JoinError> for JobError {
    fn from(error: JoinError) -> JobError {
        JobError::Fatal(panicked(error))
    }
}

impl WorkerPool {
    pub fn new(
        nats: NatsClient,
        worker: u64,
        threads: usize,
        load: Arc<LoadFn>,
        log: LogBuffer,
    ) -> WorkerPool {
        let held = vec![Default::default(); threads];
        WorkerPool { nats, log, games: Cell::new(0), worker, load, failures: Cell::new(0), held }
    }

    /// Plays jobs whenever there is a trainer. Returns only on a fatal error.
    pub async fn serve(&self, mut trainer: watch::Receiver<Option<u64>>) -> ClusterError {
        loop {
            let is_there = trainer.borrow_and_update().is_some();
            tokio::select! {
                _ = trainer.changed() => self.return_jobs().await,
                Err(error) = self.run_jobs(), if is_there => return error,
            }
        }
    }

    /// Tells the server that the jobs are still being played.
    pub async fn report_progress(&self) {
        let held: Vec<_> =
            self.held.iter().flatten().filter_map(|job| job.borrow().clone()).collect();
        for job in held {
            self.acknowledge(&job, AckKind::Progress).await;
        }
    }

    /// Puts the held jobs back on the queue, for other workers.
    pub async fn return_jobs(&self) {
        for job in self.held.iter().flatten().filter_map(RefCell::take) {
            self.acknowledge(&job, AckKind::Nak(None)).await;
        }
    }

    /// Errors are ignored: if an acknowledgement is lost, the job is played twice at worst.
    async fn acknowledge(&self, job: &Message, ack: AckKind) {
        if self.nats.is_up() {
            let _ = job.ack_with(ack).await;
        }
    }

    /// Runs a request to the queue. If the request fails, this pauses and returns `None`.
    async fn attempt<T>(
        &self,
        work: impl Future<Output = Result<T, async_nats::Error>>,
    ) -> Option<T> {
        let outcome = self.nats.unless_lost(work).await;
        self.failures
            .update(|count| if outcome.is_err() && self.nats.is_up() { count + 1 } else { 0 });
        if let Err(error) = &outcome {
            if self.failures.get() == FAILURES_BEFORE_WARNING + self.held.len() {
                let cause = printable(&error.to_string(), 300);
                self.log.warn_once(format!("cannot get at the work queue ({cause}): trying on"));
            }
            sleep(RETRY_DELAY).await;
        }
        outcome.ok()
    }

    async fn run_jobs(&self) -> Result<(), ClusterError> {
        let queue = loop {
            if let Some(queue) = self.attempt(JobQueue::find(&self.nats)).await {
                break queue;
            }
        };
        let runner =
            JobRunner { pool: self, queue, player: Mutex::default(), abandon: Arc::default() };
        try_join_all(self.held.iter().map(|held| runner.thread(held))).await.map(drop)
    }
}

impl JobRunner<'_> {
    /// Runs one thread, and a loop for each of its slots that keeps it supplied.
    async fn thread(&self, slots: &[Slot; 2]) -> Result<(), ClusterError> {
        let (tasks, queued) = mpsc::channel::<Task>();
        let thread = spawn_blocking(move || queued.into_iter().for_each(|task| task()));
        let turn = Mutex::new(());
        let supply = try_join_all(slots.iter().map(|slot| self.supply(slot, &turn, &tasks)));
        try_join(async { thread.await.map_err(panicked) }, supply).await.map(drop)
    }

    /// Takes one job after another, whenever it has the thread's `turn` to do so.
    async fn supply(
        &self,
        slot: &Slot,
        turn: &Mutex<()>,
        tasks: &mpsc::Sender<Task>,
    ) -> Result<(), ClusterError> {
        loop {
            let turn = turn.lock().await;
            let Some(job) = self.pool.attempt(self.queue.take()).await.flatten() else { continue };
            let job = Rc::new(job);
            slot.replace(Some(job.clone()));
            let request = wire::open::<JobRequest>(&job.payload);
            // Keeping the turn stops the other slot from prefetching.
            let _turn = (!request.as_ref().is_ok_and(|request| request.is_early)).then_some(turn);
            let ack = match self.play(request, tasks).await {
                Ok(()) | Err(JobError::Unplayable) => AckKind::Ack,
                Err(JobError::Temporary) => AckKind::Nak(None),
                Err(JobError::Fatal(error)) => return Err(error),
            };
            slot.take();
            self.pool.acknowledge(&job, ack).await;
            if matches!(ack, AckKind::Nak(_)) {
                sleep(RETRY_DELAY).await;
            }
        }
    }

    async fn play(
        &self,
        request: Result<JobRequest, WireError>,
        tasks: &mpsc::Sender<Task>,
    ) -> Result<(), JobError> {
        let WorkerPool { nats, log, games, worker, .. } = self.pool;
        let JobRequest { id, job, .. } = request.map_err(|error| match error {
            WireError::Format(format) => JobError::Fatal(format_mismatch(format)),
            WireError::Malformed(_) => {
                log.warn_once(format!("set aside a job: {error}"));
                JobError::Unplayable
            }
        })?;
        let play = self.player(&id).await?;
        let abandon = self.abandon.clone();
        let worker = *worker;
        let size = nats.part_size();
        let (done, result) = oneshot::channel();
        let task = move || {
            let start = Instant::now();
            if let Some(output) = play(&job, &abandon) {
                let busy_microseconds = start.elapsed().as_micros() as u64;
                let _ = done.send(JobResult { busy_microseconds, output });
            }
        };
        tasks.send(Box::new(task)).map_err(|_| JobError::Temporary)?;
        let result = result.await.map_err(|_| JobError::Temporary)?;
        let parts = spawn_blocking(move || result.parts(&id, worker, size));
        for part in parts.await? {
            if part.total > MAX_RESULT_BYTES {
                return Err(JobError::Fatal(ClusterError::Refused(format!(
                    "a job's games take more than {} MiB: lower the trainer's selfplay.job_games",
                    MAX_RESULT_BYTES >> 20
                ))));
            }
            nats.send(&part).await;
        }
        games.update(|games| games + job.games() as u64);
        Ok(())
    }

    /// The function that plays with a job's model, which is downloaded if it is not the latest.
    async fn player(&self, id: &JobId) -> Result<Arc<PlayFn>, JobError> {
        let mut latest = self.player.lock().await;
        let &JobId { round, model: checksum, .. } = id;
        if let Some(it) = latest.as_ref().filter(|it| (it.round, it.checksum) == (round, checksum))
        {
            return Ok(it.play.clone());
        }
        let bytes = self.pool.nats.unless_lost(self.queue.model(round)).await.map_err(|error| {
            let cause = printable(&error.to_string(), 300);
            self.pool.log.warn_once(format!("cannot fetch a model ({cause}): trying on"));
            JobError::Temporary
        })?;
        let bytes =
            bytes.filter(|it| crc32fast::hash(it) == checksum).ok_or(JobError::Unplayable)?;
        let load = self.pool.load.clone();
        let loaded = spawn_blocking(move || {
            load(&Model::from_bytes(&bytes).map_err(|error| error.to_string())?)
        });
        let play = loaded.await?.map_err(|reason| {
            JobError::Fatal(ClusterError::Refused(format!("cannot play this run: {reason}")))
        })?;
        *latest = Some(LoadedModel { round, checksum, play: play.clone() });
        Ok(play)
    }
}

impl Drop for JobRunner<'_> {
    fn drop(&mut self) {
        self.abandon.store(true, Ordering::Relaxed);
    }
}

pub fn format_mismatch(format: u32) -> ClusterError {
    ClusterError::Refused(format!(
        "the trainer's messages have format {format}, and this worker's have format {}: install the same version of Crownhead on both",
        wire::FORMAT
    ))
}

fn panicked(error: JoinError) -> ClusterError {
    ClusterError::Failed(format!("self-play failed: {error}"))
}
