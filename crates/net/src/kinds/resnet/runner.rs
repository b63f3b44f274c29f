//! Runs a ResNet on one thread: shared weights, and the thread's own buffers.

use std::sync::Arc;

use crownhead_rules::Side;

use super::network::{Resnet, ResnetBuffers};
use crate::Inputs;
use crate::architecture::{Heads, Runner};

#[derive(Clone, Debug)]
pub struct ResnetRunner {
    network: Arc<Resnet>,
    buffers: ResnetBuffers,
}

impl ResnetRunner {
    pub fn new(network: Resnet) -> ResnetRunner {
        ResnetRunner { buffers: ResnetBuffers::new(&network), network: Arc::new(network) }
    }
}

impl Runner for ResnetRunner {
    const IS_SLOW: bool = true;

    fn activate(&mut self, inputs: &Inputs, _mover: Side, _heads: Heads) {
        self.network.activate(inputs, &mut self.buffers);
    }

    fn value(&self) -> [f32; 3] {
        self.network.value(&self.buffers)
    }

    fn policy(&self, terms: &[[u32; 2]], logits: &mut [f32]) {
        for &[index, row] in terms {
            logits[index as usize] += self.network.policy_row(&self.buffers, row as usize);
        }
    }
}
