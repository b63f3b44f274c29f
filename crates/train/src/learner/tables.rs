//! Learning the patterns' tables, at a cost that goes by the rows touched.
//!
//! They stay in the processor's memory on any device. burn is given each sample's sum of rows, and
//! gives back the gradient by that sum.

use std::ops::Range;
use std::sync::Arc;
use std::time::{Duration, Instant};

use crownhead_net::{Digits, Layout, Lookup, Windows};
use rayon::prelude::*;

use crate::samples::Sample;
use crate::vectors::{add_scaled, vectorised};

/// The size of a step, against the layers' learning rate. Anything from 10 to 100 learns as well.
const RATE: f32 = 15.0;
/// The evidence that a row starts with, so that its first few samples do not throw it about.
const PRIOR: f32 = 0.3;
/// The samples over which evidence fades, so that the tables can follow a player that improves.
const MEMORY: f32 = 1e6;
/// Steps between two passes over all the rows, which let them forget.
const FORGET_EVERY: u64 = 64;

/// Cloning is cheap: each table is shared until it changes.
#[derive(Clone)]
pub struct Tables {
    lookup: Arc<Lookup>,
    tables: Vec<Arc<Table>>,
    units: usize,
}

#[derive(Clone)]
struct Table {
    weights: Vec<f32>,
    /// For each row, the sum of its samples' mean squared gradients.
    evidence: Vec<f32>,
}

/// The rows of some samples: for each window, each sample's row in its table.
pub struct Rows(Vec<Vec<u32>>);

/// What some samples teach the tables.
pub struct TableGradients {
    rows: Rows,
    /// `[samples, units]`, of each sample's own loss.
    gradients: Vec<f32>,
    mean_squares: Vec<f32>,
}

impl Tables {
    pub fn new(windows: &Windows, layout: Layout, weights: &[f32]) -> Tables {
        let lookup = windows.lookup(layout);
        let units = weights.len() / windows.rows();
        let table = |rows: &Range<u32>| {
            let rows = rows.start as usize..rows.end as usize;
            Arc::new(Table {
                weights: weights[rows.start * units..rows.end * units].to_vec(),
                evidence: vec![0.0; rows.len()],
            })
        };
        Tables { tables: lookup.tables.iter().map(table).collect(), lookup: lookup.into(), units }
    }

    /// Takes up what [`Tables::evidence`] gave.
    pub fn restore(&mut self, evidence: &[f32]) {
        for (table, rows) in self.tables.iter_mut().zip(&self.lookup.tables) {
            Arc::make_mut(table).evidence =
                evidence[rows.start as usize..rows.end as usize].to_vec();
        }
    }

    pub fn rows(&self, samples: &[Sample]) -> Rows {
        let Lookup { digits, tables } = &*self.lookup;
        let mut rows = vec![vec![0; samples.len()]; tables.len()];
        for (number, sample) in samples.iter().enumerate() {
            let mut patterns = Digits::default();
            sample.inputs.iter().for_each(|&input| patterns.add(&digits[usize::from(input)]));
            for ((rows, row), table) in rows.iter_mut().zip(self.lookup.rows(&patterns)).zip(tables)
            {
                rows[number] = row - table.start;
            }
        }
        Rows(rows)
    }

    /// `[samples, units]`: what the patterns add to the value head's units.
    pub fn sums(&self, Rows(rows): &Rows) -> Vec<f32> {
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

    /// From the gradient of a batch's mean loss by those sums.
    pub fn gradients(&self, rows: Rows, mut gradients: Vec<f32>, batch: usize) -> TableGradients {
        gradients.iter_mut().for_each(|gradient| *gradient *= batch as f32);
        let mean_square =
            |sample: &[f32]| sample.iter().map(|it| it * it).sum::<f32>() / self.units as f32;
        let mean_squares = gradients.chunks_exact(self.units).map(mean_square).collect();
        TableGradients { rows, gradients, mean_squares }
    }

    /// AdaGrad by rows (Duchi et al., 2011), which slowly forgets. It takes the slices' samples in
    /// their order, and gives the threads' time.
    pub fn step(
        &mut self,
        number: u64,
        learning_rate: f32,
        decay: f32,
        slices: &[TableGradients],
    ) -> Duration {
        let units = self.units;
        let rate = RATE * learning_rate;
        let batch: usize = slices.iter().map(|slice| slice.mean_squares.len()).sum();
        let step = |(window, table): (usize, &mut Arc<Table>)| {
            let start = Instant::now();
            let Table { weights, evidence } = Arc::make_mut(table);
            vectorised!({
                // A row that a batch touches often must know so before its first step.
                for slice in slices {
                    for (&row, square) in slice.rows.0[window].iter().zip(&slice.mean_squares) {
                        evidence[row as usize] += square;
                    }
                }
                for slice in slices {
                    let gradients = slice.gradients.chunks_exact(units);
                    for (&row, gradient) in slice.rows.0[window].iter().zip(gradients) {
                        let size = rate / (PRIOR + evidence[row as usize]).sqrt();
                        add_scaled(&mut weights[row as usize * units..][..units], -size, gradient);
                    }
                }
            });
            if number.is_multiple_of(FORGET_EVERY) {
                shrink(evidence, (FORGET_EVERY as usize * batch) as f32 / MEMORY);
                shrink(weights, FORGET_EVERY as f32 * learning_rate * decay);
            }
            start.elapsed()
        };
        self.tables.par_iter_mut().enumerate().map(step).sum()
    }

    pub fn weights(&self) -> Vec<f32> {
        self.tables.iter().map(|table| &table.weights[..]).collect::<Vec<_>>().concat()
    }

    pub fn evidence(&self) -> Vec<f32> {
        self.tables.iter().flat_map(|table| &table.evidence).copied().collect()
    }
}

/// What has all but gone goes, since arithmetic on the tiniest floats is slow.
fn shrink(numbers: &mut [f32], by: f32) {
    let kept = 1.0 / (1.0 + by);
    for number in numbers {
        *number = if number.abs() > 1e-20 { *number * kept } else { 0.0 };
    }
}
