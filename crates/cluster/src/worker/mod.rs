//! The worker's side of a cluster: follows the trainer, and plays its jobs.

mod pool;

use std::fmt::Display;
use std::num::NonZeroUsize;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use crownhead_net::Model;
use crownhead_selfplay::{Job, JobOutput};
use futures_util::{StreamExt, stream};
use tokio::runtime::Builder;
use tokio::sync::watch;
use tokio::time::{sleep, timeout};

use pool::{LoadFn, PlayFn, WorkerPool, format_mismatch};

use crate::log::{LogBuffer, printable};
use crate::nats::{BackgroundRuntime, CLOSE_TIMEOUT, NatsClient, until_set};
use crate::wire::{
    self, HEARTBEAT_INTERVAL, HEARTBEAT_TIMEOUT, Rejection, RunStage, TrainerHeartbeat, WireError,
    WireMessage, WorkerHeartbeat,
};
use crate::{Cluster, ClusterError, LogMessage};

const MAX_THREADS: usize = 1024;
const PROGRESS_INTERVAL: Duration = Duration::from_secs(10);
/// A worker quits after this many rejected results, since it would only hold the run up.
const MAX_REJECTIONS: u32 = 3;

/// Plays the jobs of a run's trainer. It may start before the trainer, and outlasts its restarts.
pub struct Worker<'a> {
    cluster: &'a Cluster,
    name: String,
    threads: usize,
    stop: Arc<AtomicBool>,
    stays: bool,
}

/// What a worker has done when it stops.
#[derive(Clone, Copy, Debug)]
pub struct WorkerSummary {
    /// The number of games that the worker played.
    pub games: u64,
    /// Whether the run's budget is spent. If not, the worker was asked to stop.
    pub finished: bool,
}

impl<'a> Worker<'a> {
    /// A worker with a thread for each core, named after its machine and process.
    pub fn new(cluster: &'a Cluster) -> Worker<'a> {
        let host = gethostname::gethostname();
        let name = format!("{}-{}", host.to_string_lossy(), std::process::id());
        let cores = std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
        Worker { cluster, name, threads: 1, stop: Arc::default(), stays: false }.with_threads(cores)
    }

    /// Sets the name that the worker has in the trainer's progress.
    pub fn with_name(self, name: &str) -> Worker<'a> {
        Worker { name: printable(name, 64), ..self }
    }

