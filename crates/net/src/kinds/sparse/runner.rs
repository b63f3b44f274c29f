use std::sync::Arc;

use crownhead_rules::Side;

use super::kernels;
use super::network::Sparse;
use super::state::State;
use crate::kind::{Runner, Wanted};
use crate::{Inputs, Simd, Wdl};

#[derive(Clone, Debug)]
pub struct SparseRunner {
    network: Arc<Sparse>,
    state: State,
    simd: Simd,
}

impl SparseRunner {
    pub fn new(network: Sparse) -> SparseRunner {
        SparseRunner { state: State::new(&network), network: Arc::new(network), simd: Simd::best() }
    }
}

impl Runner for SparseRunner {
    const IS_SLOW: bool = false;

    #[inline]
    fn activate(&mut self, inputs: &Inputs, mover: Side, wanted: Wanted) {
        kernels::activate(self.simd, &self.network, &mut self.state, inputs, mover, wanted);
    }

    #[inline]
    fn value(&self) -> Wdl {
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
