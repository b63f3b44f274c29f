//! The transposition table.

use std::hint::select_unpredictable;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, OnceLock};

use super::eval::Eval;
use crate::can_allocate;

/// What a stored score says of the true one. A score that is both bounds is exact.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bound {
    /// The true score is at least the stored one.
    pub is_lower: bool,
    /// The true score is at most the stored one.
    pub is_upper: bool,
}

/// What is known of a position. From the lowest bit: 16 bits of the score, 16 of the evaluation and
/// 8 of its sharpness, 8 of the best move's index, 2 of the bound, and 14 of the depth.
#[derive(Clone, Copy, Debug)]
pub struct TableEntry(u64);

impl TableEntry {
    const NO_EVAL: i16 = i16::MIN;
    const NO_MOVE: u8 = u8::MAX;
    const EVAL_BITS: u64 = 0xff_ffff << 16;
    /// A depth is stored as a whole number of steps, and a ply has this many.
    pub const STEPS_PER_PLY: i32 = 16;
    const EMPTY: TableEntry =
        TableEntry((Self::NO_EVAL as u16 as u64) << 16 | (Self::NO_MOVE as u64) << 40);

    #[inline]
    pub fn score(self) -> i32 {
        (self.0 as i16).into()
    }

    /// The scorer's evaluation of the position, with no search.
    #[inline]
    pub fn static_eval(self) -> Option<Eval> {
        let score = (self.0 >> 16) as i16;
        let sharpness = (self.0 >> 32) as u8;
        (score != TableEntry::NO_EVAL).then_some(Eval { score: score.into(), sharpness })
    }

    /// The best move's index among the legal moves.
    #[inline]
    pub fn best(self) -> Option<usize> {
        let index = (self.0 >> 40) as u8;
        (index != TableEntry::NO_MOVE).then_some(index.into())
    }

    /// Neither bound holds if the position has not been searched.
    #[inline]
    pub fn bound(self) -> Bound {
        Bound { is_lower: self.0 >> 48 & 1 != 0, is_upper: self.0 >> 49 & 1 != 0 }
    }

    #[inline]
    pub fn depth_steps(self) -> i32 {
        (self.0 as i64 >> 50) as i32
    }

    #[inline]
    pub fn with_static_eval(self, eval: Eval) -> TableEntry {
        let bits = u64::from(eval.score as u16) << 16 | u64::from(eval.sharpness) << 32;
        TableEntry(self.0 & !TableEntry::EVAL_BITS | bits)
    }

