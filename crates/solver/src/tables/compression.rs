//! Compresses a table's entries so that any one can be read without unpacking the others.
//!
//! Neighbouring positions have few distinct entries, so each block of 64 is palette-coded: a header
//! byte, the list of its distinct entries, and then a few bits for each position that index the
//! list. The offsets of all the blocks come first.

use rayon::prelude::*;

use super::entry::Entry;

const BLOCK_SIZE: usize = 64;
/// The entries that one thread packs at a time.
const BATCH_SIZE: usize = BLOCK_SIZE << 10;
const OFFSET_BYTES: usize = 4;
/// A flag in a block's header byte: the listed entries take two bytes each. The other bits hold the
/// length of the list minus one.
const WIDE_FLAG: u8 = 0x80;
/// Reading takes two bytes at a time, and may go past the last block.
const PADDING: [u8; 2] = [0; 2];

/// Appends `count` entries in packed form. `entry` returns `None` for an index that is never read.
pub fn pack(count: usize, entry: impl Fn(usize) -> Option<Entry> + Sync, packed: &mut Vec<u8>) {
    let pack_batch = |first: usize| {
        let mut offsets = Vec::new();
        let mut bytes = Vec::new();
        for start in (first..count.min(first + BATCH_SIZE)).step_by(BLOCK_SIZE) {
            offsets.push(bytes.len());
            pack_block((start..count.min(start + BLOCK_SIZE)).map(&entry), &mut bytes);
        }
        (offsets, bytes)
    };
    let batches: Vec<_> = (0..count).into_par_iter().step_by(BATCH_SIZE).map(pack_batch).collect();
    let mut start = count.div_ceil(BLOCK_SIZE) * OFFSET_BYTES;
    for (offsets, bytes) in &batches {
        packed.extend(offsets.iter().flat_map(|offset| ((start + offset) as u32).to_le_bytes()));
        start += bytes.len();
    }
    batches.into_iter().for_each(|(_, bytes)| packed.extend(bytes));
    packed.extend(PADDING);
}

fn pack_block(entries: impl Iterator<Item = Option<Entry>>, bytes: &mut Vec<u8>) {
    let mut list = Vec::with_capacity(BLOCK_SIZE);
    let mut numbers = [0; BLOCK_SIZE];
    for (number, entry) in numbers.iter_mut().zip(entries) {
        let Some(entry) = entry else { continue };
        *number = list.iter().position(|&listed| listed == entry).unwrap_or(list.len());
        if *number == list.len() {
            list.push(entry);
        }
    }
    if list.is_empty() {
        list.push(Entry::DRAW);
    }
    let is_wide = list.iter().any(|entry| entry.0 > u8::MAX.into());
    bytes.push((list.len() - 1) as u8 | if is_wide { WIDE_FLAG } else { 0 });
    for entry in &list {
        bytes.extend(&entry.0.to_le_bytes()[..1 + usize::from(is_wide)]);
    }
    let width = width(list.len());
    for eight in numbers.chunks(8) {
        let bits = eight.iter().rev().fold(0, |bits, &number| bits << width | number as u64);
        bytes.extend(&bits.to_le_bytes()[..width]);
    }
}

/// The bits needed to index a list of this length.
#[inline]
fn width(entries: usize) -> usize {
    entries.next_power_of_two().trailing_zeros() as usize
}

/// The entry at an index.
#[inline]
pub fn read(packed: &[u8], index: usize) -> Entry {
    let offset = packed.as_chunks::<OFFSET_BYTES>().0[index / BLOCK_SIZE];
    let block = &packed[u32::from_le_bytes(offset) as usize..];
    let two_bytes = |at: usize| u16::from_le_bytes([block[at], block[at + 1]]);
    let is_wide = block[0] & WIDE_FLAG != 0;
    let listed = usize::from(block[0] & !WIDE_FLAG) + 1;
    let width = width(listed);
    let bit = index % BLOCK_SIZE * width;
    let bits = two_bytes(1 + (listed << usize::from(is_wide)) + bit / 8) >> (bit % 8);
    let number = usize::from(bits) & ((1 << width) - 1);
    Entry(if is_wide { two_bytes(1 + 2 * number) } else { block[1 + number].into() })
}

#[cfg(test)]
mod tests {
    use crownhead_rules::mix;

    use super::*;

    #[test]
    fn every_entry_comes_back_whatever_its_neighbours() {
        let entry = |index: usize| {
            let kinds = [1, 2, 5, 20, 256, 65_536][index / BLOCK_SIZE % 6];
            (!index.is_multiple_of(7)).then_some(Entry((mix(1, index as u64) % kinds) as u16))
        };
        for count in [2, BLOCK_SIZE, BATCH_SIZE + 200] {
            let mut packed = Vec::new();
            pack(count, entry, &mut packed);
            for index in 0..count {
                assert!(entry(index).is_none_or(|entry| entry == read(&packed, index)), "{index}");
            }
        }
    }
}