    /// Plays this many jobs at once, up to 1,024.
    pub fn with_threads(self, threads: usize) -> Worker<'a> {
        Worker { threads: threads.clamp(1, MAX_THREADS), ..self }
    }

    /// Makes the worker hand its jobs back and return soon after this flag is set.
    pub fn with_stop(self, stop: Arc<AtomicBool>) -> Worker<'a> {
        Worker { stop, ..self }
    }

    /// Whether to wait for more work when the run has spent its budget.
    pub fn with_stay(self, stays: bool) -> Worker<'a> {
        Worker { stays, ..self }
    }

    /// Works until the run is over. `load` turns each round's model into a function that plays a
    /// job, and that returns `None` early if the flag passed to it is set.
    pub fn run<P, E>(
        self,
        load: impl Fn(&Model) -> Result<P, E> + Send + Sync + 'static,
        mut on_message: impl FnMut(LogMessage),
    ) -> Result<WorkerSummary, ClusterError>
    where
        P: Fn(&Job, &AtomicBool) -> Option<JobOutput> + Send + Sync + 'static,
        E: Display,
    {
        let load = move |model: &Model| match load(model) {
            Ok(play) => Ok(Arc::new(play) as Arc<PlayFn>),
            Err(error) => Err(error.to_string()),
        };
        self.run_boxed(Arc::new(load), &mut on_message)
    }

    fn run_boxed(
        &self,
        load: Arc<LoadFn>,
        on_message: &mut dyn FnMut(LogMessage),
    ) -> Result<WorkerSummary, ClusterError> {
        // Each thread that plays may need another to encode its games. The client needs some of its
        // own, for files and for looking up names.
        let threads = 2 * self.threads + 4;
        let runtime =
            BackgroundRuntime::start(Builder::new_current_thread().max_blocking_threads(threads))?;
        let log = LogBuffer::default();
        let relay = async {
            loop {
                sleep(Duration::from_millis(100)).await;
                log.take().into_iter().for_each(&mut *on_message);
            }
        };
        let summary = runtime.block_on(async {
            tokio::select! { summary = self.work(load, &log) => summary, never = relay => never }
        });
        log.take().into_iter().for_each(on_message);
        summary
    }

    async fn work(
        &self,
        load: Arc<LoadFn>,
        log: &LogBuffer,
    ) -> Result<WorkerSummary, ClusterError> {
        let nats = tokio::select! {
            nats = NatsClient::open(self.cluster, log) => nats?,
            () = until_set(&self.stop) => return Ok(WorkerSummary { games: 0, finished: false }),
        };
        let url = self.cluster.url();
        let run = self.cluster.run();
        log.notice(format!("Worker {} is waiting for the trainer of {run} at {url}.", self.name));
        let heartbeat = WorkerHeartbeat {
            worker: rand::random(),
            name: self.name.clone(),
            threads: self.threads as u16,
            program: wire::PROGRAM_VERSION.to_owned(),
            is_leaving: false,
        };
        let pool = WorkerPool::new(nats, heartbeat.worker, self.threads, load, log.clone());
        let (trainer, trainer_receiver) = watch::channel(None);
        let finished = tokio::select! {
            biased;
            () = until_set(&self.stop) => Ok(false),
            outcome = self.follow_trainer(&pool, &heartbeat, &trainer) => outcome.map(|()| true),
            error = pool.serve(trainer_receiver) => Err(error),
            never = send_heartbeats(&pool, &heartbeat) => never,
        };
        let close = async {
            pool.return_jobs().await;
            pool.nats.send(&WorkerHeartbeat { is_leaving: true, ..heartbeat }).await;
            pool.nats.wait_until_sent().await;
        };
        if pool.nats.is_up() {
            let _ = timeout(CLOSE_TIMEOUT, close).await;
        }
        Ok(WorkerSummary { games: pool.games.get(), finished: finished? })
    }

    /// Keeps `trainer` set to the id of the live trainer, or `None`. Returns when the run is over.
    async fn follow_trainer(
        &self,
        pool: &WorkerPool,
        heartbeat: &WorkerHeartbeat,
        trainer: &watch::Sender<Option<u64>>,
    ) -> Result<(), ClusterError> {
        let WorkerPool { nats, log, .. } = pool;
        let heartbeats = nats.subscribe(TrainerHeartbeat::TOPIC).await?;
        let mut messages = stream::select(heartbeats, nats.subscribe(Rejection::TOPIC).await?);
        let mut rejections = 0;
        loop {
            let received = match timeout(HEARTBEAT_TIMEOUT, messages.next()).await {
                Ok(None) => {
                    return Err(ClusterError::Failed("the connection is closed".to_owned()));
                }
                Ok(Some(message)) if message.subject.ends_with(Rejection::TOPIC) => {
                    if let Ok(Rejection { worker, reason }) = wire::open(&message.payload)
                        && worker == heartbeat.worker
                    {
                        rejections += 1;
                        report_rejection(&reason, rejections, log)?;
                    }
                    continue;
                }
                Ok(Some(message)) => match wire::open::<TrainerHeartbeat>(&message.payload) {
                    Ok(received) => Some(received),
                    Err(WireError::Format(format)) => return Err(format_mismatch(format)),
                    Err(WireError::Malformed(_)) => continue,
                },
                Err(_) => None,
            };
            if received.is_some_and(|it| it.stage == RunStage::Finished) && !self.stays {
                return Ok(());
            }
            let now = received.filter(|it| it.stage == RunStage::Training).map(|it| it.trainer);
            if !trainer.send_if_modified(|before| std::mem::replace(before, now) != now) {
                continue;
            }
            if now.is_some() {
                log.notice("The trainer is there. Playing its jobs.".to_owned());
                nats.send(heartbeat).await;
            } else {
                log.notice("The trainer is gone. Waiting for it.".to_owned());
            }
        }
    }
}

/// Warns about the `count`th rejection of this worker's games, or fails if that is too many.
fn report_rejection(reason: &str, count: u32, log: &LogBuffer) -> Result<(), ClusterError> {
    let text = format!("the trainer set this worker's games aside: {}", printable(reason, 300));
    if count < MAX_REJECTIONS {
        log.warn(text);
        return Ok(());
    }
    Err(ClusterError::Failed(format!("{text}. Run the trainer's program here, on a sound machine")))
}

/// Tells the trainer and the server that this worker is alive, and logs its speed. Never returns.
async fn send_heartbeats<T>(pool: &WorkerPool, heartbeat: &WorkerHeartbeat) -> T {
    let mut since = Instant::now();
    let mut before = 0;
    loop {
        pool.nats.send(heartbeat).await;
        pool.report_progress().await;
        sleep(HEARTBEAT_INTERVAL).await;
        let games = pool.games.get();
        if since.elapsed() >= PROGRESS_INTERVAL {
            if games > before {
                let rate = (games - before) as f64 / since.elapsed().as_secs_f64();
                pool.log.notice(format!("{games} games | {rate:.1} games/s"));
            }
            since = Instant::now();
            before = games;
        }
    }
}
