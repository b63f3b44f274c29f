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
use crownhead_selfplay::{Harvest, Job};
use futures_util::future::{try_join, try_join_all};
use tokio::sync::{Mutex, watch};
use tokio::task::{JoinError, spawn_blocking};
use tokio::time::sleep;

use super::other_format;
use crate::ClusterError;
use crate::link::Link;
use crate::news::{Outbox, printable};
use crate::queue::Queue;
use crate::wire::{self, LARGEST_RESULT, Order, Ticket, Unreadable, Yield};

const RETRY: Duration = Duration::from_millis(200);
/// Beyond one for each thread, which is usual when the trainer makes the queue anew.
const FAILURES_WORTH_A_WARNING: usize = 10;

pub type Play = dyn Fn(&Job, &AtomicBool) -> Option<Harvest> + Send + Sync;
pub type Load = dyn Fn(&Model) -> Result<Arc<Play>, String> + Send + Sync;
type Hand = RefCell<Option<Rc<Message>>>;

pub struct Crew {
    pub link: Link,
    pub news: Outbox,
    pub games: Cell<u64>,
    worker: u64,
    load: Arc<Load>,
    /// Attempts in a row to get at the queue.
    failures: Cell<usize>,
    /// Each thread's job, and its next.
    held: Vec<[Hand; 2]>,
}

/// The work for one start of the trainer. Dropping it stops the threads.
struct Shift<'a> {
    crew: &'a Crew,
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
enum Setback {
    /// Nobody can play it. If the trainer still needs it, it posts it again.
    Void,
    /// Another worker may do better, or this one later.
    Passing,
    Fatal(ClusterError),
}

impl Crew {
    pub fn new(link: Link, worker: u64, threads: usize, load: Arc<Load>, news: Outbox) -> Crew {
        let held = vec![Default::default(); threads];
        Crew { link, news, games: Cell::new(0), worker, load, failures: Cell::new(0), held }
    }

    /// Plays while there is a trainer.
    pub async fn serve(&self, mut trainer: watch::Receiver<Option<u64>>) -> ClusterError {
        loop {
            let is_there = trainer.borrow_and_update().is_some();
            tokio::select! {
                _ = trainer.changed() => self.hand_back().await,
                Err(error) = self.shift(), if is_there => return error,
            }
        }
    }

    /// Tells the server that the jobs are still being played.
    pub async fn hold_on(&self) {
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

    async fn shift(&self) -> Result<(), ClusterError> {
        let queue = loop {
            if let Some(queue) = self.attempt(Queue::find(&self.link)).await {
                break queue;
            }
        };
        let shift = Shift { crew: self, queue, player: Mutex::default(), abandon: Arc::default() };
        try_join_all(self.held.iter().map(|held| shift.thread(held))).await.map(drop)
    }
}

impl Shift<'_> {
    async fn thread(&self, [playing, next]: &[Hand; 2]) -> Result<(), ClusterError> {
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
                    Ok(()) | Err(Setback::Void) => AckKind::Ack,
                    Err(Setback::Passing) => AckKind::Nak(None),
                    Err(Setback::Fatal(error)) => return Err(error),
                };
                playing.take();
                self.crew.answer(&job, answer).await;
                if matches!(answer, AckKind::Nak(_)) {
                    sleep(RETRY).await;
                }
                Ok(())
            };
            try_join(play, take_ahead).await?;
        }
    }

    async fn take_into(&self, hand: &Hand) {
        let taken = self.crew.attempt(self.queue.take()).await;
        hand.replace(taken.flatten().map(Rc::new));
    }

    async fn play(&self, order: Result<Order, Unreadable>) -> Result<(), Setback> {
        let Crew { link, news, games, worker, .. } = self.crew;
        let Order { ticket, job, .. } = order.map_err(|fault| match fault {
            Unreadable::Format(format) => Setback::Fatal(other_format(format)),
            Unreadable::Malformed(_) => {
                news.warn_once(format!("set aside a job: {fault}"));
                Setback::Void
            }
        })?;
        let (play, abandon) = (self.player(&ticket).await?, self.abandon.clone());
        let (worker, size) = (*worker, link.part_size());
        let parts = spawn_blocking(move || {
            let start = Instant::now();
            let harvest = play(&job, &abandon)?;
            let busy_microseconds = start.elapsed().as_micros() as u64;
            Some(Yield { busy_microseconds, harvest }.parts(&ticket, worker, size))
        });
        for part in parts.await.map_err(panicked)?.ok_or(Setback::Passing)? {
            if part.total > LARGEST_RESULT {
                return Err(Setback::Fatal(ClusterError::Refused(format!(
                    "a job's games take more than {} MiB: lower the trainer's selfplay.job_games",
                    LARGEST_RESULT >> 20
                ))));
            }
            link.send(&part).await;
        }
        games.update(|games| games + job.games() as u64);
        Ok(())
    }

    async fn player(&self, ticket: &Ticket) -> Result<Arc<Play>, Setback> {
        let (mut latest, round, checksum) = (self.player.lock().await, ticket.round, ticket.model);
        if let Some(it) = latest.as_ref().filter(|it| (it.round, it.checksum) == (round, checksum))
        {
            return Ok(it.play.clone());
        }
        let bytes = self.crew.link.unless_lost(self.queue.model(round)).await.map_err(|error| {
            let cause = printable(&error.to_string(), 300);
            self.crew.news.warn_once(format!("cannot fetch a model ({cause}): trying on"));
            Setback::Passing
        })?;
        let bytes = bytes.filter(|it| crc32fast::hash(it) == checksum).ok_or(Setback::Void)?;
        let load = self.crew.load.clone();
        let loaded = spawn_blocking(move || {
            load(&Model::from_bytes(&bytes).map_err(|error| error.to_string())?)
        });
        let play = loaded.await.map_err(panicked)?.map_err(|reason| {
            Setback::Fatal(ClusterError::Refused(format!("cannot play this run: {reason}")))
        })?;
        *latest = Some(Loaded { round, checksum, play: play.clone() });
        Ok(play)
    }
}

impl Drop for Shift<'_> {
    fn drop(&mut self) {
        self.abandon.store(true, Ordering::Relaxed);
    }
}

fn panicked(error: JoinError) -> Setback {
    Setback::Fatal(ClusterError::Failed(format!("self-play failed: {error}")))
}
