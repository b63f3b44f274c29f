//! The keys of a network with patterns in a model's description. Files depend on this type: never
//! change it.

use serde::{Deserialize, Serialize};

use super::sizes::Patterns;
use crate::Windows;
use crate::kinds::sparse::StoredWidths;

#[derive(Serialize, Deserialize)]
pub struct V1 {
    #[serde(flatten)]
    widths: StoredWidths,
    windows: Vec<Vec<[usize; 2]>>,
}

impl From<&Patterns> for V1 {
    fn from(Patterns { widths, windows }: &Patterns) -> V1 {
        V1 { widths: widths.into(), windows: windows.0.clone() }
    }
}

impl From<V1> for Patterns {
    fn from(V1 { widths, windows }: V1) -> Patterns {
        Patterns { widths: widths.into(), windows: Windows(windows) }
    }
}
