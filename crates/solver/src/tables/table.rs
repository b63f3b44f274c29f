//! One material's table in its file format: a header with a checksum, a summary, and packed
//! entries.

use std::ops::Deref;

use crownhead_rules::draughts::Goal;
use crownhead_storage::envelope;
use memmap2::Mmap;
use rayon::prelude::*;

use super::compression;
use super::entry::Entry;
use super::index::TableLayout;
use super::stats::TableStats;

const KIND: &envelope::Magic = b"CROWNTAB";
/// The version of the format. It must go up with any change to the layout or the values.
pub const VERSION: u32 = 2;
const HEADER_BYTES: usize = 16;
/// The summary is seven numbers of eight bytes.
const BLOCKS_START: usize = HEADER_BYTES + 7 * 8;

/// The contents of a table's file.
pub enum TableBytes {
    Mapped(Mmap),
    Owned(Vec<u8>),
}

impl Deref for TableBytes {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        match self {
            TableBytes::Mapped(bytes) => bytes,
            TableBytes::Owned(bytes) => bytes,
        }
    }
}

/// The solved table of one material.
pub struct MaterialTable {
    pub layout: TableLayout,
    pub stats: TableStats,
    /// The most plies without progress that can follow from any certain win or loss in the table.
    pub max_quiet: usize,
    pub bytes: TableBytes,
}

impl MaterialTable {
    /// Packs a table. `rules` is the hash of the game's rules, and `entry` returns `None` for an
    /// index that stands for no position.
    pub fn new(
        rules: u64,
        goal: Goal,
        layout: TableLayout,
        max_quiet: u8,
        entry: impl Fn(usize) -> Option<Entry> + Sync,
    ) -> MaterialTable {
        let counted = (0..layout.entries_without_king_runs() as usize).into_par_iter();
        let values = counted.filter_map(&entry).map(|entry| entry.value(goal));
        let stats = values.map(TableStats::of).reduce(TableStats::default, TableStats::plus);
        let TableStats { wins, draws, losses, longest_win } = stats;
        let material = material_number(&layout);
        let summary = [rules, material, wins, draws, losses, longest_win, max_quiet.into()];
        let mut bytes = vec![0; HEADER_BYTES];
        bytes.extend(summary.into_iter().flat_map(u64::to_le_bytes));
        compression::pack(layout.entries() as usize, entry, &mut bytes);
        let (header, contents) = bytes.split_at_mut(HEADER_BYTES);
        header.copy_from_slice(&envelope::header(KIND, VERSION, contents));
        Self { layout, stats, max_quiet: max_quiet.into(), bytes: TableBytes::Owned(bytes) }
    }

    /// Reads a table, if its checksum is right and it is for these rules and this material.
    pub fn open(rules: u64, layout: TableLayout, bytes: TableBytes) -> Option<MaterialTable> {
        let summary = bytes.get(HEADER_BYTES..BLOCKS_START)?.as_chunks().0;
        let [stored_rules, material, wins, draws, losses, longest_win, max_quiet] =
            std::array::from_fn(|number| u64::from_le_bytes(summary[number]));
        let (header, contents) = bytes.split_at(HEADER_BYTES);
        let is_valid = stored_rules == rules
            && material == material_number(&layout)
            && header == envelope::header(KIND, VERSION, contents);
        let stats = TableStats { wins, draws, losses, longest_win };
        is_valid.then_some(MaterialTable { layout, stats, max_quiet: max_quiet as usize, bytes })
    }

    #[inline]
    pub fn entry(&self, index: usize) -> Entry {
        compression::read(&self.bytes[BLOCKS_START..], index)
    }
}

fn material_number(layout: &TableLayout) -> u64 {
    u32::from_le_bytes(layout.material.counts()).into()
}
