use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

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

    pub(crate) fn start(&self) -> Budget {
        Budget {
            work: self.simulations.into_iter().chain(self.nodes).min().unwrap_or(u64::MAX),
            deadline: self.time.and_then(|time| Instant::now().checked_add(time)),
            stop: self.stop.clone(),
        }
    }
}

/// The limits of a search that has begun.
#[derive(Default)]
pub(crate) struct Budget {
    work: u64,
    deadline: Option<Instant>,
    stop: Option<Arc<AtomicBool>>,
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
        work >= self.work || (work & (interval - 1) == 0 && self.is_interrupted())
    }

    fn is_interrupted(&self) -> bool {
        self.stop.as_ref().is_some_and(|stop| stop.load(Ordering::Relaxed))
            || self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }
}
