use crownhead_rules::Random;
use serde::{Deserialize, Serialize};

use crate::Layout;
use crate::kernels::{HEAD_BLOCK, POLICY_BLOCK, TILE};

/// The sizes of a network's layers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Widths {
    /// Units in the hidden layer: a multiple of 128, up to 2048.
    pub hidden: usize,
    /// Units in the value head's own layer: a multiple of 32, up to 256.
    pub head: usize,
    /// How many of the hidden units the policy reads: a multiple of 64.
    pub policy: usize,
}

impl Default for Widths {
    fn default() -> Widths {
        Widths { hidden: 256, head: 32, policy: 64 }
    }
}

impl Widths {
    /// Checks the sizes. The error is the field at fault and the reason.
    pub fn check(&self) -> Result<(), (&'static str, String)> {
        let limits = [
            ("hidden", self.hidden, TILE, 2048),
            ("head", self.head, HEAD_BLOCK, 256),
            ("policy", self.policy, POLICY_BLOCK, self.hidden),
        ];
        for (field, width, block, most) in limits {
            if width % block != 0 || !(block..=most).contains(&width) {
                return Err((
                    field,
                    format!("{width} is out of range: use a multiple of {block}, up to {most}"),
                ));
            }
        }
        Ok(())
    }
}

/// One of a network's matrices. Each multiplies from the right.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Layer {
    /// Inputs to hidden units, which are clipped to 0..1. The last row is the bias.
    Hidden,
    /// Hidden units to the value head's units, which are cut off at 0.
    Head,
    /// The bias of those units.
    HeadBias,
    /// The head's units to the logits of win, draw and loss.
    Value,
    /// The bias of those logits.
    ValueBias,
    /// The first hidden units to the policy rows.
    Policy,
}

impl Layer {
    /// Every layer, in the order of [`Weights::layers`].
    pub const ALL: [Layer; 6] = [
        Layer::Hidden,
        Layer::Head,
        Layer::HeadBias,
        Layer::Value,
        Layer::ValueBias,
        Layer::Policy,
    ];

    /// The tensor's name in a model file.
    pub fn name(self) -> &'static str {
        ["hidden", "head", "head_bias", "value", "value_bias", "policy"][self as usize]
    }

    /// The rows and columns.
    pub fn shape(self, layout: Layout, widths: Widths) -> [usize; 2] {
        match self {
            Layer::Hidden => [layout.inputs + 1, widths.hidden],
            Layer::Head => [widths.hidden, widths.head],
            Layer::HeadBias => [1, widths.head],
            Layer::Value => [widths.head, 3],
            Layer::ValueBias => [1, 3],
            Layer::Policy => [widths.policy, layout.policy_rows],
        }
    }
}

/// A network's parameters as floats.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Weights {
    /// The sizes of the game's encoding.
    pub layout: Layout,
    /// The sizes of the layers.
    pub widths: Widths,
    /// Each of [`Layer::ALL`], row by row.
    pub layers: Vec<Vec<f32>>,
}

impl Weights {
    /// The weights that training starts from.
    pub fn random(layout: Layout, widths: Widths, seed: u64) -> Weights {
        let mut random = Random::new(seed);
        let mut fill = |layer: Layer| {
            let [rows, columns] = layer.shape(layout, widths);
            let reach = match layer {
                Layer::Hidden => 0.1,
                Layer::Head => (6.0 / rows as f32).sqrt(),
                // Small, so that the first search is led by results and not by noise.
                Layer::Value | Layer::Policy => 0.05,
                Layer::HeadBias | Layer::ValueBias => 0.0,
            };
            (0..rows * columns).map(|_| (2.0 * random.uniform() - 1.0) * reach).collect()
        };
        Weights { layout, widths, layers: Layer::ALL.map(&mut fill).into() }
    }

    /// One layer, row by row.
    pub fn layer(&self, layer: Layer) -> &[f32] {
        &self.layers[layer as usize]
    }

    /// How many parameters a network of these sizes has.
    pub fn count(layout: Layout, widths: Widths) -> usize {
        Layer::ALL.iter().map(|layer| layer.shape(layout, widths).iter().product::<usize>()).sum()
    }

    /// Refuses layers of the wrong size, and numbers that are not finite.
    pub fn check(&self) -> Result<(), String> {
        check_sizes(self.layout, self.widths)?;
        let sizes = Layer::ALL
            .map(|layer| layer.shape(self.layout, self.widths))
            .map(|[rows, columns]| rows * columns);
        if !self.layers.iter().map(Vec::len).eq(sizes) {
            return Err("its layers have the wrong sizes".to_owned());
        }
        if !self.layers.iter().flatten().all(|weight| weight.is_finite()) {
            return Err("some of its weights are not finite".to_owned());
        }
        Ok(())
    }
}

pub(crate) fn check_sizes(layout: Layout, widths: Widths) -> Result<(), String> {
    layout.check()?;
    widths.check().map_err(|(field, reason)| format!("its {field} width: {reason}"))
}
