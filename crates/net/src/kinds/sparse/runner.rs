//! Runs a sparse network on one thread: shared weights, and the thread's own accumulators.

use std::sync::Arc;

use crownhead_rules::Side;

use super::kernels;
use super::network::SparseNet;
use super::state::SparseState;
use crate::architecture::{Heads, Runner};
use crate::{Inputs, Simd};

#[derive(Clone, Debug)]
pub struct SparseRunner {
    network: Arc<SparseNet>,
    state: SparseState,
    simd: Simd,
}

impl SparseRunner {
    pub fn new(network: SparseNet) -> SparseRunner {
        SparseRunner {
            state: SparseState::new(&network),
            network: Arc::new(network),
            simd: Simd::best(),
        }
    }
}

impl Runner for SparseRunner {
    const IS_SLOW: bool = false;

    #[inline]
    fn activate(&mut self, inputs: &Inputs, mover: Side, heads: Heads) {
        kernels::activate(self.simd, &self.network, &mut self.state, inputs, mover, heads);
    }

    #[inline]
    fn value(&self) -> [f32; 3] {
        kernels::value(self.simd, &self.network, &self.state)
    }

    #[inline]
    fn policy(&self, terms: &[[u32; 2]], logits: &mut [f32]) {
        kernels::policy(self.simd, &self.network, &self.state, terms, logits);
    }

    fn set_simd(&mut self, simd: Simd) {
        self.simd = simd;
    }
}