    /// The entry with the result of a new search. A move whose index does not fit is left out.
    #[inline]
    pub fn with_search(
        self,
        score: i32,
        bound: Bound,
        depth: f32,
        best: Option<usize>,
    ) -> TableEntry {
        let no_move = usize::from(TableEntry::NO_MOVE);
        let steps = (depth * TableEntry::STEPS_PER_PLY as f32) as i32;
        TableEntry(
            u64::from(score as u16)
                | self.0 & TableEntry::EVAL_BITS
                | (best.unwrap_or(no_move).min(no_move) as u64) << 40
                | u64::from(bound.is_lower) << 48
                | u64::from(bound.is_upper) << 49
                | (steps as u64) << 50,
        )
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

/// The memory of a table, which threads share.
#[derive(Clone)]
struct Storage {
    /// The number of buckets is a power of two.
    buckets: Arc<[Bucket]>,
    /// The storage that has replaced this one, once some thread has let the table grow.
    larger: Arc<OnceLock<Storage>>,
}

impl Storage {
    fn new(buckets: impl Iterator<Item = Bucket>) -> Storage {
        Storage { buckets: buckets.collect(), larger: Arc::default() }
    }

    /// The same entries in twice the buckets. A slot lacks the bit of its key that chooses between
    /// its two new buckets, so it is copied to both.
    fn doubled(&self) -> Storage {
        let copy = |old: &Bucket| {
            let new = Bucket::default();
            new.0.iter().zip(&old.0).for_each(|(new, old)| new.write(old.read()));
            new
        };
        Storage::new(self.buckets.iter().chain(self.buckets.iter()).map(copy))
    }
}

/// A hash table of search results by position. Clones share their entries.
///
/// A table that is too small forgets, and one that does not fit the processor's cache slows every
/// node. So unless it is given a size, it starts small, and doubles as a search fills it.
#[derive(Clone)]
pub struct TranspositionTable {
    storage: Storage,
    /// The size that was given, if any.
    fixed_bytes: Option<usize>,
    age: u16,
    /// Slots older than this are from another game.
    oldest: u16,
}

impl TranspositionTable {
    /// Half of a usual core's second-level cache, which the network's weights share.
    const FIRST_BYTES: usize = 512 << 10;
    const MAX_GROWN_BYTES: usize = 256 << 20;

    /// The largest table that fits in `fixed_bytes`, or else one that grows.
    pub fn new(fixed_bytes: Option<usize>) -> TranspositionTable {
        let bytes = fixed_bytes.unwrap_or(TranspositionTable::FIRST_BYTES);
        let count = 1usize << (bytes / size_of::<Bucket>()).ilog2();
        let storage = Storage::new((0..count).map(|_| Bucket::default()));
        TranspositionTable { storage, fixed_bytes, age: 1, oldest: 1 }
    }

    pub fn resize(&mut self, fixed_bytes: Option<usize>) {
        if fixed_bytes != self.fixed_bytes {
            *self = TranspositionTable::new(fixed_bytes);
        }
    }

    fn bytes(&self) -> usize {
        size_of_val(&*self.storage.buckets)
    }

    /// Whether the table may grow, and a search of this many nodes has about filled it: every
    /// second node has an entry.
    pub fn is_outgrown_by(&self, nodes: u64) -> bool {
        let slots = (self.bytes() / size_of::<Slot>()) as u64;
        self.fixed_bytes.is_none()
            && self.bytes() < TranspositionTable::MAX_GROWN_BYTES
            && nodes > 2 * slots
    }

    /// Doubles the table, if the system has the memory. Each clone takes up the larger table when
    /// it next calls [`TranspositionTable::follow_growth`].
    pub fn grow(&self) {
        if can_allocate((2 * self.bytes()) >> 20) {
            self.storage.larger.get_or_init(|| self.storage.doubled());
        }
    }

    pub fn follow_growth(&mut self) {
        while let Some(larger) = self.storage.larger.get() {
            self.storage = larger.clone();
        }
    }

    /// Forgets every entry, by making it too old to match. That is much faster than erasing it.
    /// A table that has grown shrinks again, so that no game depends on the one before.
    pub fn clear(&mut self) {
        self.follow_growth();
        if self.fixed_bytes.is_none() && self.bytes() > TranspositionTable::FIRST_BYTES {
            *self = TranspositionTable::new(None);
        }
        if self.age > u16::MAX / 2 {
            self.erase();
        }
        self.oldest = self.age + 1;
    }

    pub fn begin_search(&mut self) {
        self.follow_growth();
        if self.age == u16::MAX - 1 {
            self.erase();
        }
        self.age += 1;
    }

    fn erase(&mut self) {
        let slots = self.storage.buckets.iter().flat_map(|bucket| &bucket.0);
        slots.for_each(|slot| slot.check_and_age.store(0, Relaxed));
        self.age = 1;
        self.oldest = 1;
    }

    #[inline]
    fn index(&self, key: u64) -> usize {
        key as usize & (self.storage.buckets.len() - 1)
    }

    /// Starts to fetch a key's slots from memory.
    #[inline]
    pub fn prefetch(&self, key: u64) {
        prefetch_index::prefetch_index(&*self.storage.buckets, self.index(key));
    }

    /// The position's entry, which is an empty one if the table has none.
    #[inline(always)]
    pub fn get(&self, key: u64) -> TableEntry {
        let mut entry = TableEntry::EMPTY.0;
        for slot in self.storage.buckets[self.index(key)].0.iter().rev().map(Slot::read) {
            let matches = (slot.check == (key >> 32) as u32) & (slot.age >= self.oldest);
            entry = select_unpredictable(matches, slot.entry, entry);
        }
        TableEntry(entry)
    }

    #[inline(always)]
    pub fn put(&self, key: u64, entry: TableEntry) {
        let check = (key >> 32) as u32;
        let age = self.age;
        let worth = |slot: SlotContents| {
            let searches = i32::from(age) - i32::from(slot.age);
            let worth =
                TableEntry(slot.entry).depth_steps() - 2 * TableEntry::STEPS_PER_PLY * searches;
            let worth = select_unpredictable(slot.check == check, i32::MIN, worth);
            select_unpredictable(slot.age < self.oldest, i32::MIN + 1, worth)
        };
        let bucket = &self.storage.buckets[self.index(key)].0;
        let replaced = &bucket[usize::from(worth(bucket[1].read()) < worth(bucket[0].read()))];
        replaced.write(SlotContents { entry: entry.0, check, age });
    }
}

#[cfg(test)]
mod tests {
    use crownhead_rules::mix;

    use super::*;

    #[test]
    fn an_entry_holds_its_extremes() {
        let eval = Eval { score: -20_000, sharpness: 255 };
        let bound = Bound { is_lower: false, is_upper: true };
        let entry =
            TableEntry::EMPTY.with_static_eval(eval).with_search(-30_000, bound, -3.0, Some(254));
        assert_eq!(
            (entry.static_eval(), entry.score(), entry.bound()),
            (Some(eval), -30_000, bound)
        );
        assert_eq!((entry.depth_steps(), entry.best()), (-48, Some(254)));
        let deep = entry.with_search(1, bound, 300.5, Some(300));
        assert_eq!((deep.depth_steps(), deep.best(), deep.static_eval()), (4808, None, Some(eval)));
    }

    #[test]
    fn clones_follow_a_table_that_grows_and_keep_its_entries() {
        let mut table = TranspositionTable::new(None);
        let mut clone = table.clone();
        let keys: Vec<_> = (0..200).map(|number| mix(7, number)).collect();
        let entry = |score| TableEntry::EMPTY.with_static_eval(Eval { score, sharpness: 0 });
        keys.iter().zip(1..=100).for_each(|(&key, score)| table.put(key, entry(score)));
        for _ in 0..2 {
            table.grow();
            table.follow_growth();
        }
        keys.iter().zip(1..).skip(100).for_each(|(&key, score)| table.put(key, entry(score)));
        clone.follow_growth();
        assert_eq!(clone.bytes(), 4 * TranspositionTable::FIRST_BYTES);
        assert!(keys.iter().map(|&key| clone.get(key).static_eval().unwrap().score).eq(1..=200));
        table.clear();
        assert_eq!(table.bytes(), TranspositionTable::FIRST_BYTES);
    }

    #[test]
    fn only_a_table_without_a_given_size_is_outgrown() {
        let [growing, fixed] = [None, Some(4 << 20)].map(TranspositionTable::new);
        assert!(!growing.is_outgrown_by(60_000) && growing.is_outgrown_by(70_000));
        assert!(!fixed.is_outgrown_by(u64::MAX));
    }
}
