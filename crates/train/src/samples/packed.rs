//! Samples as the replay buffer stores them, in about three fifths of the memory.

use crownhead_net::{Layout, Symmetry};

use super::Samples;

/// The byte that ends a sample's inputs.
const END: u8 = 0;
/// The byte that adds 254 to a gap between inputs, which goes on in the next byte.
const LONG_GAP: u8 = u8::MAX;
/// The bit of a policy row that says that its move has another row.
const MORE_ROWS: u16 = Layout::MAX_SIZE as u16;
/// The word that stands for the rows of a move that has none.
const NO_ROW: u16 = MORE_ROWS << 1;

/// Samples with delta-coded inputs. Each is its value target, a byte for the gap before each active
/// input, and then for each move a byte for its weight and two bytes for each row.
#[derive(Clone, Debug, Default)]
pub struct PackedSamples {
    bytes: Vec<u8>,
    ends: Vec<u32>,
    roots: usize,
}

impl PackedSamples {
    pub fn new(samples: &Samples) -> PackedSamples {
        let mut bytes = Vec::with_capacity(2 * samples.words.len());
        let mut ends = Vec::with_capacity(samples.len());
        for sample in samples.iter() {
            bytes.extend(sample.targets.iter().flat_map(|target| target.to_le_bytes()));
            let mut reached = 0;
            for &input in sample.inputs {
                let mut gap = input + 1 - std::mem::replace(&mut reached, input + 1);
                while gap >= LONG_GAP.into() {
                    bytes.push(LONG_GAP);
                    gap -= u16::from(LONG_GAP - 1);
                }
                bytes.push(gap as u8);
            }
            bytes.push(END);
            for (weight, rows) in sample.moves() {
                bytes.push(weight as u8);
                let (last, others) = rows.split_last().unwrap_or((&NO_ROW, &[]));
                others.iter().for_each(|row| bytes.extend((row | MORE_ROWS).to_le_bytes()));
                bytes.extend(last.to_le_bytes());
            }
            ends.push(bytes.len() as u32);
        }
        PackedSamples { bytes, ends, roots: samples.iter().filter(|it| it.is_root()).count() }
    }

    pub fn append(&mut self, other: &PackedSamples) {
        let offset = self.bytes.len() as u32;
        self.bytes.extend(&other.bytes);
        self.ends.extend(other.ends.iter().map(|end| end + offset));
        self.roots += other.roots;
    }

    pub fn len(&self) -> usize {
        self.ends.len()
    }

    /// How many of the samples are roots of searches. Rounds and the buffer are sized in those.
    pub fn roots(&self) -> usize {
        self.roots
    }

    /// A sample's bytes, for [`Samples::unpack`].
    #[inline]
    pub fn get(&self, index: usize) -> &[u8] {
        let start = index.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.bytes[start as usize..self.ends[index] as usize]
    }

    pub fn unpacked(&self) -> Samples {
        let mut samples = Samples::default();
        (0..self.len()).for_each(|index| samples.unpack(self.get(index), None));
        samples
    }
}

impl Samples {
    /// Adds a packed sample, transformed by `symmetry` if there is one.
    pub fn unpack(&mut self, packed: &[u8], symmetry: Option<&Symmetry>) {
        let words = &mut self.words;
        let (targets, rest) = packed.split_at(4);
        words.extend(targets.as_chunks().0.iter().copied().map(u16::from_le_bytes));
        let count = words.len();
        words.push(0);
        let mut bytes = rest.iter().copied();
        let mut reached = 0;
        for gap in bytes.by_ref().take_while(|&gap| gap != END) {
            reached += usize::from(gap.min(LONG_GAP - 1));
            if gap != LONG_GAP {
                words.push(symmetry.map_or(reached - 1, |it| it.inputs[reached - 1]) as u16);
            }
        }
        words[count] = (words.len() - count - 1) as u16;
        while let Some(weight) = bytes.next() {
            let head = words.len();
            words.push(u16::from(weight) << 8);
            while let (Some(low), Some(high)) = (bytes.next(), bytes.next()) {
                let word = u16::from_le_bytes([low, high]);
                if word != NO_ROW {
                    let row = usize::from(word & !MORE_ROWS);
                    words.push(symmetry.map_or(row, |it| it.policy_rows[row]) as u16);
                    words[head] += 1;
                }
                if word & MORE_ROWS == 0 {
                    break;
                }
            }
        }
        self.ends.push(words.len() as u32);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn samples_come_back_whole_at_the_limits_of_a_layout() {
        let last = Layout::MAX_SIZE as u16 - 1;
        let mut samples = Samples::default();
        for inputs in [&[][..], &[0, 1, 255, 510, 766, 1274, last], &[253], &[254], &[last]] {
            samples.words.extend([u16::MAX, 7, inputs.len() as u16]);
            samples.words.extend(inputs);
            samples.words.extend([255 << 8 | 1, 0, 0, 9 << 8 | 3, last, 0, last]);
            samples.ends.push(samples.words.len() as u32);
        }
        let unpacked = PackedSamples::new(&samples).unpacked();
        assert_eq!((unpacked.words, unpacked.ends), (samples.words, samples.ends));
    }
}
