use crownhead_rules::Random;
use serde::{Deserialize, Serialize};

use crate::{Layout, Tower, Widths};

/// A network's kind and sizes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Shape {
    /// One wide layer over the inputs: the fast one.
    Sparse(Widths),
    /// AlphaZero's tower of convolutions.
    Resnet(Tower),
}

impl From<Widths> for Shape {
    fn from(widths: Widths) -> Shape {
        Shape::Sparse(widths)
    }
}

impl From<Tower> for Shape {
    fn from(tower: Tower) -> Shape {
        Shape::Resnet(tower)
    }
}

impl Shape {
    /// Its matrices, in the order of [`Weights::layers`].
    pub fn layers(&self, layout: Layout) -> Vec<Layer> {
        match self {
            Shape::Sparse(widths) => widths.layers(layout),
            Shape::Resnet(tower) => tower.layers(layout),
        }
    }

    /// How many parameters it has.
    pub fn parameters(&self, layout: Layout) -> usize {
        self.layers(layout).iter().map(Layer::parameters).sum()
    }

    /// Refuses sizes that are out of range, or do not suit the layout.
    pub fn check(&self, layout: Layout) -> Result<(), String> {
        layout.check()?;
        let sizes = match self {
            Shape::Sparse(widths) => widths.check(),
            Shape::Resnet(tower) => {
                tower.planes.check(layout)?;
                tower.check()
            }
        };
        sizes.map_err(|(field, reason)| format!("its size `{field}`: {reason}"))
    }
}

/// One of a network's matrices. Each multiplies from the right.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Layer {
    /// The tensor's name in a model file.
    pub name: String,
    /// The rows and columns.
    pub size: [usize; 2],
    /// How far from 0 its first weights lie.
    reach: f32,
}

impl Layer {
    pub(crate) fn new(name: impl Into<String>, size: [usize; 2], reach: f32) -> Layer {
        Layer { name: name.into(), size, reach }
    }

    /// A layer whose units are cut off at 0, with first weights by He et al. (2015).
    pub(crate) fn rectified(name: impl Into<String>, size: [usize; 2]) -> Layer {
        Layer::new(name, size, (6.0 / size[0] as f32).sqrt())
    }

    /// The layers that every network ends with: the value head's four, and the policy.
    pub(crate) fn heads(features: usize, head: usize, policy: [usize; 2]) -> [Layer; 5] {
        // Small, so that the first search is led by results and not by noise.
        const OUTPUT_REACH: f32 = 0.05;
        [
            Layer::rectified("head", [features, head]),
            Layer::new("head_bias", [1, head], 0.0),
            Layer::new("value", [head, 3], OUTPUT_REACH),
            Layer::new("value_bias", [1, 3], 0.0),
            Layer::new("policy", policy, OUTPUT_REACH),
        ]
    }

    fn parameters(&self) -> usize {
        self.size.iter().product()
    }
}

/// A network's parameters as floats.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Weights {
    /// The sizes of the game's encoding.
    pub layout: Layout,
    /// The network's kind and sizes.
    pub shape: Shape,
    /// Each of [`Shape::layers`], row by row.
    pub layers: Vec<Vec<f32>>,
}

impl Weights {
    /// These layers, which [`Weights::check`] compares with the shape.
    pub fn new(layout: Layout, shape: Shape, layers: Vec<Vec<f32>>) -> Weights {
        Weights { layout, shape, layers }
    }

    /// The weights that training starts from.
    pub fn random(layout: Layout, shape: impl Into<Shape>, seed: u64) -> Weights {
        let (shape, mut random) = (shape.into(), Random::new(seed));
        let fill = |layer: &Layer| {
            (0..layer.parameters()).map(|_| (2.0 * random.uniform() - 1.0) * layer.reach).collect()
        };
        Weights { layout, layers: shape.layers(layout).iter().map(fill).collect(), shape }
    }

    /// Refuses layers of the wrong size, and numbers that are not finite.
    pub fn check(&self) -> Result<(), String> {
        self.shape.check(self.layout)?;
        let wanted = self.shape.layers(self.layout);
        if !self.layers.iter().map(Vec::len).eq(wanted.iter().map(Layer::parameters)) {
            return Err("its layers have the wrong sizes".to_owned());
        }
        if !self.layers.iter().flatten().all(|weight| weight.is_finite()) {
            return Err("some of its weights are not finite".to_owned());
        }
        Ok(())
    }
}

/// Checks each field's size against its step and its largest. The error is the field and the reason.
pub(crate) fn check_sizes(
    limits: [(&'static str, usize, usize, usize); 3],
) -> Result<(), (&'static str, String)> {
    for (field, size, step, most) in limits {
        if size % step != 0 || !(step..=most).contains(&size) {
            let least = if step == 1 { "1".to_owned() } else { format!("a multiple of {step},") };
            return Err((field, format!("{size} is out of range: use {least} up to {most}")));
        }
    }
    Ok(())
}
