//! Static dispatch over the kinds of network.
//!
//! A trait object would be simpler, but its calls could not be inlined into a search.

/// Defines `Shape` and `AnyRunner`, each with a variant for each kind.
macro_rules! kinds {
    ($($(#[$doc:meta])* $name:ident($sizes:ty),)*) => {
        use crownhead_rules::Side;
        use serde::{Deserialize, Serialize};

        use crate::architecture::{Architecture, Runner, Heads};
        use crate::{Inputs, Layer, Layout, Simd};

        /// A network's kind and sizes.
        #[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
        pub enum Shape {
            $($(#[$doc])* $name($sizes),)*
        }

        $(impl From<$sizes> for Shape {
            fn from(sizes: $sizes) -> Shape {
                Shape::$name(sizes)
            }
        })*

        impl Shape {
            /// The network's matrices, in the order of [`Weights::layers`](crate::Weights::layers).
            pub fn layers(&self, layout: Layout) -> Vec<Layer> {
                match self {
                    $(Shape::$name(sizes) => sizes.layers(layout),)*
                }
            }

            /// The number of parameters in the network.
            pub fn parameters(&self, layout: Layout) -> usize {
                self.layers(layout).iter().map(Layer::parameters).sum()
            }

            /// Refuses sizes that are out of range, or do not suit the layout.
            pub fn check(&self, layout: Layout) -> Result<(), String> {
                layout.check()?;
                match self {
                    $(Shape::$name(sizes) => sizes.check_with(layout),)*
                }
            }

            /// The kind's name and its keys, for a model's description.
            pub(crate) fn to_stored(&self) -> (&'static str, impl Serialize + use<>) {
                #[derive(Serialize)]
                #[serde(untagged)]
                enum Stored {
                    $($name(<$sizes as Architecture>::Stored),)*
                }

                match self {
                    $(Shape::$name(sizes) => (<$sizes>::NAME, Stored::$name(sizes.into())),)*
                }
            }

            /// Reads the shape from a model's description. Returns `None` if no kind has this name.
            pub(crate) fn from_stored(name: &str, json: &str) -> Option<serde_json::Result<Shape>> {
                $(if name == <$sizes>::NAME {
                    let stored = serde_json::from_str::<<$sizes as Architecture>::Stored>(json);
                    return Some(stored.map(|stored| Shape::$name(stored.into())));
                })*
                None
            }

            pub(crate) fn clip(&self, layout: Layout, layers: &mut [Vec<f32>]) -> bool {
                match self {
                    $(Shape::$name(sizes) => sizes.clip(layout, layers),)*
                }
            }

            pub(crate) fn runner(&self, layout: Layout, layers: &[Vec<f32>]) -> Option<AnyRunner> {
                match self {
                    $(Shape::$name(sizes) => sizes.runner(layout, layers).map(AnyRunner::$name),)*
                }
            }
        }

        /// The [`Runner`] of any kind.
        #[derive(Clone, Debug)]
        pub(crate) enum AnyRunner {
            $($name(<$sizes as Architecture>::Runner),)*
        }

        impl AnyRunner {
            #[inline]
            pub fn is_slow(&self) -> bool {
                match self {
                    $(AnyRunner::$name(_) => <$sizes as Architecture>::Runner::IS_SLOW,)*
                }
            }

            #[inline]
            pub fn activate(&mut self, inputs: &Inputs, mover: Side, heads: Heads) {
                match self {
                    $(AnyRunner::$name(runner) => runner.activate(inputs, mover, heads),)*
                }
            }

            #[inline]
            pub fn value(&self) -> [f32; 3] {
                match self {
                    $(AnyRunner::$name(runner) => runner.value(),)*
                }
            }

            #[inline]
            pub fn policy(&self, terms: &[[u32; 2]], logits: &mut [f32]) {
                match self {
                    $(AnyRunner::$name(runner) => runner.policy(terms, logits),)*
                }
            }

            pub fn set_simd(&mut self, simd: Simd) {
                match self {
                    $(AnyRunner::$name(runner) => runner.set_simd(simd),)*
                }
            }
        }
    };
}

pub(super) use kinds;
