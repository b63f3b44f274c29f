//! The name, size and initialisation of each of a network's matrices.

/// One of a network's matrices. It multiplies from the right, `y = x × W`, so it has a row for each
/// input and a column for each output.
#[derive(Clone, Debug, PartialEq)]
pub struct Layer {
    /// The tensor's name in a model file.
    pub name: String,
    /// The rows and columns.
    pub size: [usize; 2],
    /// Its initial weights are uniform between `−init_range` and `init_range`.
    pub(crate) init_range: f32,
    /// In a model's small form, each column's weights are rounded to integers from `−levels` to
    /// `levels`.
    pub(crate) levels: i16,
}

impl Layer {
    pub(crate) fn new(name: impl Into<String>, size: [usize; 2], init_range: f32) -> Layer {
        Layer { name: name.into(), size, init_range, levels: 1023 }
    }

    /// Rounds this layer to one byte a weight in a model's small form.
    pub(crate) fn with_byte_precision(self) -> Layer {
        Layer { levels: i8::MAX.into(), ..self }
    }

    /// A layer that feeds a ReLU. Its initial range is `√(6 / rows)` (He et al., 2015).
    pub(crate) fn he_uniform(name: impl Into<String>, size: [usize; 2]) -> Layer {
        Layer::new(name, size, (6.0 / size[0] as f32).sqrt())
    }

    /// The layers that every network ends with: the value head's four, and the policy.
    pub(crate) fn heads(features: usize, head: usize, policy: [usize; 2]) -> [Layer; 5] {
        // The outputs start near 0, so that the first searches are led by results and not by noise.
        const OUTPUT_INIT_RANGE: f32 = 0.05;
        [
            Layer::he_uniform("head", [features, head]).with_byte_precision(),
            Layer::new("head_bias", [1, head], 0.0),
            Layer::new("value", [head, 3], OUTPUT_INIT_RANGE),
            Layer::new("value_bias", [1, 3], 0.0),
            Layer::new("policy", policy, OUTPUT_INIT_RANGE).with_byte_precision(),
        ]
    }

    pub(crate) fn parameters(&self) -> usize {
        self.size.iter().product()
    }
}
