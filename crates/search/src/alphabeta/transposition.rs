//! The transposition table.

use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

/// Whether a stored score is the true one, or an upper or a lower bound on it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Bound {
    #[default]
    Unknown,
    Upper,
    Lower,
    Exact,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct TableEntry {
    pub score: i16,
    pub bound: Bound,
    pub depth: u8,
    /// The scorer's evaluation of the position, with no search.
    pub static_eval: Option<i16>,
    /// The best move's index among the legal moves.
    pub best: Option<u8>,
}

impl TableEntry {
    const NO_EVAL: i16 = i16::MIN;
    const NO_MOVE: u8 = u8::MAX;

    #[inline]
    fn to_bits(self) -> u64 {
        u64::from(self.score as u16)
            | u64::from(self.static_eval.unwrap_or(TableEntry::NO_EVAL) as u16) << 16
            | u64::from(self.depth) << 32
            | u64::from(self.best.unwrap_or(TableEntry::NO_MOVE)) << 40
            | (self.bound as u64) << 48
    }

    #[inline]
    fn from_bits(bits: u64) -> TableEntry {
        const BOUNDS: [Bound; 4] = [Bound::Unknown, Bound::Upper, Bound::Lower, Bound::Exact];
        TableEntry {
            score: bits as i16,
            static_eval: Some((bits >> 16) as i16).filter(|&it| it != TableEntry::NO_EVAL),
            depth: (bits >> 32) as u8,
            best: Some((bits >> 40) as u8).filter(|&it| it != TableEntry::NO_MOVE),
            bound: BOUNDS[(bits >> 48) as usize % 4],
        }
    }
}

/// Threads share a slot without a lock (Hyatt and Mann, 2002). The entry is XORed into the check,
/// so a slot whose two words come from different writes matches no key.
#[derive(Default)]
struct Slot {
    entry: AtomicU64,
    check_and_age: AtomicU64,
}

#[derive(Clone, Copy)]
struct SlotContents {
    entry: u64,
    /// The key's upper half. Its lower half chooses the bucket.
    check: u32,
    /// The number of the search that wrote it.
    age: u16,
}

impl Slot {
    #[inline]
    fn read(&self) -> SlotContents {
        let entry = self.entry.load(Relaxed);
        let check_and_age = self.check_and_age.load(Relaxed);
        let check = (check_and_age ^ entry ^ entry >> 32) as u32;
        SlotContents { entry, check, age: (check_and_age >> 32) as u16 }
    }

    #[inline]
    fn write(&self, SlotContents { entry, check, age }: SlotContents) {
        let mixed = check ^ (entry ^ entry >> 32) as u32;
        self.entry.store(entry, Relaxed);
        self.check_and_age.store(u64::from(mixed) | u64::from(age) << 32, Relaxed);
    }
}

/// Two slots in one cache line. A new entry replaces the one of its own position, or else the one
/// with the lower `depth − 2 × searches since it was written`.
#[derive(Default)]
#[repr(align(32))]
struct Bucket([Slot; 2]);

/// A hash table of search results by position. Clones share their entries.
#[derive(Clone)]
pub struct TranspositionTable {
    /// The number of buckets is a power of two.
    buckets: Arc<[Bucket]>,
    age: u16,
    /// Slots older than this are from another game.
    oldest: u16,
}

impl TranspositionTable {
    /// The default size, which is small enough to stay in a processor's cache.
    pub const DEFAULT_BYTES: usize = 4 << 20;

    /// The largest table that fits in `bytes`.
    pub fn new(bytes: usize) -> TranspositionTable {
        let buckets =
            (0..TranspositionTable::buckets_in(bytes)).map(|_| Bucket::default()).collect();
        TranspositionTable { buckets, age: 1, oldest: 1 }
    }

    fn buckets_in(bytes: usize) -> usize {
        1 << (bytes / size_of::<Bucket>()).ilog2()
    }

    pub fn resize(&mut self, bytes: usize) {
        if TranspositionTable::buckets_in(bytes) != self.buckets.len() {
            *self = TranspositionTable::new(bytes);
        }
    }

    /// Forgets every entry, by making it too old to match. That is much faster than erasing it.
    pub fn clear(&mut self) {
        if self.age > u16::MAX / 2 {
            self.erase();
        }
        self.oldest = self.age + 1;
    }

    pub fn begin_search(&mut self) {
        if self.age == u16::MAX - 1 {
            self.erase();
        }
        self.age += 1;
    }

    fn erase(&mut self) {
        let slots = self.buckets.iter().flat_map(|bucket| &bucket.0);
        slots.for_each(|slot| slot.check_and_age.store(0, Relaxed));
        self.age = 1;
        self.oldest = 1;
    }

    #[inline]
    fn index(&self, key: u64) -> usize {
        key as usize & (self.buckets.len() - 1)
    }

    /// Starts to fetch a key's slots from memory.
    #[inline]
    pub fn prefetch(&self, key: u64) {
        prefetch_index::prefetch_index(&*self.buckets, self.index(key));
    }

    #[inline]
    pub fn get(&self, key: u64) -> Option<TableEntry> {
        let mut bucket = self.buckets[self.index(key)].0.iter().map(Slot::read);
        bucket
            .find(|slot| slot.check == (key >> 32) as u32 && slot.age >= self.oldest)
            .map(|slot| TableEntry::from_bits(slot.entry))
    }

    #[inline]
    pub fn put(&self, key: u64, entry: TableEntry) {
        let check = (key >> 32) as u32;
        let age = self.age;
        let worth = |slot: SlotContents| match slot.age {
            written if written < self.oldest => i32::MIN + 1,
            _ if slot.check == check => i32::MIN,
            written => {
                i32::from(TableEntry::from_bits(slot.entry).depth) - 2 * i32::from(age - written)
            }
        };
        let bucket = &self.buckets[self.index(key)].0;
        let replaced = &bucket[usize::from(worth(bucket[1].read()) < worth(bucket[0].read()))];
        replaced.write(SlotContents { entry: entry.to_bits(), check, age });
    }
}
