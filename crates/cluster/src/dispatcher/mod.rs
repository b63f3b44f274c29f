//! The trainer's side of a cluster: posts jobs, and collects their games.

mod collector;
mod heartbeat;
mod publisher;
mod registry;

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant, SystemTime};

use async_nats::Subscriber;
use crownhead_net::Model;
use crownhead_rules::Game;
use crownhead_selfplay::Job;
use futures_util::StreamExt;
use tokio::runtime::Builder;
use tokio::sync::watch;
use tokio::task::JoinHandle;
use tokio::time::timeout;

pub use collector::FinishedJob;
use collector::{BadResult, Collector};
use publisher::PendingJobs;
pub use registry::WorkerRate;
use registry::WorkerRegistry;

use crate::log::{LogBuffer, locked};
use crate::nats::{BackgroundRuntime, CLOSE_TIMEOUT, NatsClient, until_set};
use crate::queue::JobQueue;
use crate::wire::{Rejection, ResultPart, RunStage, TrainerHeartbeat, WireMessage};
use crate::{Cluster, ClusterError, LogMessage};

/// How long [`Dispatcher::receive`] waits.
const RECEIVE_TIMEOUT: Duration = Duration::from_millis(50);
/// After this long without a result, the queue is checked for jobs that have been lost.
const REPOST_INTERVAL: Duration = Duration::from_millis(500);
/// A worker may be stuck if no result comes for `STALL_TIMEOUT + 10 * slowest_job`.
const STALL_TIMEOUT: Duration = Duration::from_secs(10);
/// After this many rejected results, a warning is given only when their count is a power of two.
const MAX_REJECTION_WARNINGS: u64 = 16;

/// Hands a trainer's jobs to the workers of a [`Cluster`], and checks what they send back.
///
/// Dropping it clears the server and tells the workers to wait for the run to be resumed.
pub struct Dispatcher {
    nats: NatsClient,
    url: String,
    trainer: u64,
    /// What the workers are told when the dispatcher is dropped.
    stage: RunStage,
    log: LogBuffer,
    registry: Arc<Mutex<WorkerRegistry>>,
    results: Subscriber,
    pending: watch::Sender<PendingJobs>,
    publisher: JoinHandle<()>,
    publishing_fails: Arc<AtomicBool>,
    /// This task ends if an older trainer turns out to have the run's name.
    heartbeat: JoinHandle<()>,
    collector: Collector,
    model: Arc<[u8]>,
    quiet_since: Instant,
    /// Whether the user has been told that there is no worker.
    is_waiting: bool,
    /// When the last result came, or when there was last no worker.
    stalled_since: Instant,
    slowest_job: Option<Duration>,
    rejections: u64,
    runtime: BackgroundRuntime,
}

impl Dispatcher {
    /// Connects, and sets the run up on the server. Returns `None` if `stop` is set first.
    pub fn start(cluster: &Cluster, stop: &AtomicBool) -> Result<Option<Dispatcher>, ClusterError> {
        let runtime = BackgroundRuntime::start(Builder::new_multi_thread().worker_threads(1))?;
        let trainer = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos() as u64;
        let log = LogBuffer::default();
        let registry = Arc::<Mutex<WorkerRegistry>>::default();
        let (pending, to_post) = watch::channel(PendingJobs::default());
        let publishing_fails = Arc::<AtomicBool>::default();
        let set_up = async {
            let nats = NatsClient::open(cluster, &log).await?;
            if heartbeat::is_run_taken(&nats).await {
                return Err(run_taken_error(&nats));
            }
            let queue = JobQueue::create(&nats).await.map_err(|error| {
                ClusterError::Refused(format!(
                    "the server at {} gives no JetStream work queue ({error}): start it as `nats-server -js`, and let this user keep streams in memory",
                    cluster.url()
                ))
            })?;
            let results = nats.subscribe(ResultPart::TOPIC).await?;
            let heartbeat =
                heartbeat::spawn(nats.clone(), trainer, registry.clone(), log.clone()).await?;
            let is_failing = publishing_fails.clone();
            let publisher = publisher::run(nats.clone(), queue, to_post, is_failing, log.clone());
            Ok(Some((nats, results, heartbeat, tokio::spawn(publisher))))
        };
        let started = runtime.block_on(async {
            tokio::select! { started = set_up => started, () = until_set(stop) => Ok(None) }
        })?;
        Ok(started.map(|(nats, results, heartbeat, publisher)| Dispatcher {
            collector: Collector::new(cluster.run(), trainer, 0, &[], &[]),
            nats,
            url: cluster.url().to_owned(),
            trainer,
            stage: RunStage::Stopped,
            log,
            registry,
            results,
            pending,
            publisher,
            publishing_fails,
            heartbeat,
            model: Arc::default(),
            quiet_since: Instant::now(),
            is_waiting: false,
            stalled_since: Instant::now(),
            slowest_job: None,
            rejections: 0,
            runtime,
        }))
    }

