use super::blocks::{HEAD_BLOCK, HeadQuad, ONE, POLICY_BLOCK, PolicyBlock, TILE, Tile};
use super::headroom::extra_bits;
use super::tables::Tables;
use super::widths::Widths;
use crate::Layout;

/// A sparse network's weights as integers, laid out for the kernels.
#[derive(Clone, Debug)]
pub struct Sparse {
    pub layout: Layout,
    /// A row of tiles for each input, and last the bias.
    pub hidden: Vec<Tile>,
    /// The tiles of such a row.
    pub tiles: usize,
    /// The bits below an activation's unit that the sums carry.
    pub extra_bits: u32,
    /// For each block of head units, a quad for every four hidden units.
    pub head: Vec<HeadQuad>,
    pub head_scales: Vec<f32>,
    pub head_biases: Vec<f32>,
    /// For each of win, draw and loss, a weight for each head unit.
    pub value: [Vec<f32>; 3],
    pub value_biases: [f32; 3],
    /// The blocks of each policy row in turn.
    pub policy: Vec<PolicyBlock>,
    pub policy_blocks: usize,
    pub policy_scales: Vec<f32>,
    pub tables: Option<Tables>,
}

impl Sparse {
    /// From weights that have been checked; none if they are too large for its sums.
    pub fn new(widths: Widths, layout: Layout, layers: &[Vec<f32>]) -> Option<Sparse> {
        let [hidden, head, head_biases, value, value_biases, policy] = layers else {
            return None;
        };
        let extra_bits = extra_bits(hidden, widths.hidden, layout)?;
        let unit = f32::from(ONE << extra_bits);
        let tile = |weights: &[f32; TILE]| Tile(weights.map(|weight| round(weight * unit) as i16));
        let (head, head_scales) = quantise_columns(head, widths.head);
        let quad = |units: &[Vec<i8>], first: usize| {
            HeadQuad(std::array::from_fn(|unit| std::array::from_fn(|n| units[unit][first + n])))
        };
        let quads = |units| (0..widths.hidden).step_by(4).map(move |first| quad(units, first));
        let (policy, policy_scales) = quantise_columns(policy, layout.policy_rows);
        Some(Sparse {
            layout,
            hidden: hidden.as_chunks().0.iter().map(tile).collect(),
            tiles: widths.hidden / TILE,
            extra_bits,
            head: head.chunks(HEAD_BLOCK).flat_map(quads).collect(),
            head_scales,
            head_biases: head_biases.clone(),
            value: std::array::from_fn(|result| column(value, 3, result).collect()),
            value_biases: std::array::from_fn(|result| value_biases[result]),
            policy: policy
                .concat()
                .as_chunks::<POLICY_BLOCK>()
                .0
                .iter()
                .copied()
                .map(PolicyBlock)
                .collect(),
            policy_blocks: widths.policy / POLICY_BLOCK,
            policy_scales,
            tables: None,
        })
    }
}

fn column(matrix: &[f32], columns: usize, column: usize) -> impl Iterator<Item = f32> + '_ {
    matrix[column..].iter().step_by(columns).copied()
}

/// To the nearest whole number, without the library call that `f32::round` is on x86-64.
fn round(number: f32) -> i32 {
    (number + 0.5f32.copysign(number)) as i32
}

/// Each column as bytes, and the factor that turns its product with activations back into a float.
fn quantise_columns(matrix: &[f32], columns: usize) -> (Vec<Vec<i8>>, Vec<f32>) {
    let quantise = |index| {
        let largest =
            column(matrix, columns, index).fold(1e-12, |largest, weight| weight.abs().max(largest));
        let step = largest / f32::from(i8::MAX);
        let bytes = column(matrix, columns, index).map(|weight| round(weight / step) as i8);
        (bytes.collect(), step / f32::from(ONE))
    };
    (0..columns).map(quantise).unzip()
}
