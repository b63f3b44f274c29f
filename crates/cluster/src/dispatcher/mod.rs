//! The trainer's end.

mod collector;
mod heartbeat;
mod publisher;
mod roster;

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

pub use collector::Delivery;
use collector::{Collector, Fault};
use publisher::Pending;
use roster::Roster;
pub use roster::WorkerRate;

use crate::link::{Background, CLOSING_TIME, Link, until_set};
use crate::news::{Outbox, locked};
use crate::queue::Queue;
use crate::wire::{Bulletin, Message, Part, Refusal, Stage};
use crate::{Cluster, ClusterError, News};

/// How long [`Dispatcher::receive`] waits.
const RECEIVE_WAIT: Duration = Duration::from_millis(50);
/// After this long without a result, the queue is checked for jobs that have been lost.
const QUIET_TIME: Duration = Duration::from_millis(500);
/// With no result for this long, and ten times the slowest job so far, a worker may be stuck.
const STALL: Duration = Duration::from_secs(10);
/// Past this many results that are set aside, only each doubling gets a warning.
const FAULTS_NAMED: u64 = 16;

/// Hands a trainer's jobs to the workers of a [`Cluster`], and checks what they send back.
///
/// Dropping it clears the server and tells the workers to wait for the run to be resumed.
pub struct Dispatcher {
    link: Link,
    url: String,
    trainer: u64,
    stage: Stage,
    news: Outbox,
    roster: Arc<Mutex<Roster>>,
    results: Subscriber,
    pending: watch::Sender<Pending>,
    publisher: JoinHandle<()>,
    publishing_fails: Arc<AtomicBool>,
    /// It ends if an older trainer turns out to have the run's name.
    heartbeat: JoinHandle<()>,
    collector: Collector,
    model: Arc<[u8]>,
    quiet_since: Instant,
    is_waiting: bool,
    /// Since the last result, not counting any time without workers.
    stalled_since: Instant,
    slowest_job: Option<Duration>,
    faults: u64,
    background: Background,
}

impl Dispatcher {
    /// Connects, and sets the run up on the server, unless `stop` is set first.
    pub fn start(cluster: &Cluster, stop: &AtomicBool) -> Result<Option<Dispatcher>, ClusterError> {
        let background = Background::start(Builder::new_multi_thread().worker_threads(1))?;
        let trainer = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos() as u64;
        let news = Outbox::default();
        let roster = Arc::<Mutex<Roster>>::default();
        let (pending, to_post) = watch::channel(Pending::default());
        let publishing_fails = Arc::<AtomicBool>::default();
        let set_up = async {
            let link = Link::open(cluster, &news).await?;
            if heartbeat::is_taken(&link).await {
                return Err(taken(&link));
            }
            let queue = Queue::create(&link).await.map_err(|error| {
                ClusterError::Refused(format!(
                    "the server at {} gives no JetStream work queue ({error}): start it as `nats-server -js`, and let this user keep streams in memory",
                    cluster.url()
                ))
            })?;
            let results = link.listen(Part::TOPIC).await?;
            let heartbeat =
                heartbeat::spawn(link.clone(), trainer, roster.clone(), news.clone()).await?;
            let publisher = publisher::run(
                link.clone(),
                queue,
                to_post,
                publishing_fails.clone(),
                news.clone(),
            );
            let publisher = tokio::spawn(publisher);
            Ok(Some((link, results, heartbeat, publisher)))
        };
        let started = background.block_on(async {
            tokio::select! { started = set_up => started, () = until_set(stop) => Ok(None) }
        })?;
        Ok(started.map(|(link, results, heartbeat, publisher)| Dispatcher {
            collector: Collector::new(cluster.run(), trainer, 0, &[], &[]),
            link,
            url: cluster.url().to_owned(),
            trainer,
            stage: Stage::Stopped,
            news,
            roster,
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
            faults: 0,
            background,
        }))
    }

    /// Begins a round, whose number is above the last one's. It does not wait for the server.
    pub fn post(&mut self, round: u64, model: &Model, jobs: &[Job]) {
        self.model = model.to_bytes().into();
        self.collector = Collector::new(&self.link.run, self.trainer, round, &self.model, jobs);
        self.stalled_since = Instant::now();
        self.post_what_is_missing(false);
    }

