//! The two ways in which a model file holds its layers.

use safetensors::Dtype;
use safetensors::tensor::TensorView;
use serde::{Deserialize, Serialize};

use super::small;
use crate::Layer;

/// Files depend on these names.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Form {
    /// Each layer is a matrix of floats.
    #[default]
    Full,
    /// Each layer is a list of bytes.
    Small,
}

impl Form {
    pub fn write(self, layer: &Layer, weights: &[f32]) -> Vec<u8> {
        match self {
            Form::Full => weights.iter().flat_map(|weight| weight.to_le_bytes()).collect(),
            Form::Small => small::pack(layer, weights),
        }
    }

    /// The tensor that holds what was written, if that has a length that may be.
    pub fn tensor<'a>(self, layer: &Layer, bytes: &'a [u8]) -> Option<TensorView<'a>> {
        match self {
            Form::Full => TensorView::new(Dtype::F32, layer.size.into(), bytes).ok(),
            Form::Small => TensorView::new(Dtype::U8, vec![bytes.len()], bytes).ok(),
        }
    }

    pub fn read(self, layer: &Layer, bytes: &[u8]) -> Option<Vec<f32>> {
        match self {
            Form::Full => {
                Some(bytes.as_chunks().0.iter().copied().map(f32::from_le_bytes).collect())
            }
            Form::Small => small::unpack(layer, bytes),
        }
    }

    /// Refuses a file's length, from which its header's has to be taken.
    pub fn check_length(self, layers: &[Layer], header: usize, length: u64) -> Result<(), String> {
        let total =
            |of: fn(&Layer) -> usize| (header + layers.iter().map(of).sum::<usize>()) as u64;
        let full = total(|layer| 4 * layer.parameters());
        let most = total(small::longest);
        match self {
            Form::Full if length != full => {
                Err(format!("it has {length} bytes and should have {full}"))
            }
            Form::Small if length > most => {
                Err(format!("it has {length} bytes and may have {most}"))
            }
            _ => Ok(()),
        }
    }
}