    /// Begins a round, whose number is above the last one's. It does not wait for the server.
    pub fn post(&mut self, round: u64, model: &Model, jobs: &[Job]) {
        self.model = model.to_bytes().into();
        self.collector = Collector::new(&self.nats.run, self.trainer, round, &self.model, jobs);
        self.stalled_since = Instant::now();
        self.post_missing(false);
    }

    /// Waits briefly for a finished job. Each job of the round is returned once. Call this until
    /// all have come, since it also reposts the jobs that have been lost.
    pub fn receive<G: Game>(&mut self, game: &G) -> Result<Option<FinishedJob>, ClusterError> {
        if self.heartbeat.is_finished() {
            return Err(run_taken_error(&self.nats));
        }
        let message =
            self.runtime.block_on(async { timeout(RECEIVE_TIMEOUT, self.results.next()).await });
        let mut finished = None;
        if let Ok(message) = message {
            let closed = || ClusterError::Failed("the connection to the server is closed".into());
            match self.collector.receive(game, &message.ok_or_else(closed)?.payload) {
                Ok(received) => finished = received,
                Err(rejected) => self.reject(rejected),
            }
        }
        if let Some(finished) = &finished {
            let now = Instant::now();
            locked(&self.registry).record_games(finished.worker, finished.output.games.len(), now);
            self.quiet_since = now;
            self.stalled_since = now;
            self.is_waiting = false;
            self.slowest_job = self.slowest_job.max(Some(finished.busy));
        } else if self.quiet_since.elapsed() >= REPOST_INTERVAL {
            let is_overdue = self.detect_stall();
            self.post_missing(is_overdue);
            self.log_if_waiting();
        }
        Ok(finished)
    }

    /// Whether jobs can reach any worker.
    pub fn has_workers(&self) -> bool {
        self.nats.is_up()
            && !self.publishing_fails.load(Ordering::Relaxed)
            && !locked(&self.registry).is_empty()
    }

    /// The workers that are connected, sorted by name.
    pub fn workers(&self) -> Vec<WorkerRate> {
        locked(&self.registry).rates(Instant::now())
    }

    /// The notices and warnings since the last call.
    pub fn take_log(&self) -> impl Iterator<Item = LogMessage> + use<> {
        self.log.take().into_iter()
    }

    /// Clears the server, and tells the workers that the run is over.
    pub fn finish(mut self) {
        self.stage = RunStage::Finished;
    }

    fn post_missing(&mut self, is_overdue: bool) {
        let (round, requests) = self.collector.missing(locked(&self.registry).threads());
        self.pending.send_replace(PendingJobs {
            round,
            model: self.model.clone(),
            requests,
            is_overdue,
        });
        self.quiet_since = Instant::now();
    }

    /// Whether results are overdue. Each stall lengthens the wait for the next, so that copies of
    /// jobs do not pile up.
    fn detect_stall(&mut self) -> bool {
        if !self.has_workers() {
            self.stalled_since = Instant::now();
        }
        let waited = self.stalled_since.elapsed();
        if self.slowest_job.is_none_or(|slowest| waited < STALL_TIMEOUT + 10 * slowest) {
            return false;
        }
        self.stalled_since = Instant::now();
        self.slowest_job = Some(waited / 10);
        self.log.warn(format!(
            "no games for {} seconds, so a worker may be stuck: posting the missing jobs again",
            waited.as_secs()
        ));
        true
    }

    fn log_if_waiting(&mut self) {
        let is_alone = locked(&self.registry).is_empty();
        if is_alone && !self.is_waiting && self.nats.is_up() {
            self.is_waiting = true;
            self.log.notice(format!(
                "Waiting for a worker. Start one with: crownhead worker --nats {} --run {}",
                self.url, self.nats.run
            ));
        }
        self.is_waiting &= is_alone;
    }

    fn reject(&mut self, BadResult { worker, reason }: BadResult) {
        self.rejections += 1;
        if self.rejections <= MAX_REJECTION_WARNINGS || self.rejections.is_power_of_two() {
            let name = worker.and_then(|worker| locked(&self.registry).name(worker));
            let sender = name.map_or(String::new(), |name| format!(" from {name}"));
            self.log
                .warn(format!("set aside a result{sender}: {reason} ({} so far)", self.rejections));
        }
        if let Some(worker) = worker {
            let rejection = Rejection { worker, reason };
            let _ = self
                .runtime
                .block_on(async { timeout(RECEIVE_TIMEOUT, self.nats.send(&rejection)).await });
        }
    }
}

impl Drop for Dispatcher {
    fn drop(&mut self) {
        let owns_name = !self.heartbeat.is_finished();
        self.heartbeat.abort();
        self.publisher.abort();
        let close = async {
            self.nats.send(&TrainerHeartbeat { trainer: self.trainer, stage: self.stage }).await;
            JobQueue::remove(&self.nats).await;
        };
        if owns_name && self.nats.is_up() {
            let _ = self.runtime.block_on(async { timeout(CLOSE_TIMEOUT, close).await });
        }
    }
}

fn run_taken_error(nats: &NatsClient) -> ClusterError {
    ClusterError::Refused(format!(
        "another trainer has the run {} on this server: stop that one, or choose another --run",
        nats.run
    ))
}
