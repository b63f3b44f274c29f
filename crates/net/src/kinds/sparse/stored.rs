//! A sparse network's keys in a model's description. Files depend on these types: never change them.

use serde::{Deserialize, Serialize};

use super::widths::Widths;

#[derive(Serialize, Deserialize)]
pub struct V1 {
    widths: WidthsV1,
}

#[derive(Serialize, Deserialize)]
struct WidthsV1 {
    hidden: usize,
    head: usize,
    policy: usize,
}

impl From<&Widths> for V1 {
    fn from(&Widths { hidden, head, policy }: &Widths) -> V1 {
        V1 { widths: WidthsV1 { hidden, head, policy } }
    }
}

impl From<V1> for Widths {
    fn from(stored: V1) -> Widths {
        let WidthsV1 { hidden, head, policy } = stored.widths;
        Widths { hidden, head, policy }
    }
}
