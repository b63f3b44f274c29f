//! The two ways in which a model file holds its layers.

use safetensors::Dtype;
use safetensors::tensor::TensorView;
use serde::{Deserialize, Serialize};

use super::small;
use crate::Layer;

/// How the layers are stored. Files depend on the names of the variants.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Form {
    /// Each layer is a matrix of floats.
    #[default]
    Full,
    /// Each layer is quantised and compressed, as `small` describes.
    Small,
}

impl Form {
    pub fn write(self, layer: &Layer, weights: &[f32]) -> Vec<u8> {
        match self {
            Form::Full => weights.iter().flat_map(|weight| weight.to_le_bytes()).collect(),
            Form::Small => small::pack(layer, weights),
        }
    }

    /// Wraps a layer's bytes as a tensor. Returns `None` if their length is wrong for this form.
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

    /// Refuses a file whose `length` in bytes does not fit these layers and a header of `header`
    /// bytes.
    pub fn check_length(self, layers: &[Layer], header: usize, length: u64) -> Result<(), String> {
        let total =
            |bytes: fn(&Layer) -> usize| (header + layers.iter().map(bytes).sum::<usize>()) as u64;
        let full = total(|layer| 4 * layer.parameters());
        let max = total(small::max_packed_length);
        match self {
            Form::Full if length != full => {
                Err(format!("it has {length} bytes and should have {full}"))
            }
            Form::Small if length > max => Err(format!("it has {length} bytes and may have {max}")),
            _ => Ok(()),
        }
    }
}
