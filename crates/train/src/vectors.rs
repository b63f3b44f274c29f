//! Vector arithmetic in a fixed order, so that every instruction set gives the same bits.

/// Every width of a layer is a multiple of this.
pub const BLOCK: usize = 32;
/// The sums of this many units fit in registers.
pub const TILE: usize = 2 * BLOCK;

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
    const LANES: usize = BLOCK / 4;
    let mut sums = [0.0; LANES];
    for (one, other) in one.as_chunks::<BLOCK>().0.iter().zip(other.as_chunks::<BLOCK>().0) {
        for (lane, sum) in sums.iter_mut().enumerate() {
            let product = |part: usize| one[lane + part * LANES] * other[lane + part * LANES];
            *sum += (product(0) + product(1)) + (product(2) + product(3));
        }
    }
    sums.iter().sum()
}

/// One tile of each row of a matrix. Stored together, these fit the nearest cache, while within the
/// whole matrix they would compete for a few of its sets.
pub fn tile_of(matrix: &[f32], columns: usize, tile: usize) -> Vec<[f32; TILE]> {
    matrix.as_chunks().0[tile..].iter().step_by(columns / TILE).copied().collect()
}

/// The sum of some rows of a matrix.
#[inline(always)]
pub fn sum_rows(matrix: &[[f32; TILE]], rows: &[u16]) -> [f32; TILE] {
    let mut sums = [0.0; TILE];
    for &row in rows {
        let row = &matrix[usize::from(row)];
        for index in 0..TILE {
            sums[index] += row[index];
        }
    }
    sums
}

/// A matrix with its rows and columns exchanged.
pub fn transposed(matrix: &[f32], columns: usize) -> Vec<f32> {
    // A band of rows at a time stays in the nearest cache, and fills whole lines of the result.
    const BAND: usize = 8;
    let rows = matrix.len() / columns;
    let mut result = vec![0.0; matrix.len()];
    for (band, first) in matrix.chunks(BAND * columns).zip((0..).step_by(BAND)) {
        for (column, target) in result.chunks_exact_mut(rows).enumerate() {
            for (target, row) in target[first..].iter_mut().zip(band.chunks_exact(columns)) {
                *target = row[column];
            }
        }
    }
    result
}
