//! Quantises the pattern tables.

use super::blocks::{HEAD_BLOCK, TableBlock};
use crate::windows::{PatternIndices, PatternLookup, Windows};

/// The patterns' weights as bytes.
#[derive(Clone, Debug)]
pub struct QuantisedTables {
    pub lookup: PatternLookup,
    /// The blocks of each row in turn.
    pub blocks: Vec<TableBlock>,
    /// For each head unit, the float that an integer weight of 1 stands for.
    pub scales: Vec<f32>,
}

impl QuantisedTables {
    pub fn new(mut lookup: PatternLookup, rows: &[f32], units: usize) -> QuantisedTables {
        let mut largest = vec![1e-12f32; units];
        for row in rows.chunks_exact(units) {
            for (largest, weight) in largest.iter_mut().zip(row) {
                *largest = if weight.abs() > *largest { weight.abs() } else { *largest };
            }
        }
        let scales: Vec<_> = largest.iter().map(|largest| largest / f32::from(i8::MAX)).collect();
        let factors: Vec<_> = scales.iter().map(|scale| scale.recip()).collect();
        let block = |(weights, factors): (&[f32; HEAD_BLOCK], &[f32; HEAD_BLOCK])| {
            TableBlock(std::array::from_fn(|unit| {
                round_to_even(weights[unit] * factors[unit]) as i8
            }))
        };
        let mut blocks = Vec::with_capacity(rows.len() / HEAD_BLOCK);
        blocks
            .extend(rows.as_chunks().0.iter().zip(factors.as_chunks().0.iter().cycle()).map(block));
        // The bias and the blank input are in no pattern.
        lookup.digits.extend([PatternIndices::default(); 2]);
        QuantisedTables { lookup, blocks, scales }
    }

    /// The index of the first block of each of the [rows](PatternLookup::rows).
    #[inline(always)]
    pub fn first_blocks(&self, patterns: &PatternIndices) -> [u32; Windows::MAX_COUNT] {
        let mut rows = self.lookup.rows(patterns);
        for row in &mut rows {
            *row *= (self.scales.len() / HEAD_BLOCK) as u32;
        }
        rows
    }
}

/// Rounds a number below 2²² to the nearest integer. Unlike `f32::round` and `as`, this vectorises
/// on every target.
fn round_to_even(number: f32) -> i32 {
    const ROUNDER: f32 = 1.5 * (1 << 23) as f32;
    ((number + ROUNDER).to_bits() as i32).wrapping_sub(ROUNDER.to_bits() as i32)
}
