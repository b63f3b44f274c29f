//! Vector arithmetic in a fixed order, so that every instruction set gives the same bits.

/// Every width of a layer is a multiple of this.
const BLOCK: usize = 32;

/// Runs a block with the processor's widest SIMD registers. Only code that is inlined into the
/// block uses them.
macro_rules! vectorised {
    ($block:block) => {
        crate::vectors::with_widest_simd(
            #[inline(always)]
            || $block,
        )
    };
}

pub(crate) use vectorised;

#[inline(always)]
pub fn with_widest_simd(work: impl FnOnce()) {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx512) = pulp::x86::V4::try_new() {
        return avx512.vectorize(work);
    } else if let Some(avx2) = pulp::x86::V3::try_new() {
        return avx2.vectorize(work);
    }
    work();
}

/// `sum += scale · row`.
#[inline(always)]
pub fn add_scaled(sum: &mut [f32], scale: f32, row: &[f32]) {
    for (sum, row) in sum.as_chunks_mut::<BLOCK>().0.iter_mut().zip(row.as_chunks::<BLOCK>().0) {
        let [before, row] = [*sum, *row];
        for index in 0..BLOCK {
            sum[index] = before[index] + scale * row[index];
        }
    }
}

#[inline(always)]
pub fn dot(one: &[f32], other: &[f32]) -> f32 {
    let mut sums = [0.0; BLOCK / 2];
    let [one, other] = [one, other].map(|row| row.as_chunks::<{ BLOCK / 2 }>().0);
    for (one, other) in one.iter().zip(other) {
        for index in 0..BLOCK / 2 {
            sums[index] += one[index] * other[index];
        }
    }
    for half in [8, 4, 2, 1] {
        for index in 0..half {
            sums[index] += sums[index + half];
        }
    }
    sums[0]
}

/// Sets `sum` to the sum of some rows of a matrix. The width of both must be the same multiple of
/// 64.
#[inline(always)]
pub fn sum_rows(sum: &mut [f32], matrix: &[f32], rows: &[u16]) {
    const TILE: usize = 2 * BLOCK;
    let tiles = sum.len() / TILE;
    let matrix = matrix.as_chunks::<TILE>().0;
    for (tile, stored) in sum.as_chunks_mut::<TILE>().0.iter_mut().enumerate() {
        let mut sums = [0.0; TILE];
        for &row in rows {
            let row = &matrix[usize::from(row) * tiles + tile];
            for index in 0..TILE {
                sums[index] += row[index];
            }
        }
        *stored = sums;
    }
}

/// A matrix with its rows and columns exchanged.
pub fn transposed(matrix: &[f32], columns: usize) -> Vec<f32> {
    let mut result = Vec::with_capacity(matrix.len());
    for column in 0..columns {
        result.extend(matrix.chunks_exact(columns).map(|row| row[column]));
    }
    result
}
