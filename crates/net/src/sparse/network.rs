use crate::kernels::{HEAD_BLOCK, HeadQuad, ONE, POLICY_BLOCK, PolicyBlock, Simd, TILE, Tile};
use crate::{Layout, Weights, Widths};

/// A sparse network's weights as integers, laid out for the kernels.
#[derive(Clone, Debug)]
pub struct Sparse {
    pub(crate) layout: Layout,
    pub(crate) simd: Simd,
    /// A row of tiles for each input, and last the bias.
    pub(crate) hidden: Vec<Tile>,
    /// The bits below an activation's unit that the sums carry.
    pub(crate) extra_bits: u32,
    /// For each block of head units, a quad for every four hidden units.
    pub(crate) head: Vec<HeadQuad>,
    pub(crate) head_scales: Vec<f32>,
    pub(crate) head_biases: Vec<f32>,
    /// For each of win, draw and loss, a weight for each head unit.
    pub(crate) value: [Vec<f32>; 3],
    pub(crate) value_biases: [f32; 3],
    /// The blocks of each policy row in turn.
    pub(crate) policy: Vec<PolicyBlock>,
    pub(crate) policy_blocks: usize,
    pub(crate) policy_scales: Vec<f32>,
}

impl Sparse {
    /// From weights that have been checked; none if they are too large for its sums.
    pub fn new(weights: &Weights, widths: Widths) -> Option<Sparse> {
        let [hidden, head, head_biases, value, value_biases, policy] = &weights.layers[..] else {
            return None;
        };
        let extra_bits = extra_bits(hidden, widths.hidden, weights.layout)?;
        let unit = f32::from(ONE << extra_bits);
        let tile = |weights: &[f32; TILE]| Tile(weights.map(|weight| round(weight * unit) as i16));
        let (head, head_scales) = quantise_columns(head, widths.head);
        let quad = |units: &[Vec<i8>], first: usize| {
            HeadQuad(std::array::from_fn(|unit| std::array::from_fn(|n| units[unit][first + n])))
        };
        let quads = |units| (0..widths.hidden).step_by(4).map(move |first| quad(units, first));
        let (policy, policy_scales) = quantise_columns(policy, weights.layout.policy_rows);
        Some(Sparse {
            layout: weights.layout,
            simd: Simd::best(),
            hidden: hidden.as_chunks().0.iter().map(tile).collect(),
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
        })
    }

    /// How many tiles a row of the hidden layer has.
    pub(crate) fn tiles(&self) -> usize {
        self.hidden.len() / (self.layout.inputs + 1)
    }
}

fn column(matrix: &[f32], columns: usize, column: usize) -> impl Iterator<Item = f32> + '_ {
    matrix[column..].iter().step_by(columns).copied()
}

/// To the nearest whole number, without the library call that `f32::round` is on x86-64.
fn round(number: f32) -> i32 {
    (number + 0.5f32.copysign(number)) as i32
}

/// The most precision at which no position can overflow a 16-bit sum.
fn extra_bits(hidden: &[f32], units: usize, layout: Layout) -> Option<u32> {
    let terms = layout.most_active + 1;
    let mut sizes = Vec::new();
    let mut largest_sum = 0f32;
    for unit in 0..units {
        sizes.clear();
        sizes.extend(column(hidden, units, unit).map(f32::abs));
        sizes.select_nth_unstable_by(terms - 1, |one, other| other.total_cmp(one));
        // Whole numbers, so that the sum does not depend on the order that selecting leaves.
        let sum: f32 = sizes[..terms].iter().map(|size| (size * 256.0 + 1.0) as u32 as f32).sum();
        largest_sum = largest_sum.max(sum / 256.0);
    }
    let fits = |&bits: &u32| {
        largest_sum * f32::from(ONE << bits) + terms as f32 <= f32::from(i16::MAX - ONE)
    };
    (0..=4).rev().find(fits)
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
