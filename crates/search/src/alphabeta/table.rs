//! The transposition table.

use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

/// What a stored score says of the true one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Bound {
    #[default]
    Unknown,
    AtMost,
    AtLeast,
    Exact,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Entry {
    pub score: i16,
    pub bound: Bound,
    pub depth: u8,
    /// The scorer's own score.
    pub estimate: Option<i16>,
    /// The best move's place among the legal moves.
    pub best: Option<u8>,
}

impl Entry {
    const NO_ESTIMATE: i16 = i16::MIN;
    const NO_MOVE: u8 = u8::MAX;

    #[inline]
    fn to_bits(self) -> u64 {
        u64::from(self.score as u16)
            | u64::from(self.estimate.unwrap_or(Entry::NO_ESTIMATE) as u16) << 16
            | u64::from(self.depth) << 32
            | u64::from(self.best.unwrap_or(Entry::NO_MOVE)) << 40
            | (self.bound as u64) << 48
    }

    #[inline]
    fn from_bits(bits: u64) -> Entry {
        const BOUNDS: [Bound; 4] = [Bound::Unknown, Bound::AtMost, Bound::AtLeast, Bound::Exact];
        Entry {
            score: bits as i16,
            estimate: Some((bits >> 16) as i16).filter(|&it| it != Entry::NO_ESTIMATE),
            depth: (bits >> 32) as u8,
            best: Some((bits >> 40) as u8).filter(|&it| it != Entry::NO_MOVE),
            bound: BOUNDS[(bits >> 48) as usize % 4],
        }
    }
}

/// Threads share it without a lock. The entry is mixed into the check, so halves that two of them
/// have written match no key.
#[derive(Default)]
struct Slot {
    entry: AtomicU64,
    check_and_age: AtomicU64,
}

#[derive(Clone, Copy)]
struct Contents {
    entry: u64,
    check: u32,
    /// The search that wrote it.
    age: u16,
}

impl Slot {
    #[inline]
    fn read(&self) -> Contents {
        let entry = self.entry.load(Relaxed);
        let check_and_age = self.check_and_age.load(Relaxed);
        let check = (check_and_age ^ entry ^ entry >> 32) as u32;
        Contents { entry, check, age: (check_and_age >> 32) as u16 }
    }

    #[inline]
    fn write(&self, Contents { entry, check, age }: Contents) {
        let mixed = check ^ (entry ^ entry >> 32) as u32;
        self.entry.store(entry, Relaxed);
        self.check_and_age.store(u64::from(mixed) | u64::from(age) << 32, Relaxed);
    }
}

/// A new entry takes the less useful of two slots, which lie in one line of the cache.
#[derive(Default)]
#[repr(align(32))]
struct Pair([Slot; 2]);

/// Clones share their entries.
#[derive(Clone)]
pub struct Table {
    /// Their number is a power of two.
    pairs: Arc<[Pair]>,
    age: u16,
    /// Slots older than this are from another game.
    oldest: u16,
}

impl Table {
    /// What a processor's cache holds.
    pub const USUAL_BYTES: usize = 4 << 20;

    /// The largest table that fits in so many bytes.
    pub fn new(bytes: usize) -> Table {
        let pairs = (0..Table::pairs_in(bytes)).map(|_| Pair::default()).collect();
        Table { pairs, age: 1, oldest: 1 }
    }

    fn pairs_in(bytes: usize) -> usize {
        1 << (bytes / size_of::<Pair>()).ilog2()
    }

    pub fn resize(&mut self, bytes: usize) {
        if Table::pairs_in(bytes) != self.pairs.len() {
            *self = Table::new(bytes);
        }
    }

    /// Forgets everything, without the cost of clearing.
    pub fn forget(&mut self) {
        if self.age > u16::MAX / 2 {
            self.clear();
        }
        self.oldest = self.age + 1;
    }

    pub fn begin_search(&mut self) {
        if self.age == u16::MAX - 1 {
            self.clear();
        }
        self.age += 1;
    }

    fn clear(&mut self) {
        let slots = self.pairs.iter().flat_map(|pair| &pair.0);
        slots.for_each(|slot| slot.check_and_age.store(0, Relaxed));
        self.age = 1;
        self.oldest = 1;
    }

    #[inline]
    fn place(&self, key: u64) -> usize {
        key as usize & (self.pairs.len() - 1)
    }

    /// Starts to fetch a key's slots from memory.
    #[inline]
    pub fn prefetch(&self, key: u64) {
        prefetch_index::prefetch_index(&*self.pairs, self.place(key));
    }

    #[inline]
    pub fn get(&self, key: u64) -> Option<Entry> {
        let mut pair = self.pairs[self.place(key)].0.iter().map(Slot::read);
        pair.find(|slot| slot.check == (key >> 32) as u32 && slot.age >= self.oldest)
            .map(|slot| Entry::from_bits(slot.entry))
    }

    #[inline]
    pub fn put(&self, key: u64, entry: Entry) {
        let check = (key >> 32) as u32;
        let age = self.age;
        let worth = |slot: Contents| match slot.age {
            written if written < self.oldest => i32::MIN + 1,
            _ if slot.check == check => i32::MIN,
            written => i32::from(Entry::from_bits(slot.entry).depth) - 2 * i32::from(age - written),
        };
        let pair = &self.pairs[self.place(key)].0;
        let replaced = &pair[usize::from(worth(pair[1].read()) < worth(pair[0].read()))];
        replaced.write(Contents { entry: entry.to_bits(), check, age });
    }
}
