/// One of a network's matrices. Each multiplies from the right.
#[derive(Clone, Debug, PartialEq)]
pub struct Layer {
    /// The tensor's name in a model file.
    pub name: String,
    /// The rows and columns.
    pub size: [usize; 2],
    /// How far from 0 its first weights lie.
    pub(crate) reach: f32,
    /// How many steps a column's largest weight is from 0, in a model's small form.
    pub(crate) levels: i16,
}

impl Layer {
    pub(crate) fn new(name: impl Into<String>, size: [usize; 2], reach: f32) -> Layer {
        Layer { name: name.into(), size, reach, levels: 1023 }
    }

    /// The same, for a layer that matters less in its last digits.
    pub(crate) fn in_bytes(self) -> Layer {
        Layer { levels: i8::MAX.into(), ..self }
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
            Layer::rectified("head", [features, head]).in_bytes(),
            Layer::new("head_bias", [1, head], 0.0),
            Layer::new("value", [head, 3], OUTPUT_REACH),
            Layer::new("value_bias", [1, 3], 0.0),
            Layer::new("policy", policy, OUTPUT_REACH).in_bytes(),
        ]
    }

    pub(crate) fn parameters(&self) -> usize {
        self.size.iter().product()
    }
}
