//! The traits that each kind of network in `kinds` implements.

use crownhead_rules::Side;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::{Inputs, Layer, Layout, Simd};

/// A kind of network, implemented by the type that holds its sizes.
pub trait Architecture: Sized {
    /// The value of `network` in a model's description.
    const NAME: &str;

    /// The sizes as a model's description stores them. Files depend on this type: never change it.
    type Stored: Serialize + DeserializeOwned + for<'a> From<&'a Self> + Into<Self>;
    type Runner: Runner;

    /// Refuses sizes that are out of range, or do not suit the layout.
    fn check_with(&self, layout: Layout) -> Result<(), String>;

    /// The network's matrices, in the order in which they are stored.
    fn layers(&self, layout: Layout) -> Vec<Layer>;

    /// Prepares checked layers for inference. Returns `None` if their weights are too large.
    fn runner(&self, layout: Layout, layers: &[Vec<f32>]) -> Option<Self::Runner>;

    /// Scales down any weights that are within [`MAX_WEIGHT`] but still too large for the runner,
    /// and returns whether there were any.
    fn clip(&self, _layout: Layout, _layers: &mut [Vec<f32>]) -> bool {
        false
    }
}

/// The size to which weights are clipped. A run that goes well stays far below it.
pub const MAX_WEIGHT: f32 = 100.0;

/// Which outputs the caller will read: both the value and the policy, or only the policy.
#[derive(Clone, Copy, Debug)]
pub enum Heads {
    Both,
    Policy,
}

/// A network that is ready to run on one thread. A clone shares its weights.
pub trait Runner: Clone {
    /// Whether a run takes so long that a search should read its clock after each.
    const IS_SLOW: bool;

    /// Runs the part that the value and the policy share.
    fn activate(&mut self, inputs: &Inputs, mover: Side, heads: Heads);

    /// The logits of the mover's win, draw and loss. The last call of `activate` must have been with [`Heads::Both`].
    fn value(&self) -> [f32; 3];

    /// For each term `[index, row]`, adds that policy row's output to `logits[index]`. The position
    /// is the one last given to `activate`.
    fn policy(&self, terms: &[[u32; 2]], logits: &mut [f32]);

    /// Chooses the instruction set, if the runner has SIMD kernels.
    fn set_simd(&mut self, _simd: Simd) {}
}

/// Checks, for each `(field, size, step, max)`, that the size is a multiple of `step` from `step`
/// to `max`. The error is the field and the reason.
pub fn check_sizes<const N: usize>(
    limits: [(&'static str, usize, usize, usize); N],
) -> Result<(), (&'static str, String)> {
    for (field, size, step, max) in limits {
        if size % step != 0 || !(step..=max).contains(&size) {
            let least = if step == 1 { "1".to_owned() } else { format!("a multiple of {step},") };
            return Err((field, format!("{size} is out of range: use {least} up to {max}")));
        }
    }
    Ok(())
}

/// Words an error of [`check_sizes`] as part of a message about a model.
pub fn size_error_text((field, reason): (&'static str, String)) -> String {
    format!("its size `{field}`: {reason}")
}
