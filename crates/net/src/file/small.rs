//! A layer in a model's small form: quantised to integers, and compressed.
//!
//! Each column has `step = largest |weight| / levels`, and a weight is stored as the count
//! `round(weight / step)`. The layer is one zlib stream: each column's step as an `f32`, then the
//! low byte of every count, and then the high bytes. Files depend on this: never change it.

use zlib_rs::{DeflateConfig, InflateConfig, ReturnCode};

use crate::Layer;

/// Added to each count, so that one that fits a byte has a high byte of 0.
const OFFSET: i16 = 128;

pub fn pack(layer: &Layer, weights: &[f32]) -> Vec<u8> {
    let columns = layer.size[1];
    let step = |column: usize| {
        let sizes = weights[column..].iter().step_by(columns).map(|weight| weight.abs());
        sizes.fold(1e-12, f32::max) / f32::from(layer.levels)
    };
    let steps: Vec<_> = (0..columns).map(step).collect();
    let count = |(weight, step): (&f32, &f32)| (weight / step).round() as i16 + OFFSET;
    let counts = weights.iter().zip(steps.iter().cycle()).map(count);
    let (low, high): (Vec<_>, Vec<_>) = counts.map(|it| <(u8, u8)>::from(it.to_le_bytes())).unzip();
    let steps = steps.iter().flat_map(|step| step.to_le_bytes()).collect();
    let plain = [steps, low, high].concat();

    let mut buffer = vec![0; max_packed_length(layer)];
    let (packed, code) = zlib_rs::compress_slice(&mut buffer, &plain, DeflateConfig::new(6));
    assert_eq!(code, ReturnCode::Ok, "there is room for the worst case");
    packed.to_vec()
}

/// Returns `None` unless the stream holds exactly one layer of this size.
pub fn unpack(layer: &Layer, packed: &[u8]) -> Option<Vec<f32>> {
    let mut buffer = vec![0; plain_length(layer)];
    let (plain, code) = zlib_rs::decompress_slice(&mut buffer, packed, InflateConfig::default());
    if code != ReturnCode::Ok || plain.len() != plain_length(layer) {
        return None;
    }
    let (steps, counts) = plain.split_at(4 * layer.size[1]);
    let (low, high) = counts.split_at(layer.parameters());
    let count = |(&low, &high)| i16::from_le_bytes([low, high]).wrapping_sub(OFFSET);
    let steps = steps.as_chunks().0.iter().copied().map(f32::from_le_bytes).cycle();
    let counts = low.iter().zip(high).map(count);
    Some(counts.zip(steps).map(|(count, step)| f32::from(count) * step).collect())
}

/// The most bytes that a layer is packed into.
pub fn max_packed_length(layer: &Layer) -> usize {
    zlib_rs::compress_bound(plain_length(layer))
}

fn plain_length(layer: &Layer) -> usize {
    4 * layer.size[1] + 2 * layer.parameters()
}
