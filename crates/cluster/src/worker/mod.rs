//! The end that plays.

mod pool;

use std::cell::Cell;
use std::fmt::Display;
use std::num::NonZeroUsize;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use crownhead_net::Model;
use crownhead_selfplay::{Job, JobOutput};
use futures_util::StreamExt;
use tokio::runtime::Builder;
use tokio::sync::watch;
use tokio::time::{sleep, timeout};

use pool::{Load, Play, Pool, other_format};

use crate::link::{Background, CLOSING_TIME, Link, until_set};
use crate::news::{Outbox, printable};
use crate::wire::{self, BEAT, Bulletin, Greeting, Message, Refusal, SILENCE, Stage, Unreadable};
use crate::{Cluster, ClusterError, News};

const MAX_THREADS: usize = 1024;
const LINE_INTERVAL: Duration = Duration::from_secs(10);
/// A worker whose games are set aside this often only holds the run up.
const MAX_REFUSALS: u32 = 3;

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
    /// The games that it played.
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

    /// Goes by this name in the trainer's progress.
    pub fn with_name(self, name: &str) -> Worker<'a> {
        Worker { name: printable(name, 64), ..self }
    }

    /// Plays this many jobs at once, up to 1,024.
    pub fn with_threads(self, threads: usize) -> Worker<'a> {
        Worker { threads: threads.clamp(1, MAX_THREADS), ..self }
    }

    /// Hands its jobs back and returns soon after this flag is set.
    pub fn with_stop(self, stop: Arc<AtomicBool>) -> Worker<'a> {
        Worker { stop, ..self }
    }

    /// Whether to wait for more work when the run has spent its budget.
    pub fn with_stay(self, stays: bool) -> Worker<'a> {
        Worker { stays, ..self }
    }

    /// Works until the run is over. `load` makes of each round's model a function that plays a
    /// job, and gives up when its flag is set.
    pub fn run<P, E>(
        self,
        load: impl Fn(&Model) -> Result<P, E> + Send + Sync + 'static,
        mut watcher: impl FnMut(News),
    ) -> Result<WorkerSummary, ClusterError>
    where
        P: Fn(&Job, &AtomicBool) -> Option<JobOutput> + Send + Sync + 'static,
        E: Display,
    {
        let load = move |model: &Model| match load(model) {
            Ok(play) => Ok(Arc::new(play) as Arc<Play>),
            Err(error) => Err(error.to_string()),
        };
        self.run_boxed(Arc::new(load), &mut watcher)
    }

    fn run_boxed(
        &self,
        load: Arc<Load>,
        watcher: &mut dyn FnMut(News),
    ) -> Result<WorkerSummary, ClusterError> {
        // The client needs some threads of its own, for files and for looking up names.
        let threads = self.threads + 4;
        let background =
            Background::start(Builder::new_current_thread().max_blocking_threads(threads))?;
        let news = Outbox::default();
        let relay = async {
            loop {
                sleep(Duration::from_millis(100)).await;
                news.take().into_iter().for_each(&mut *watcher);
            }
        };
        let summary = background.block_on(async {
            tokio::select! { summary = self.work(load, &news) => summary, never = relay => never }
        });
        news.take().into_iter().for_each(watcher);
        summary
    }

    async fn work(&self, load: Arc<Load>, news: &Outbox) -> Result<WorkerSummary, ClusterError> {
        let link = tokio::select! {
            link = Link::open(self.cluster, news) => link?,
            () = until_set(&self.stop) => return Ok(WorkerSummary { games: 0, finished: false }),
        };
        let url = self.cluster.url();
        let run = self.cluster.run();
        news.notice(format!("Worker {} is waiting for the trainer of {run} at {url}.", self.name));
        let greeting = Greeting {
            worker: rand::random(),
            name: self.name.clone(),
            threads: self.threads as u16,
            program: wire::PROGRAM.to_owned(),
            is_leaving: false,
        };
        let pool = Pool::new(link, greeting.worker, self.threads, load, news.clone());
        let (trainer, followed) = watch::channel(None);
        let finished = tokio::select! {
            biased;
            () = until_set(&self.stop) => Ok(false),
            outcome = self.follow(&pool, &greeting, &trainer) => outcome.map(|()| true),
            error = pool.serve(followed) => Err(error),
            never = beat(&pool, &greeting) => never,
        };
        let close = async {
            pool.hand_back().await;
            pool.link.send(&Greeting { is_leaving: true, ..greeting }).await;
            pool.link.settle().await;
        };
        if pool.link.is_up() {
            let _ = timeout(CLOSING_TIME, close).await;
        }
        Ok(WorkerSummary { games: pool.games.get(), finished: finished? })
    }

    /// Keeps `trainer` at the one that is heard, if any, until the run is over.
    async fn follow(
        &self,
        pool: &Pool,
        greeting: &Greeting,
        trainer: &watch::Sender<Option<u64>>,
    ) -> Result<(), ClusterError> {
        let link = &pool.link;
        let news = &pool.news;
        let bulletins = link.listen(Bulletin::TOPIC).await?;
        let mut heard = futures_util::stream::select(bulletins, link.listen(Refusal::TOPIC).await?);
        let refusals = Cell::new(0);
        loop {
            let bulletin = match timeout(SILENCE, heard.next()).await {
                Ok(None) => {
                    return Err(ClusterError::Failed("the connection is closed".to_owned()));
                }
                Ok(Some(message)) if message.subject.ends_with(Refusal::TOPIC) => {
                    count_refusal(&message.payload, greeting.worker, &refusals, news)?;
                    continue;
                }
                Ok(Some(message)) => match wire::open::<Bulletin>(&message.payload) {
                    Ok(bulletin) => Some(bulletin),
                    Err(Unreadable::Format(format)) => return Err(other_format(format)),
                    Err(Unreadable::Malformed(_)) => continue,
                },
                Err(_) => None,
            };
            if bulletin.is_some_and(|it| it.stage == Stage::Finished) && !self.stays {
                return Ok(());
            }
            let now = bulletin.filter(|it| it.stage == Stage::Training).map(|it| it.trainer);
            if !trainer.send_if_modified(|before| std::mem::replace(before, now) != now) {
                continue;
            }
            if now.is_some() {
                news.notice("The trainer is there. Playing its jobs.".to_owned());
                link.send(greeting).await;
            } else {
                news.notice("The trainer is gone. Waiting for it.".to_owned());
            }
        }
    }
}

