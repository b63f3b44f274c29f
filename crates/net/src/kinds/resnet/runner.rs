use std::sync::Arc;

use crownhead_rules::Side;

use super::network::{Pass, Resnet};
use crate::kind::{Runner, Wanted};
use crate::{Inputs, Wdl};

#[derive(Clone, Debug)]
pub struct ResnetRunner {
    network: Arc<Resnet>,
    pass: Pass,
}

impl ResnetRunner {
    pub fn new(network: Resnet) -> ResnetRunner {
        ResnetRunner { pass: Pass::new(&network), network: Arc::new(network) }
    }
}

impl Runner for ResnetRunner {
    const IS_SLOW: bool = true;

    fn activate(&mut self, inputs: &Inputs, _mover: Side, _wanted: Wanted) {
        self.network.activate(inputs, &mut self.pass);
    }

    fn value(&self) -> Wdl {
        self.network.value(&self.pass)
    }

    fn policy(&self, terms: &[[u32; 2]], logits: &mut [f32]) {
        for &[place, row] in terms {
            logits[place as usize] += self.network.policy_row(&self.pass, row as usize);
        }
    }
}
