//! The table of one material, as its file has it: a checksum, a summary, and the blocks.

use std::ops::Deref;

use crownhead_rules::draughts::Goal;
use crownhead_storage::envelope;
use memmap2::Mmap;
use rayon::prelude::*;

use super::blocks;
use super::census::Census;
use super::entry::Entry;
use super::index::Layout;

const KIND: &envelope::Magic = b"CROWNTAB";
/// Goes up with any change to the layout or the values.
pub const VERSION: u32 = 2;
const HEADER_BYTES: usize = 16;
/// The summary is seven numbers of eight bytes.
const BLOCKS_START: usize = HEADER_BYTES + 7 * 8;

pub enum Bytes {
    Mapped(Mmap),
    Owned(Vec<u8>),
}

impl Deref for Bytes {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        match self {
            Bytes::Mapped(bytes) => bytes,
            Bytes::Owned(bytes) => bytes,
        }
    }
}

pub struct Table {
    pub layout: Layout,
    pub census: Census,
    /// The most plies without progress that an entry which is not doubtful begins with.
    pub longest_quiet: usize,
    pub bytes: Bytes,
}

impl Table {
    /// `rules` is the key of the game's rules. A place that holds no position has no entry.
    pub fn new(
        rules: u64,
        goal: Goal,
        layout: Layout,
        longest_quiet: u8,
        entry: impl Fn(usize) -> Option<Entry> + Sync,
    ) -> Table {
        let plain = (0..layout.plain_places() as usize).into_par_iter().filter_map(&entry);
        let census =
            plain.map(|entry| Census::of(entry.value(goal))).reduce(Census::default, Census::plus);
        let Census { wins, draws, losses, longest_win } = census;
        let material = material_number(&layout);
        let summary = [rules, material, wins, draws, losses, longest_win, longest_quiet.into()];
        let mut bytes = vec![0; HEADER_BYTES];
        bytes.extend(summary.into_iter().flat_map(u64::to_le_bytes));
        blocks::pack(layout.places() as usize, entry, &mut bytes);
        let (header, contents) = bytes.split_at_mut(HEADER_BYTES);
        header.copy_from_slice(&envelope::header(KIND, VERSION, contents));
        Table { layout, census, longest_quiet: longest_quiet.into(), bytes: Bytes::Owned(bytes) }
    }

    /// The table, if the bytes are sound and of these rules and this material.
    pub fn open(rules: u64, layout: Layout, bytes: Bytes) -> Option<Table> {
        let summary = bytes.get(HEADER_BYTES..BLOCKS_START)?.as_chunks().0;
        let [its_rules, material, wins, draws, losses, longest_win, longest_quiet] =
            std::array::from_fn(|number| u64::from_le_bytes(summary[number]));
        let (header, contents) = bytes.split_at(HEADER_BYTES);
        let is_sound = its_rules == rules
            && material == material_number(&layout)
            && header == envelope::header(KIND, VERSION, contents);
        let census = Census { wins, draws, losses, longest_win };
        is_sound.then_some(Table { layout, census, longest_quiet: longest_quiet as usize, bytes })
    }

    #[inline]
    pub fn entry(&self, place: usize) -> Entry {
        blocks::read(&self.bytes[BLOCKS_START..], place)
    }
}

fn material_number(layout: &Layout) -> u64 {
    u32::from_le_bytes(layout.material.counts()).into()
}
