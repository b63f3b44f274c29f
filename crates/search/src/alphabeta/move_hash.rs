//! A quick hash of a move, for the history table. Library hashes depend on the width of a pointer,
//! and a search must give the same result in WebAssembly as natively.

use std::hash::{Hash, Hasher};

#[inline]
pub fn move_hash(value: impl Hash) -> u64 {
    let mut hasher = MoveHasher(0);
    value.hash(&mut hasher);
    hasher.finish()
}

struct MoveHasher(u64);

impl Hasher for MoveHasher {
    #[inline]
    fn write_u64(&mut self, word: u64) {
        self.0 = self.0.wrapping_add(word).wrapping_mul(0xf135_7aea_2e62_a9c5);
    }

    #[inline]
    fn write_usize(&mut self, word: usize) {
        self.write_u64(word as u64);
    }

    #[inline]
    fn write_u8(&mut self, byte: u8) {
        self.write_u64(byte.into());
    }

    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        let (words, rest) = bytes.as_chunks();
        words.iter().for_each(|&word| self.write_u64(u64::from_le_bytes(word)));
        rest.iter().for_each(|&byte| self.write_u8(byte));
    }

    /// A product's high bits are its best, and a table takes the low ones.
    #[inline]
    fn finish(&self) -> u64 {
        self.0.rotate_left(26)
    }
}
