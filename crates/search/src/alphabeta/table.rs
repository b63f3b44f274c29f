//! The transposition table.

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
    /// The judge's own score.
    pub estimate: Option<i16>,
    /// The best move's place among the legal moves.
    pub best: u16,
}

#[derive(Clone, Copy, Default)]
#[repr(align(16))]
struct Slot {
    check: u32,
    /// The search that wrote it.
    age: u16,
    entry: Entry,
}

/// Pairs of slots, of which a new entry takes the less useful.
pub struct Table {
    pairs: Vec<[Slot; 2]>,
    age: u16,
    /// Slots older than this are from another game.
    oldest: u16,
}

impl Table {
    /// 4 MB, which a processor's cache holds.
    const PAIRS: usize = 1 << 17;

    pub fn new() -> Table {
        Table { pairs: vec![[Slot::default(); 2]; Table::PAIRS], age: 1, oldest: 1 }
    }

    /// Forgets everything, without the cost of clearing.
    pub fn forget(&mut self) {
        if self.age > u16::MAX / 2 {
            *self = Table::new();
        }
        self.oldest = self.age + 1;
    }

    pub fn begin_search(&mut self) {
        if self.age == u16::MAX - 1 {
            *self = Table::new();
        }
        self.age += 1;
    }

    #[inline]
    pub fn get(&self, key: u64) -> Option<Entry> {
        let mut pair = self.pairs[key as usize % Table::PAIRS].iter();
        pair.find(|slot| slot.check == (key >> 32) as u32 && slot.age >= self.oldest)
            .map(|slot| slot.entry)
    }

    #[inline]
    pub fn put(&mut self, key: u64, entry: Entry) {
        let (check, age, oldest) = ((key >> 32) as u32, self.age, self.oldest);
        let worth = |slot: &Slot| match slot.age {
            written if written < oldest => i32::MIN + 1,
            _ if slot.check == check => i32::MIN,
            written => i32::from(slot.entry.depth) - 2 * i32::from(age - written),
        };
        let pair = &mut self.pairs[key as usize % Table::PAIRS];
        pair[usize::from(worth(&pair[1]) < worth(&pair[0]))] = Slot { check, age, entry };
    }
}
