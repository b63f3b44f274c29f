//! A network's parameters as floats, as the learner gives them and a file stores them.

use crownhead_rules::Random;
use rand::RngExt;
use serde::{Deserialize, Serialize};

use crate::architecture::MAX_WEIGHT;
use crate::{Layer, Layout, Shape};

/// A network's parameters as floats.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Weights {
    /// The inputs that it is made for: their sizes, and their version.
    pub layout: Layout,
    /// The network's kind and sizes.
    pub shape: Shape,
    /// Each of [`Shape::layers`], row by row.
    pub layers: Vec<Vec<f32>>,
}

impl Weights {
    /// The weights that training starts from.
    pub fn random(layout: Layout, shape: impl Into<Shape>, seed: u64) -> Weights {
        let shape = shape.into();
        let mut random = Random::new(seed);
        let fill = |layer: &Layer| {
            (0..layer.parameters())
                .map(|_| (2.0 * random.random::<f32>() - 1.0) * layer.init_range)
                .collect()
        };
        Weights { layout, layers: shape.layers(layout).iter().map(fill).collect(), shape }
    }

    /// Shrinks any weights that are too large for inference, and returns whether there were any. An
    /// average of clipped weights needs no further clipping.
    pub fn clip(&mut self) -> bool {
        let mut has_clipped = false;
        for layer in &mut self.layers {
            // Unlike `any`, a fold has no early exit, so it is vectorised.
            if layer.iter().fold(false, |any, weight| any | (weight.abs() > MAX_WEIGHT)) {
                layer.iter_mut().for_each(|it| *it = it.clamp(-MAX_WEIGHT, MAX_WEIGHT));
                has_clipped = true;
            }
        }
        self.shape.clip(self.layout, &mut self.layers) || has_clipped
    }

    /// Refuses layers of the wrong size, and numbers that are not finite.
    pub fn check(&self) -> Result<(), String> {
        self.shape.check(self.layout)?;
        let expected = self.shape.layers(self.layout);
        if !self.layers.iter().map(Vec::len).eq(expected.iter().map(Layer::parameters)) {
            return Err("its layers have the wrong sizes".to_owned());
        }
        if !self.layers.iter().flatten().all(|weight| weight.is_finite()) {
            return Err("some of its weights are not finite".to_owned());
        }
        Ok(())
    }
}
