//! A sparse network's keys in a model's description. Files depend on them: never change them.

use serde::{Deserialize, Serialize};

use super::widths::Widths;

#[derive(Serialize, Deserialize)]
pub struct SparseKeysV1 {
    widths: WidthsV1,
}

#[derive(Serialize, Deserialize)]
struct WidthsV1 {
    hidden: usize,
    head: usize,
    policy: usize,
}

impl From<&Widths> for SparseKeysV1 {
    fn from(&Widths { hidden, head, policy }: &Widths) -> SparseKeysV1 {
        SparseKeysV1 { widths: WidthsV1 { hidden, head, policy } }
    }
}

impl From<SparseKeysV1> for Widths {
    fn from(stored: SparseKeysV1) -> Widths {
        let WidthsV1 { hidden, head, policy } = stored.widths;
        Widths { hidden, head, policy }
    }
}
