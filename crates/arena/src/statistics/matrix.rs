//! The linear algebra that the fits need. Their matrices have at most a few hundred rows.

pub(super) fn dot(one: &[f64], other: &[f64]) -> f64 {
    one.iter().zip(other).map(|(one, other)| one * other).sum()
}

pub(super) fn multiply(matrix: &[Vec<f64>], vector: &[f64]) -> Vec<f64> {
    matrix.iter().map(|row| dot(row, vector)).collect()
}

/// Inverts a matrix by Gauss–Jordan elimination, or returns `None` if it is singular. A positive
/// definite matrix needs no exchange of rows.
pub(super) fn invert(mut matrix: Vec<Vec<f64>>) -> Option<Vec<Vec<f64>>> {
    for index in 0..matrix.len() {
        let mut pivot_row = std::mem::take(&mut matrix[index]);
        let pivot = std::mem::replace(&mut pivot_row[index], 1.0);
        if pivot < 1e-7 {
            return None;
        }
        pivot_row.iter_mut().for_each(|cell| *cell /= pivot);
        for row in matrix.iter_mut().filter(|row| !row.is_empty()) {
            let factor = std::mem::take(&mut row[index]);
            row.iter_mut().zip(&pivot_row).for_each(|(cell, above)| *cell -= factor * above);
        }
        matrix[index] = pivot_row;
    }
    Some(matrix)
}
