//! What training needs to know of a kind of network.

use std::panic::RefUnwindSafe;
use std::sync::Arc;

use burn::tensor::{Device, Tensor};
use crownhead_net::Windows;

use crate::samples::Sample;

/// Implemented by the sizes that a [`Shape`](crownhead_net::Shape) holds.
pub trait Kind {
    fn trunk(&self, device: &Device) -> Arc<dyn Trunk>;

    /// A quicker way through these layers of the trunk and the policy, on the processor.
    fn operation(&self, _layers: &[Tensor<2>], _policy: &Tensor<2>) -> Option<Box<dyn Operation>> {
        None
    }

    /// Where its patterns are seen, if its first layer is their tables.
    fn windows(&self) -> Option<&Windows> {
        None
    }

    /// Whether each of its layers is the top left corner of that layer in a wider network.
    fn can_grow(&self) -> bool;

    /// Whether its self-play goes through burn, and not through `crownhead_net`.
    fn plays_in_batches(&self) -> bool;

    fn memory(&self) -> Memory;

    /// What `network.kind` says for it.
    fn name(&self) -> &'static str;

    /// The keys of `[network]` that give these sizes.
    fn sizes(&self) -> Vec<(&'static str, usize)>;
}

/// A network on burn, up to the heads that all kinds share.
pub trait Trunk: Send + Sync + RefUnwindSafe {
    /// What the value head reads, `[samples, features]`, and the policy rows, `[samples, rows]`.
    /// `layers` are those before the heads, and `policy` is the last of all.
    fn forward(
        &self,
        inputs: Tensor<2>,
        layers: &[Tensor<2>],
        policy: Tensor<2>,
    ) -> (Tensor<2>, Tensor<2>);
}

/// A [`Trunk`] and its policy as one operation, which has its own gradients.
pub trait Operation: Sync {
    /// `value_head` takes the features, and gives the gradient by them. The policy's cross-entropy
    /// counts by `policy_weight`.
    fn run(
        &self,
        samples: &[Sample],
        policy_weight: f32,
        value_head: &mut dyn FnMut(&[f32]) -> Vec<f32>,
    ) -> Pass;
}

/// An operation's gradients, and the sum of the policy's cross-entropies.
pub struct Pass {
    pub trunk: Vec<Vec<f32>>,
    pub policy: Vec<f32>,
    pub policy_loss: f32,
}

/// What a network takes beyond its parameters.
pub struct Memory {
    /// The setting to lower if it does not fit.
    pub key: &'static str,
    /// Units that the learner holds for each sample.
    pub units: usize,
    /// Bytes for each leaf of a batch in self-play.
    pub leaf_bytes: f64,
}