    /// Waits a moment for the games of a job, and gives each job of the round once. Call it until
    /// all have come: meanwhile it posts again whatever has been lost.
    pub fn receive<G: Game>(&mut self, game: &G) -> Result<Option<Delivery>, ClusterError> {
        if self.heartbeat.is_finished() {
            return Err(taken(&self.link));
        }
        let message =
            self.background.block_on(async { timeout(RECEIVE_WAIT, self.results.next()).await });
        let mut delivery = None;
        if let Ok(message) = message {
            let closed = || ClusterError::Failed("the connection to the server is closed".into());
            match self.collector.receive(game, &message.ok_or_else(closed)?.payload) {
                Ok(received) => delivery = received,
                Err(fault) => self.set_aside(fault),
            }
        }
        if let Some(delivery) = &delivery {
            let now = Instant::now();
            locked(&self.roster).credit(delivery.worker, delivery.harvest.games.len(), now);
            self.quiet_since = now;
            self.stalled_since = now;
            self.is_waiting = false;
            self.slowest_job = self.slowest_job.max(Some(delivery.busy));
        } else if self.quiet_since.elapsed() >= QUIET_TIME {
            let is_overdue = self.notice_stall();
            self.post_what_is_missing(is_overdue);
            self.mention_waiting();
        }
        Ok(delivery)
    }

    /// Whether jobs can reach any worker.
    pub fn has_workers(&self) -> bool {
        self.link.is_up()
            && !self.publishing_fails.load(Ordering::Relaxed)
            && !locked(&self.roster).is_empty()
    }

    /// The workers that are there now, in the order of their names.
    pub fn workers(&self) -> Vec<WorkerRate> {
        locked(&self.roster).rates(Instant::now())
    }

    /// What has happened since the last call.
    pub fn news(&self) -> impl Iterator<Item = News> + use<> {
        self.news.take().into_iter()
    }

    /// Clears the server, and tells the workers that the run is over.
    pub fn finish(mut self) {
        self.stage = Stage::Finished;
    }

    fn post_what_is_missing(&mut self, is_overdue: bool) {
        let (round, orders) = self.collector.missing(locked(&self.roster).threads());
        self.pending.send_replace(Pending { round, model: self.model.clone(), orders, is_overdue });
        self.quiet_since = Instant::now();
    }

    /// Each stall lengthens the wait for the next, so that copies of jobs do not pile up.
    fn notice_stall(&mut self) -> bool {
        if !self.has_workers() {
            self.stalled_since = Instant::now();
        }
        let waited = self.stalled_since.elapsed();
        if self.slowest_job.is_none_or(|slowest| waited < STALL + 10 * slowest) {
            return false;
        }
        self.stalled_since = Instant::now();
        self.slowest_job = Some(waited / 10);
        self.news.warn(format!(
            "no games for {} seconds, so a worker may be stuck: posting the missing jobs again",
            waited.as_secs()
        ));
        true
    }

    fn mention_waiting(&mut self) {
        let is_alone = locked(&self.roster).is_empty();
        if is_alone && !self.is_waiting && self.link.is_up() {
            self.is_waiting = true;
            self.news.notice(format!(
                "Waiting for a worker. Start one with: crownhead worker --nats {} --run {}",
                self.url, self.link.run
            ));
        }
        self.is_waiting &= is_alone;
    }

    fn set_aside(&mut self, Fault { worker, reason }: Fault) {
        self.faults += 1;
        if self.faults <= FAULTS_NAMED || self.faults.is_power_of_two() {
            let name = worker.and_then(|worker| locked(&self.roster).name(worker));
            let sender = name.map_or(String::new(), |name| format!(" from {name}"));
            self.news
                .warn(format!("set aside a result{sender}: {reason} ({} so far)", self.faults));
        }
        if let Some(worker) = worker {
            let refusal = Refusal { worker, reason };
            let _ = self
                .background
                .block_on(async { timeout(RECEIVE_WAIT, self.link.send(&refusal)).await });
        }
    }
}

impl Drop for Dispatcher {
    fn drop(&mut self) {
        let owns_name = !self.heartbeat.is_finished();
        self.heartbeat.abort();
        self.publisher.abort();
        let close = async {
            self.link.send(&Bulletin { trainer: self.trainer, stage: self.stage }).await;
            Queue::remove(&self.link).await;
        };
        if owns_name && self.link.is_up() {
            let _ = self.background.block_on(async { timeout(CLOSING_TIME, close).await });
        }
    }
}

fn taken(link: &Link) -> ClusterError {
    ClusterError::Refused(format!(
        "another trainer has the run {} on this server: stop that one, or choose another --run",
        link.run
    ))
}
