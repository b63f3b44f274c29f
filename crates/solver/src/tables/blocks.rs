//! Entries packed so that any one can be read where it lies.
//!
//! Neighbouring positions have few different entries. So a block lists those once, and then has a
//! few bits for each place. An offset for each block comes before them all.

use rayon::prelude::*;

use super::entry::Entry;

const BLOCK: usize = 64;
/// The places that one thread packs at a time.
const BATCH: usize = BLOCK << 10;
const OFFSET_BYTES: usize = 4;
/// In a block's first byte, beside the length of its list less one: its entries take two bytes.
const WIDE: u8 = 0x80;
/// Reading takes two bytes at a time.
const PADDING: [u8; 2] = [0; 2];

/// Appends the entries of so many places. A place that has none is never read.
pub fn pack(places: usize, entry: impl Fn(usize) -> Option<Entry> + Sync, packed: &mut Vec<u8>) {
    let pack_batch = |first: usize| {
        let mut offsets = Vec::new();
        let mut bytes = Vec::new();
        for start in (first..places.min(first + BATCH)).step_by(BLOCK) {
            offsets.push(bytes.len());
            pack_block((start..places.min(start + BLOCK)).map(&entry), &mut bytes);
        }
        (offsets, bytes)
    };
    let batches: Vec<_> = (0..places).into_par_iter().step_by(BATCH).map(pack_batch).collect();
    let mut start = places.div_ceil(BLOCK) * OFFSET_BYTES;
    for (offsets, bytes) in &batches {
        packed.extend(offsets.iter().flat_map(|offset| ((start + offset) as u32).to_le_bytes()));
        start += bytes.len();
    }
    batches.into_iter().for_each(|(_, bytes)| packed.extend(bytes));
    packed.extend(PADDING);
}

fn pack_block(entries: impl Iterator<Item = Option<Entry>>, bytes: &mut Vec<u8>) {
    let mut list = Vec::with_capacity(BLOCK);
    let mut numbers = [0; BLOCK];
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
    bytes.push((list.len() - 1) as u8 | if is_wide { WIDE } else { 0 });
    for entry in &list {
        bytes.extend(&entry.0.to_le_bytes()[..1 + usize::from(is_wide)]);
    }
    let width = width(list.len());
    for eight in numbers.chunks(8) {
        let bits = eight.iter().rev().fold(0, |bits, &number| bits << width | number as u64);
        bytes.extend(&bits.to_le_bytes()[..width]);
    }
}

/// The bits that tell so many entries apart.
#[inline]
fn width(entries: usize) -> usize {
    entries.next_power_of_two().trailing_zeros() as usize
}

#[inline]
pub fn read(packed: &[u8], place: usize) -> Entry {
    let offset = packed.as_chunks::<OFFSET_BYTES>().0[place / BLOCK];
    let block = &packed[u32::from_le_bytes(offset) as usize..];
    let two_bytes = |at: usize| u16::from_le_bytes([block[at], block[at + 1]]);
    let is_wide = block[0] & WIDE != 0;
    let listed = usize::from(block[0] & !WIDE) + 1;
    let width = width(listed);
    let bit = place % BLOCK * width;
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
        let entry = |place: usize| {
            let kinds = [1, 2, 5, 20, 256, 65_536][place / BLOCK % 6];
            (!place.is_multiple_of(7)).then_some(Entry((mix(1, place as u64) % kinds) as u16))
        };
        for places in [2, BLOCK, BATCH + 200] {
            let mut packed = Vec::new();
            pack(places, entry, &mut packed);
            for place in 0..places {
                assert!(entry(place).is_none_or(|entry| entry == read(&packed, place)), "{place}");
            }
        }
    }
}
