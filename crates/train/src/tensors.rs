//! Conversions between vectors of floats and burn's matrices.

use burn::tensor::{Device, Tensor, TensorData};

/// A matrix from its numbers in row-major order.
pub fn matrix(numbers: Vec<f32>, rows: usize, device: &Device) -> Tensor<2> {
    let columns = numbers.len() / rows;
    Tensor::from_data(TensorData::new(numbers, [rows, columns]), device)
}

/// A matrix's numbers in row-major order.
pub fn to_floats(matrix: Tensor<2>) -> Vec<f32> {
    matrix.into_data().try_into_vec_as().expect("a matrix holds floats")
}
