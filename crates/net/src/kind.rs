//! What a kind of network provides. Each is a folder in `kinds`.

use crownhead_rules::Side;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::{Inputs, Layer, Layout, Simd, Wdl};

/// A kind of network, implemented by the type that holds its sizes.
pub trait Kind: Sized {
    /// The value of `network` in a model's description.
    const NAME: &str;

    /// Its own keys in that description. Files depend on this type, so it never changes.
    type Stored: Serialize + DeserializeOwned;
    type Runner: Runner;

    fn to_stored(&self) -> Self::Stored;

    fn from_stored(stored: Self::Stored) -> Self;

    /// Refuses sizes that are out of range, or do not suit the layout.
    fn check_with(&self, layout: Layout) -> Result<(), String>;

    /// Its matrices, in the order in which they are stored.
    fn layers(&self, layout: Layout) -> Vec<Layer>;

    /// From layers that have been checked; none if their weights are too large.
    fn runner(&self, layout: Layout, layers: &[Vec<f32>]) -> Option<Self::Runner>;

    /// Shrinks what is still too large for its runner once no weight is past [`LARGEST_WEIGHT`],
    /// and says whether anything was.
    fn confine(&self, _layout: Layout, _layers: &mut [Vec<f32>]) -> bool {
        false
    }
}

/// Far beyond the weights of a run that goes well.
pub const LARGEST_WEIGHT: f32 = 100.0;

/// What will be asked about some inputs.
#[derive(Clone, Copy, Debug)]
pub enum Wanted {
    Both,
    Policy,
}

/// A network that is ready to run on one thread. A clone shares its weights.
pub trait Runner: Clone {
    /// Whether a run takes so long that a search should read its clock after each.
    const IS_SLOW: bool;

    /// Runs the part that the value and the policy share.
    fn activate(&mut self, inputs: &Inputs, mover: Side, wanted: Wanted);

    /// The mover's chances for the last inputs, of which both were wanted.
    fn value(&self) -> Wdl;

    /// Adds to the logits for the last inputs. A term is a logit's place, and a policy row.
    fn policy(&self, terms: &[[u32; 2]], logits: &mut [f32]);

    /// Chooses among its kernels, if it has any.
    fn set_simd(&mut self, _simd: Simd) {}
}

/// Checks each field's size against its step and its largest. The error is the field and the reason.
pub fn check_sizes<const N: usize>(
    limits: [(&'static str, usize, usize, usize); N],
) -> Result<(), (&'static str, String)> {
    for (field, size, step, most) in limits {
        if size % step != 0 || !(step..=most).contains(&size) {
            let least = if step == 1 { "1".to_owned() } else { format!("a multiple of {step},") };
            return Err((field, format!("{size} is out of range: use {least} up to {most}")));
        }
    }
    Ok(())
}

/// An error of [`check_sizes`] as a clause.
pub fn size_fault((field, reason): (&'static str, String)) -> String {
    format!("its size `{field}`: {reason}")
}
