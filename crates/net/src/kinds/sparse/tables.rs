use super::blocks::{HEAD_BLOCK, TableBlock};
use crate::windows::Lookup;

/// The patterns' weights as bytes.
#[derive(Clone, Debug)]
pub struct Tables {
    pub lookup: Lookup,
    /// The blocks of each row in turn.
    pub blocks: Vec<TableBlock>,
    /// For each head unit, what a byte's step is worth.
    pub scales: Vec<f32>,
}

impl Tables {
    pub fn new(lookup: Lookup, rows: &[f32], units: usize) -> Tables {
        let mut largest = vec![1e-12f32; units];
        for row in rows.chunks_exact(units) {
            for (largest, weight) in largest.iter_mut().zip(row) {
                *largest = if weight.abs() > *largest { weight.abs() } else { *largest };
            }
        }
        let scales: Vec<_> = largest.iter().map(|largest| largest / f32::from(i8::MAX)).collect();
        let steps: Vec<_> = scales.iter().map(|scale| scale.recip()).collect();
        let block = |(weights, steps): (&[f32; HEAD_BLOCK], &[f32; HEAD_BLOCK])| {
            TableBlock(std::array::from_fn(|unit| round_to_even(weights[unit] * steps[unit]) as i8))
        };
        let mut blocks = Vec::with_capacity(rows.len() / HEAD_BLOCK);
        blocks.extend(rows.as_chunks().0.iter().zip(steps.as_chunks().0.iter().cycle()).map(block));
        Tables { lookup, blocks, scales }
    }
}

/// To the nearest whole number, for one below 2²². Unlike `f32::round` and `as`, it vectorises on
/// every target.
fn round_to_even(number: f32) -> i32 {
    const ROUNDER: f32 = 1.5 * (1 << 23) as f32;
    ((number + ROUNDER).to_bits() as i32).wrapping_sub(ROUNDER.to_bits() as i32)
}
