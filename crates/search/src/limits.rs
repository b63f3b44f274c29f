use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::Duration;

use crate::Timer;

/// When a search must answer. It stops at the first limit that it meets; with none, it goes on
/// until it has proven the result or can go no further.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Limits {
    /// MCTS simulations. Alpha-beta counts a node as one.
    pub simulations: Option<u64>,
    /// Alpha-beta nodes. MCTS counts a simulation as one.
    pub nodes: Option<u64>,
    /// Plies, not counting captures at the end of a line, nor for a network any forced move. For
    /// MCTS, the mean depth of its leaves.
    pub depth: Option<u32>,
    /// Time on the wall clock.
    pub time: Option<Duration>,
    /// A flag by which another thread ends the search.
    pub stop: Option<Arc<AtomicBool>>,
    /// Search in full even where there is only one move, as analysis needs.
    pub thorough: bool,
    /// How many of the best moves to give a verdict on, each with its prior. With 0 there is one
    /// verdict and no prior.
    pub lines: usize,
    /// The place, among the legal moves, of one that the search is to leave out. A review asks so
    /// what else could have been played.
    pub excluded: Option<usize>,
    /// What `time` is measured by.
    pub timer: Timer,
    /// A match's flag, where `stop` is the player's own.
    second_stop: Option<Arc<AtomicBool>>,
    /// For a thread that helps another.
    pub(crate) helping: Option<Arc<Helping>>,
}

/// What passes between the leader of a search and its helpers.
#[derive(Debug, Default)]
pub(crate) struct Helping {
    pub is_over: AtomicBool,
    /// The helpers' work so far.
    pub work: AtomicU64,
}

impl Limits {
    /// A number of simulations.
    pub fn simulations(simulations: u64) -> Limits {
        Limits { simulations: Some(simulations), ..Limits::default() }
    }

    /// A depth in plies.
    pub fn depth(depth: u32) -> Limits {
        Limits { depth: Some(depth), ..Limits::default() }
    }

    /// A time.
    pub fn time(time: Duration) -> Limits {
        Limits { time: Some(time), ..Limits::default() }
    }

    /// Lets this flag end the search as well as any that it has.
    #[doc(hidden)]
    pub fn add_stop(&mut self, stop: Arc<AtomicBool>) {
        let free = if self.stop.is_none() { &mut self.stop } else { &mut self.second_stop };
        *free = Some(stop);
    }

    /// The legal moves that may be chosen.
    pub(crate) fn allowed<M: Copy>(&self, legal: &[M]) -> Vec<M> {
        let kept = legal.iter().enumerate().filter(|&(place, _)| Some(place) != self.excluded);
        kept.map(|(_, &played)| played).collect()
    }

    /// The limits of each of so many threads.
    pub(crate) fn shared_by(&self, threads: usize) -> Limits {
        let share = |work: Option<u64>| work.map(|work| work.div_ceil(threads as u64));
        Limits { simulations: share(self.simulations), nodes: share(self.nodes), ..self.clone() }
    }

    pub(crate) fn start(&self) -> Budget {
        Budget {
            work: self.simulations.into_iter().chain(self.nodes).min().unwrap_or(u64::MAX),
            deadline: self.time.and_then(|time| self.timer.now().checked_add(time)),
            timer: self.timer,
            stops: [self.stop.clone(), self.second_stop.clone()],
            helping: self.helping.clone(),
        }
    }
}

/// The limits of a search that has begun.
#[derive(Default)]
pub(crate) struct Budget {
    work: u64,
    deadline: Option<Duration>,
    timer: Timer,
    stops: [Option<Arc<AtomicBool>>; 2],
    helping: Option<Arc<Helping>>,
}

impl Budget {
    /// Whether no count stops the search at this much work.
    pub fn allows(&self, work: u64) -> bool {
        self.work > work
    }

    /// Whether to stop after this much work. The clock is read once in `interval` calls, a
    /// power of two.
    #[inline]
    pub fn is_spent(&self, work: u64, interval: u64) -> bool {
        work >= self.work || (work & (interval - 1) == 0 && self.is_interrupted(interval))
    }

    fn is_interrupted(&self, new_work: u64) -> bool {
        if let Some(helping) = &self.helping {
            helping.work.fetch_add(new_work, Ordering::Relaxed);
            if helping.is_over.load(Ordering::Relaxed) {
                return true;
            }
        }
        self.stops.iter().flatten().any(|stop| stop.load(Ordering::Relaxed))
            || self.deadline.is_some_and(|deadline| self.timer.now() >= deadline)
    }
}
