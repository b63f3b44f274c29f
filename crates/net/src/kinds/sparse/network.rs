//! Quantises a sparse network's weights. The parent module gives the formulas.

use super::blocks::{HEAD_BLOCK, HeadQuad, MAX_ACTIVATION, POLICY_BLOCK, PolicyBlock, TILE, Tile};
use super::overflow::extra_bits;
use super::tables::QuantisedTables;
use super::widths::Widths;
use crate::Layout;

/// A sparse network's weights as integers, laid out for the kernels.
#[derive(Clone, Debug)]
pub struct SparseNet {
    pub layout: Layout,
    /// A row of tiles for each input, a row for the bias, and a row of zeros.
    pub hidden: Vec<Tile>,
    /// The number of tiles in a row of `hidden`.
    pub tiles: usize,
    /// How many more bits of precision the accumulator has than the activations.
    pub extra_bits: u32,
    /// For each block of head units, a quad for every four hidden units.
    pub head: Vec<HeadQuad>,
    /// For each head unit, the factor that turns its integer sum into a float.
    pub head_scales: Vec<f32>,
    pub head_biases: Vec<f32>,
    /// For each of win, draw and loss, a weight for each head unit.
    pub value: [Vec<f32>; 3],
    pub value_biases: [f32; 3],
    /// The blocks of each policy row in turn.
    pub policy: Vec<PolicyBlock>,
    /// The number of blocks in a policy row.
    pub policy_blocks: usize,
    /// For each policy row, the factor that turns its integer sum into a float.
    pub policy_scales: Vec<f32>,
    /// The pattern tables, if the network has them.
    pub tables: Option<QuantisedTables>,
}

impl SparseNet {
    /// Quantises checked layers. Returns `None` if the accumulator could overflow.
    pub fn new(widths: Widths, layout: Layout, layers: &[Vec<f32>]) -> Option<SparseNet> {
        let [hidden, head, head_biases, value, value_biases, policy] = layers else {
            return None;
        };
        let extra_bits = extra_bits(hidden, widths.hidden, layout)?;
        let scale = f32::from(MAX_ACTIVATION << extra_bits);
        let tile = |weights: &[f32; TILE]| Tile(weights.map(|weight| round(weight * scale) as i16));
        let (head, head_scales) = quantise_columns(head, widths.head);
        let quad = |units: &[Vec<i8>], first: usize| {
            HeadQuad(std::array::from_fn(|unit| std::array::from_fn(|n| units[unit][first + n])))
        };
        let quads = |units| (0..widths.hidden).step_by(4).map(move |first| quad(units, first));
        let (policy, policy_scales) = quantise_columns(policy, layout.policy_rows);
        let policy = policy.concat();
        let zeros = std::iter::repeat_n(Tile([0; TILE]), widths.hidden / TILE);
        Some(SparseNet {
            layout,
            hidden: hidden.as_chunks().0.iter().map(tile).chain(zeros).collect(),
            tiles: widths.hidden / TILE,
            extra_bits,
            head: head.chunks(HEAD_BLOCK).flat_map(quads).collect(),
            head_scales,
            head_biases: head_biases.clone(),
            value: std::array::from_fn(|result| column(value, 3, result).collect()),
            value_biases: std::array::from_fn(|result| value_biases[result]),
            policy: policy.as_chunks::<POLICY_BLOCK>().0.iter().copied().map(PolicyBlock).collect(),
            policy_blocks: widths.policy / POLICY_BLOCK,
            policy_scales,
            tables: None,
        })
    }

    /// The index of an input that is in no pattern, and whose weights are zero.
    #[inline]
    pub fn blank_input(&self) -> u32 {
        self.layout.inputs as u32 + 1
    }
}

fn column(matrix: &[f32], columns: usize, column: usize) -> impl Iterator<Item = f32> + '_ {
    matrix[column..].iter().step_by(columns).copied()
}

/// Rounds to the nearest integer. On x86-64, `f32::round` would be a slow library call.
fn round(number: f32) -> i32 {
    (number + 0.5f32.copysign(number)) as i32
}

/// Quantises each column to bytes. Also returns each column's `step / 127`, which turns its dot
/// product with the activations back into a float.
fn quantise_columns(matrix: &[f32], columns: usize) -> (Vec<Vec<i8>>, Vec<f32>) {
    let quantise = |index| {
        let largest =
            column(matrix, columns, index).fold(1e-12, |largest, weight| weight.abs().max(largest));
        let step = largest / f32::from(i8::MAX);
        let bytes = column(matrix, columns, index).map(|weight| round(weight / step) as i8);
        (bytes.collect(), step / f32::from(MAX_ACTIVATION))
    };
    (0..columns).map(quantise).unzip()
}