fn count_refusal(
    bytes: &[u8],
    own: u64,
    refusals: &Cell<u32>,
    news: &Outbox,
) -> Result<(), ClusterError> {
    let Some(refusal) = wire::open::<Refusal>(bytes).ok().filter(|it| it.worker == own) else {
        return Ok(());
    };
    refusals.update(|count| count + 1);
    let text =
        format!("the trainer set this worker's games aside: {}", printable(&refusal.reason, 300));
    if refusals.get() < MAX_REFUSALS {
        news.warn(text);
        return Ok(());
    }
    Err(ClusterError::Failed(format!("{text}. Run the trainer's program here, on a sound machine")))
}

/// Shows the trainer and the server that this worker is alive, and its user how fast it is.
async fn beat<T>(pool: &Pool, greeting: &Greeting) -> T {
    let mut since = Instant::now();
    let mut before = 0;
    loop {
        pool.link.send(greeting).await;
        pool.report_progress().await;
        sleep(BEAT).await;
        let games = pool.games.get();
        if since.elapsed() >= LINE_INTERVAL {
            if games > before {
                let rate = (games - before) as f64 / since.elapsed().as_secs_f64();
                pool.news.notice(format!("{games} games | {rate:.1} games/s"));
            }
            since = Instant::now();
            before = games;
        }
    }
}
