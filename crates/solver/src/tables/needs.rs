//! What solving will take.

use std::time::Duration;

use super::index::Layout;

/// An estimate of what is needed for the tables that are not yet solved.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Needs {
    /// The places in those tables, which progress is counted in. There are a few more than positions.
    pub places: u64,
    /// The time on one core.
    pub time: Duration,
    /// The most bytes of memory, beside the tables on disk, which the system reads in as it has room.
    pub memory: u64,
    /// The bytes of the files.
    pub disk: u64,
}

impl Needs {
    /// For these pairs of tables. Flying kings draw more often, and draws pack well.
    pub(super) fn of(pairs: &[Vec<Layout>], kings_fly: bool) -> Needs {
        const CELL_AND_PACKING_BYTES: u64 = 5;
        const NANOSECONDS: u64 = 800;
        let stored_bits = if kings_fly { 5 } else { 7 };
        let sizes = pairs.iter().map(|pair| pair.iter().map(Layout::places).sum::<u64>());
        let places = sizes.clone().sum();
        Needs {
            places,
            time: Duration::from_nanos(places * NANOSECONDS),
            memory: sizes.max().unwrap_or_default() * CELL_AND_PACKING_BYTES,
            disk: places * stored_bits / 8,
        }
    }
}
