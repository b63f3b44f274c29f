//! The resources that a search is given.

use crownhead_solver::Tables;

/// The threads, memory and endgame tables that a search may use.
#[derive(Clone, Debug)]
pub struct Equipment<G> {
    /// The number of threads. A search gives the same result every time only if it has one thread
    /// and no time limit.
    pub threads: usize,
    /// The megabytes of alpha-beta's table or of MCTS's tree. By default the tree has 400, and the
    /// table has 4, and grows up to 256 as a network's long searches fill it.
    pub megabytes: Option<usize>,
    /// Endgame tables.
    pub tables: Option<Tables<G>>,
}

/// The most threads that a search uses, however many it is given.
pub const MAX_THREADS: usize = 256;
/// The most megabytes that a search uses, however many it is given.
pub const MAX_MEGABYTES: usize = 16_384;

/// Whether the system would grant this many megabytes. Ask first, since a failed allocation ends
/// the program.
pub fn can_allocate(megabytes: usize) -> bool {
    let mut probe = Vec::<u8>::new();
    let outcome = probe.try_reserve_exact(megabytes.saturating_mul(1 << 20));
    std::hint::black_box(probe);
    outcome.is_ok()
}

impl<G> Equipment<G> {
    /// The memory limit in bytes, if one is set.
    pub(crate) fn bytes(&self) -> Option<usize> {
        self.megabytes.map(|size| size.clamp(1, MAX_MEGABYTES).saturating_mul(1 << 20))
    }
}

impl<G> Default for Equipment<G> {
    fn default() -> Equipment<G> {
        Equipment { threads: 1, megabytes: None, tables: None }
    }
}
