//! A pattern network's keys in a model's description. Files depend on them: never change them.

use serde::{Deserialize, Serialize};

use super::sizes::Patterns;
use crate::Windows;
use crate::kinds::sparse::SparseKeysV1;

#[derive(Serialize, Deserialize)]
pub struct PatternsKeysV1 {
    #[serde(flatten)]
    widths: SparseKeysV1,
    windows: Vec<Vec<[usize; 2]>>,
}

impl From<&Patterns> for PatternsKeysV1 {
    fn from(Patterns { widths, windows }: &Patterns) -> PatternsKeysV1 {
        PatternsKeysV1 { widths: widths.into(), windows: windows.0.clone() }
    }
}

impl From<PatternsKeysV1> for Patterns {
    fn from(PatternsKeysV1 { widths, windows }: PatternsKeysV1) -> Patterns {
        Patterns { widths: widths.into(), windows: Windows(windows) }
    }
}
