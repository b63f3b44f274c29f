use crownhead_solver::Tables;

/// What a search may use beside its time.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Equipment<G> {
    /// The threads of one search. With one, a search that is not timed always gives the same answer.
    pub threads: usize,
    /// The megabytes of alpha-beta's table, 4 by default, or of MCTS's tree, 400 by default.
    pub megabytes: Option<usize>,
    /// Endgame tables.
    pub tables: Option<Tables<G>>,
}

impl<G> Equipment<G> {
    /// The most threads. More count as this many.
    pub const MOST_THREADS: usize = 256;
    /// The same for megabytes.
    pub const MOST_MEGABYTES: usize = 16_384;

    /// Whether the system would grant so many megabytes. A search that is refused them ends the
    /// program.
    #[doc(hidden)]
    pub fn is_granted(megabytes: usize) -> bool {
        let mut probe = Vec::<u8>::new();
        let outcome = probe.try_reserve_exact(megabytes.saturating_mul(1 << 20));
        std::hint::black_box(probe);
        outcome.is_ok()
    }

    /// The memory, if it is given.
    pub(crate) fn bytes(&self) -> Option<usize> {
        self.megabytes.map(|size| size.clamp(1, Self::MOST_MEGABYTES).saturating_mul(1 << 20))
    }
}

impl<G> Default for Equipment<G> {
    fn default() -> Equipment<G> {
        Equipment { threads: 1, megabytes: None, tables: None }
    }
}
