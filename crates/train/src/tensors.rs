//! Matrices to and from burn.

use burn::tensor::{Device, Tensor, TensorData};

/// From its rows, end to end.
pub fn matrix(numbers: Vec<f32>, rows: usize, device: &Device) -> Tensor<2> {
    let columns = numbers.len() / rows;
    Tensor::from_data(TensorData::new(numbers, [rows, columns]), device)
}

pub fn numbers(matrix: Tensor<2>) -> Vec<f32> {
    matrix.into_data().try_into_vec_as().expect("a matrix holds floats")
}
