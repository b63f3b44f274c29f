//! One round: workers stream games in while the learner trains, all on one pool of threads.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use crownhead_net::Encoding;
use crownhead_selfplay::{GameRecord, Harvest, Job, Tally};
use rayon::ThreadPool;

use crate::lesson::{Learnt, Lesson};
use crate::samples::{Samples, Survey};
use crate::{Config, SelfPlayer, TrainError};

const THREAD_NAME: &str = "crownhead-worker";
/// Finished jobs that may wait for each thread before its worker has to.
const BACKLOG: usize = 8;

/// The games of a job or of a whole round.
#[derive(Default)]
pub struct Played {
    pub games: Vec<GameRecord>,
    pub samples: Samples,
    pub survey: Survey,
    pub tally: Tally,
    pub busy: Duration,
}

/// The games of a round in the order of their jobs, whichever finish first.
#[derive(Default)]
pub struct Gathered {
    pub played: Played,
    /// How many jobs `played` holds.
    pub jobs: usize,
    early: BTreeMap<usize, Played>,
}

/// Why a round was given up.
pub enum Halt {
    Stopped,
    Failed(TrainError),
}

impl From<TrainError> for Halt {
    fn from(error: TrainError) -> Halt {
        Halt::Failed(error)
    }
}

enum Delivery {
    Job(usize, Box<Played>),
    Lesson(Learnt),
}

pub struct Round<'a, G> {
    pub game: &'a G,
    pub config: &'a Config,
    pub player: &'a SelfPlayer,
    pub pool: &'a ThreadPool,
    pub stop: &'a AtomicBool,
}

impl<G: Encoding> Round<'_, G> {
    /// Plays the jobs and gives the lesson. The calling thread runs `meanwhile`, and then puts the
    /// games together.
    pub fn run(
        &self,
        jobs: &[Job],
        lesson: Lesson,
        meanwhile: impl FnOnce() -> Result<(), Halt>,
    ) -> Result<(Played, Learnt), Halt> {
        let abandon = &AtomicBool::new(false);
        self.pool.in_place_scope_fifo(|scope| {
            let (sender, deliveries) =
                mpsc::sync_channel(BACKLOG * self.pool.current_num_threads());
            // A failed send means that the round has been given up.
            let to_trainer = sender.clone();
            scope.spawn_fifo(move |_| {
                drop(to_trainer.send(guarded(|| lesson.give(abandon).map(Delivery::Lesson))))
            });
            for (number, job) in jobs.iter().enumerate() {
                let to_trainer = sender.clone();
                let play = move || Ok(Delivery::Job(number, Box::new(self.play(job, abandon)?)));
                scope.spawn_fifo(move |_| drop(to_trainer.send(guarded(play))));
            }
            drop(sender);
            let collected = meanwhile().and_then(|()| self.collect(&deliveries));
            abandon.store(true, Ordering::Relaxed);
            collected
        })
    }

    fn collect(
        &self,
        deliveries: &mpsc::Receiver<Result<Delivery, Halt>>,
    ) -> Result<(Played, Learnt), Halt> {
        let (mut gathered, mut learnt) = (Gathered::default(), Learnt::default());
        while !self.stop.load(Ordering::Relaxed) {
            match deliveries.recv_timeout(Duration::from_millis(50)) {
                Ok(delivery) => match delivery? {
                    Delivery::Job(number, job) => gathered.add(number, *job),
                    Delivery::Lesson(lesson) => learnt = lesson,
                },
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return Ok((gathered.played, learnt)),
            }
        }
        Err(Halt::Stopped)
    }

    fn play(&self, job: &Job, abandon: &AtomicBool) -> Result<Played, Halt> {
        let start = Instant::now();
        let harvest = self.player.play(self.game, job, abandon).ok_or(Halt::Stopped)?;
        let played = self.encode(harvest)?;
        Ok(Played { busy: start.elapsed(), ..played })
    }

    pub fn encode(&self, harvest: Harvest) -> Result<Played, TrainError> {
        let mut played = Played { games: harvest.games, tally: harvest.tally, ..Played::default() };
        for record in &played.games {
            let added = played.samples.add_game(self.game, record, self.config, &mut played.survey);
            added.map_err(|error| {
                TrainError::Failed(format!("{error}: check the game with crownhead::check_game"))
            })?;
        }
        Ok(played)
    }
}

impl Gathered {
    pub fn add(&mut self, number: usize, job: Played) {
        self.early.insert(number, job);
        while let Some(job) = self.early.remove(&self.jobs) {
            self.played.merge(job);
            self.jobs += 1;
        }
    }
}

impl Played {
    fn merge(&mut self, other: Played) {
        self.games.extend(other.games);
        self.samples.append(&other.samples);
        self.survey.merge(other.survey);
        self.tally += other.tally;
        self.busy += other.busy;
    }
}

pub fn diverged(sign: impl std::fmt::Display) -> TrainError {
    TrainError::Failed(format!("training has diverged ({sign}): lower learner.learning_rate"))
}

thread_local!(static PANIC: RefCell<String> = const { RefCell::new(String::new()) });

/// A pool whose panics are not printed, because [`guarded`] makes errors of them.
pub fn pool(threads: usize) -> Result<ThreadPool, TrainError> {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            match (std::thread::current().name(), info.location()) {
                (Some(THREAD_NAME), Some(place)) => PANIC.set(format!(" at {place}")),
                _ => usual(info),
            }
        }));
    });
    let builder = rayon::ThreadPoolBuilder::new()
        .num_threads(threads)
        .thread_name(|_| THREAD_NAME.to_owned());
    builder
        .build()
        .map_err(|error| TrainError::Refused(format!("cannot start {threads} threads: {error}")))
}

pub fn guarded<T>(work: impl FnOnce() -> Result<T, Halt>) -> Result<T, Halt> {
    panic::catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|payload| {
        let literal = payload.downcast_ref::<&str>().copied();
        let message = literal
            .or(payload.downcast_ref::<String>().map(String::as_str))
            .unwrap_or("no message");
        Err(TrainError::Failed(format!("a worker failed{}: {message}", PANIC.take())).into())
    })
}
