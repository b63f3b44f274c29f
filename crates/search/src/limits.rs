//! When a search stops.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::Duration;

use crate::Timer;

/// When a search must answer. It stops at the first limit that it meets; with none, it goes on
/// until it has proven the result or can go no further.
#[derive(Clone, Debug, Default)]
pub struct Limits {
    /// MCTS simulations. Alpha-beta counts a node as one.
    pub simulations: Option<u64>,
    /// Alpha-beta nodes. MCTS counts a simulation as one.
    pub nodes: Option<u64>,
    /// The depth in plies. Alpha-beta does not count captures at the end of a line, nor, with a
    /// network, any forced move. For MCTS it is the mean depth of the leaves.
    pub depth: Option<u32>,
    /// Time on the wall clock.
    pub time: Option<Duration>,
    /// Flags by which other threads end the search.
    pub stops: Vec<Arc<AtomicBool>>,
    /// Search in full even where there is only one move, as analysis needs.
    pub thorough: bool,
    /// How many of the best moves to report, each with its prior (MultiPV). With 0, only the best is
    /// reported, and no prior.
    pub lines: usize,
    /// The index of a legal move that the search must not choose. A review uses it to find the best
    /// alternative to the move that was played.
    pub excluded: Option<usize>,
    /// What `time` is measured by.
    pub timer: Timer,
}

/// What the main thread of a parallel search shares with its helper threads.
#[derive(Debug, Default)]
pub struct HelperSignals {
    /// Set when the main thread has finished.
    pub is_over: AtomicBool,
    /// The helpers' nodes or simulations so far.
    pub work: AtomicU64,
}

impl Limits {
    /// Limits a search to this many simulations.
    pub fn simulations(simulations: u64) -> Limits {
        Limits { simulations: Some(simulations), ..Limits::default() }
    }

    /// Limits a search to this depth in plies.
    pub fn depth(depth: u32) -> Limits {
        Limits { depth: Some(depth), ..Limits::default() }
    }

    /// Limits a search to this much time.
    pub fn time(time: Duration) -> Limits {
        Limits { time: Some(time), ..Limits::default() }
    }

    /// The legal moves that may be chosen.
    pub(crate) fn allowed<M: Copy>(&self, legal: &[M]) -> Vec<M> {
        let kept = legal.iter().enumerate().filter(|&(index, _)| Some(index) != self.excluded);
        kept.map(|(_, &played)| played).collect()
    }

    /// One thread's share of the limits, when this many threads search.
    pub(crate) fn shared_by(&self, threads: usize) -> Limits {
        let share = |work: Option<u64>| work.map(|work| work.div_ceil(threads as u64));
        Limits { simulations: share(self.simulations), nodes: share(self.nodes), ..self.clone() }
    }

    /// Starts the time. A helper thread passes what it shares with the main thread.
    pub(crate) fn start(&self, helpers: Option<Arc<HelperSignals>>) -> ActiveLimits {
        let began = self.time.map(|_| self.timer.now());
        let after = |time: Option<Duration>| began?.checked_add(time?);
        ActiveLimits {
            work: self.simulations.into_iter().chain(self.nodes).min().unwrap_or(u64::MAX),
            half_time: after(self.time.map(|time| time / 2)),
            deadline: after(self.time),
            timer: self.timer,
            stops: self.stops.clone(),
            helpers,
        }
    }
}

/// The limits of a search that has begun.
#[derive(Default)]
pub(crate) struct ActiveLimits {
    work: u64,
    half_time: Option<Duration>,
    deadline: Option<Duration>,
    timer: Timer,
    stops: Vec<Arc<AtomicBool>>,
    helpers: Option<Arc<HelperSignals>>,
}

impl ActiveLimits {
    /// Whether the search may use more than this many nodes or simulations.
    pub fn allows(&self, work: u64) -> bool {
        self.work > work
    }

    /// Whether a search that has used this many nodes has at least half of its limits left.
    pub fn allows_as_much_again(&self, work: u64) -> bool {
        self.allows(2 * work) && self.half_time.is_none_or(|time| self.timer.now() < time)
    }

    /// Whether to stop after this many nodes or simulations. The clock and the flags are read only
    /// at multiples of `interval`, which is a power of two.
    #[inline]
    pub fn should_stop(&self, work: u64, interval: u64) -> bool {
        work >= self.work || (work & (interval - 1) == 0 && self.is_interrupted(interval))
    }

    fn is_interrupted(&self, new_work: u64) -> bool {
        if let Some(helpers) = &self.helpers {
            helpers.work.fetch_add(new_work, Ordering::Relaxed);
            if helpers.is_over.load(Ordering::Relaxed) {
                return true;
            }
        }
        self.stops.iter().any(|stop| stop.load(Ordering::Relaxed))
            || self.deadline.is_some_and(|deadline| self.timer.now() >= deadline)
    }
}
