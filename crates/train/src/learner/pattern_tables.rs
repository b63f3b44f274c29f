//! Training the pattern tables, at a cost that depends only on the rows that a batch touches.
//!
//! Each window of the board has a table, with a row of weights for each arrangement of men in it.
//! The tables stay in main memory on any device. burn is given each sample's sum of rows, and
//! returns the gradient with respect to that sum.

use std::ops::Range;
use std::sync::Arc;
use std::time::{Duration, Instant};

use crownhead_net::{Layout, PatternIndices, PatternLookup, Windows};
use rayon::prelude::*;

use crate::samples::Sample;
use crate::vectors::{add_scaled, vectorised};

/// The tables' learning rate, as a multiple of the layers'. Anything from 10 to 100 works as well.
const LEARNING_RATE_SCALE: f32 = 15.0;
/// This is added to each row's accumulator, so that its first few samples do not move it too far.
const INITIAL_ACCUMULATOR: f32 = 0.3;
/// The accumulators decay over about this many samples, so that the tables keep up with the player.
const DECAY_SAMPLES: f32 = 1e6;
/// Decay touches every row, so it is applied only once in this many steps.
const DECAY_INTERVAL_STEPS: u64 = 64;

/// A table for each window. Cloning is cheap: a table is shared until it changes.
#[derive(Clone)]
pub struct PatternTables {
    lookup: Arc<PatternLookup>,
    tables: Vec<Arc<Table>>,
    /// The length of a row, which is the number of hidden units in the value head.
    units: usize,
}

#[derive(Clone)]
struct Table {
    weights: Vec<f32>,
    /// AdaGrad's accumulator for each row: the sum of its samples' mean squared gradients.
    accumulators: Vec<f32>,
}

/// For each window, the row of its table that each sample selects.
pub struct PatternRows(Vec<Vec<u32>>);

/// The gradients of some samples, and the rows that they apply to.
pub struct TableGradients {
    rows: PatternRows,
    /// `[samples, units]`: the gradient of each sample's own loss.
    gradients: Vec<f32>,
    mean_squares: Vec<f32>,
}

impl PatternTables {
    pub fn new(windows: &Windows, layout: Layout, weights: &[f32]) -> PatternTables {
        let lookup = windows.lookup(layout);
        let units = weights.len() / windows.rows();
        let table = |rows: &Range<u32>| {
            let rows = rows.start as usize..rows.end as usize;
            Arc::new(Table {
                weights: weights[rows.start * units..rows.end * units].to_vec(),
                accumulators: vec![0.0; rows.len()],
            })
        };
        let tables = lookup.tables.iter().map(table).collect();
        PatternTables { tables, lookup: lookup.into(), units }
    }

    /// Restores the accumulators that [`PatternTables::accumulators`] returned.
    pub fn restore(&mut self, accumulators: &[f32]) {
        for (table, rows) in self.tables.iter_mut().zip(&self.lookup.tables) {
            Arc::make_mut(table).accumulators =
                accumulators[rows.start as usize..rows.end as usize].to_vec();
        }
    }

    pub fn rows(&self, samples: &[Sample]) -> PatternRows {
        let PatternLookup { digits, tables, .. } = &*self.lookup;
        let mut rows = vec![vec![0; samples.len()]; tables.len()];
        for (index, sample) in samples.iter().enumerate() {
            let mut patterns = PatternIndices::default();
            sample.inputs.iter().for_each(|&input| patterns.add(&digits[usize::from(input)]));
            for ((rows, row), table) in rows.iter_mut().zip(self.lookup.rows(&patterns)).zip(tables)
            {
                rows[index] = row - table.start;
            }
        }
        PatternRows(rows)
    }

    /// `[samples, units]`: what the patterns add to the value head's units.
    pub fn sums(&self, PatternRows(rows): &PatternRows) -> Vec<f32> {
        let units = self.units;
        let mut sums = vec![0.0; rows[0].len() * units];
        vectorised!({
            for (table, rows) in self.tables.iter().zip(rows) {
                for (sum, &row) in sums.chunks_exact_mut(units).zip(rows) {
                    add_scaled(sum, 1.0, &table.weights[row as usize * units..][..units]);
                }
            }
        });
        sums
    }

    /// Turns the gradient of a batch's mean loss with respect to the sums into each sample's own.
    pub fn gradients(
        &self,
        rows: PatternRows,
        mut gradients: Vec<f32>,
        batch_size: usize,
    ) -> TableGradients {
        gradients.iter_mut().for_each(|gradient| *gradient *= batch_size as f32);
        let mean_square =
            |sample: &[f32]| sample.iter().map(|it| it * it).sum::<f32>() / self.units as f32;
        let mean_squares = gradients.chunks_exact(self.units).map(mean_square).collect();
        TableGradients { rows, gradients, mean_squares }
    }

    /// AdaGrad (Duchi et al., 2011) with one accumulator for each row. Each sample has a gradient
    /// `g` for the rows that it selects. The first line runs for the whole batch before the second:
    ///
    /// ```text
    /// accumulator ← accumulator + mean(g²)
    /// row ← row − rate · g / √(INITIAL_ACCUMULATOR + accumulator)
    /// ```
    ///
    /// `rate` is `LEARNING_RATE_SCALE × learning_rate`. Returns the time spent, summed over the threads.
    pub fn step(
        &mut self,
        step_number: u64,
        learning_rate: f32,
        weight_decay: f32,
        slices: &[TableGradients],
    ) -> Duration {
        let units = self.units;
        let rate = LEARNING_RATE_SCALE * learning_rate;
        let batch: usize = slices.iter().map(|slice| slice.mean_squares.len()).sum();
        let step = |(window, table): (usize, &mut Arc<Table>)| {
            let start = Instant::now();
            let Table { weights, accumulators } = Arc::make_mut(table);
            vectorised!({
                // The accumulators come first, so that a row that is common in the batch takes
                // small steps from the start.
                for slice in slices {
                    for (&row, square) in slice.rows.0[window].iter().zip(&slice.mean_squares) {
                        accumulators[row as usize] += square;
                    }
                }
                for slice in slices {
                    let gradients = slice.gradients.chunks_exact(units);
                    for (&row, gradient) in slice.rows.0[window].iter().zip(gradients) {
                        let size = rate / (INITIAL_ACCUMULATOR + accumulators[row as usize]).sqrt();
                        add_scaled(&mut weights[row as usize * units..][..units], -size, gradient);
                    }
                }
            });
            if step_number.is_multiple_of(DECAY_INTERVAL_STEPS) {
                let samples = DECAY_INTERVAL_STEPS as usize * batch;
                shrink(accumulators, samples as f32 / DECAY_SAMPLES);
                shrink(weights, DECAY_INTERVAL_STEPS as f32 * learning_rate * weight_decay);
            }
            start.elapsed()
        };
        self.tables.par_iter_mut().enumerate().map(step).sum()
    }

    pub fn weights(&self) -> Vec<f32> {
        self.tables.iter().map(|table| &table.weights[..]).collect::<Vec<_>>().concat()
    }

    pub fn accumulators(&self) -> Vec<f32> {
        self.tables.iter().flat_map(|table| &table.accumulators).copied().collect()
    }
}

/// Divides each number by `1 + by`. Tiny ones become 0, since arithmetic on subnormal floats is
/// slow.
fn shrink(numbers: &mut [f32], by: f32) {
    let kept = 1.0 / (1.0 + by);
    for number in numbers {
        *number = if number.abs() > 1e-20 { *number * kept } else { 0.0 };
    }
}
