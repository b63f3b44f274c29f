//! Estimates the time, memory and disk that solving takes.

use std::time::Duration;

use super::index::TableLayout;

/// An estimate of the cost of the tables that are not yet solved.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CostEstimate {
    /// The entries of those tables, which are a few more than their positions. Progress is counted
    /// in entries.
    pub entries: u64,
    /// The time on one core.
    pub time: Duration,
    /// The peak bytes of memory. Solved tables are not counted, because they are memory-mapped.
    pub memory: u64,
    /// The bytes of the files.
    pub disk: u64,
}

impl CostEstimate {
    /// The cost of solving these pairs of tables, one pair at a time.
    pub(super) fn new(pairs: &[Vec<TableLayout>], kings_fly: bool) -> CostEstimate {
        const MEMORY_BYTES_PER_ENTRY: u64 = 5;
        const NANOSECONDS_PER_ENTRY: u64 = 800;
        // Games with flying kings have more draws, which compress well.
        let disk_bits_per_entry = if kings_fly { 5 } else { 7 };
        let sizes = pairs.iter().map(|pair| pair.iter().map(TableLayout::entries).sum::<u64>());
        let entries = sizes.clone().sum();
        CostEstimate {
            entries,
            time: Duration::from_nanos(entries * NANOSECONDS_PER_ENTRY),
            memory: sizes.max().unwrap_or_default() * MEMORY_BYTES_PER_ENTRY,
            disk: entries * disk_bits_per_entry / 8,
        }
    }
}
