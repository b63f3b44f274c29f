//! Where a sparse matrix is not zero, as a list of indices for each of its rows.

use crownhead_rules::Bitboard;

use crate::samples::Sample;
use crate::vectors::vectorised;

/// Lists of indices, stored end to end.
pub struct Lists {
    indices: Vec<u16>,
    ends: Vec<usize>,
}

impl Lists {
    /// For each input, the samples in which it is active. The last input is the bias, which all have.
    pub fn samples_by_input(samples: &[Sample], inputs: usize) -> Lists {
        // A counting sort: count each input's samples, find where its list starts, then fill it.
        let mut ends = vec![0; inputs];
        for sample in samples {
            sample.inputs.iter().for_each(|&input| ends[usize::from(input)] += 1);
        }
        ends[inputs - 1] = samples.len();
        let mut total = 0;
        for count in &mut ends {
            total += std::mem::replace(count, total);
        }
        let mut by_input = vec![0; total];
        for (index, sample) in samples.iter().enumerate() {
            let mut add = |input: usize| {
                by_input[ends[input]] = index as u16;
                ends[input] += 1;
            };
            sample.inputs.iter().for_each(|&input| add(input.into()));
            add(inputs - 1);
        }
        Lists { indices: by_input, ends }
    }

    /// For each sample, those of its `width` units that are above 0.
    pub fn active_units(units: &[f32], width: usize) -> Lists {
        let mut indices = Vec::with_capacity(units.len());
        let mut ends = Vec::with_capacity(units.len() / width);
        vectorised!({
            for units in units.chunks_exact(width) {
                for (units, first) in units.as_chunks::<64>().0.iter().zip((0..).step_by(64)) {
                    let mut active = 0;
                    for (bit, &unit) in units.iter().enumerate() {
                        active |= u64::from(unit > 0.0) << bit;
                    }
                    for bit in active.bits() {
                        indices.push(first + u16::from(bit));
                    }
                }
                ends.push(indices.len());
            }
        });
        Lists { indices, ends }
    }

    #[inline(always)]
    pub fn get(&self, row: usize) -> &[u16] {
        let start = row.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.indices[start..self.ends[row]]
    }
}
