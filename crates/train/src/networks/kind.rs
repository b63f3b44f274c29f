//! The traits that make a kind of network trainable.

use std::panic::RefUnwindSafe;
use std::sync::Arc;

use burn::tensor::{Device, Tensor};
use crownhead_net::Windows;

use crate::samples::Sample;

/// What training needs to know of a kind of network. Each type inside a
/// [`Shape`](crownhead_net::Shape) implements it.
pub trait TrainableKind {
    /// The forward pass up to the heads, on burn.
    fn trunk(&self, device: &Device) -> Arc<dyn Trunk>;

    /// A hand-written pass with these weights of the trunk and the heads, if the kind has one. On a
    /// CPU it is faster than burn's automatic differentiation.
    fn fused_pass(
        &self,
        _trunk: &[Tensor<2>],
        _heads: &[Tensor<2>; 5],
    ) -> Option<Box<dyn FusedPass>> {
        None
    }

    /// The windows of the board that have pattern tables, if the first layer is such tables.
    fn windows(&self) -> Option<&Windows> {
        None
    }

    /// Whether a wider network can hold this one, with each layer in the top left corner of its
    /// own.
    fn can_grow(&self) -> bool;

    /// Whether self-play evaluates its leaves in batches on burn, instead of with `crownhead_net`.
    fn plays_in_batches(&self) -> bool;

    fn memory(&self) -> MemoryUse;

    /// The value of `network.kind` for this kind.
    fn name(&self) -> &'static str;

    /// The network's sizes, each with its key in `[network]`.
    fn sizes(&self) -> Vec<(&'static str, usize)>;
}

/// A network on burn, up to the heads that all kinds share.
pub trait Trunk: Send + Sync + RefUnwindSafe {
    /// Returns the value head's input, `[samples, features]`, and the output of every policy row,
    /// `[samples, rows]`. `layers` are the trunk's weights, and `policy` is the policy head's.
    fn forward(
        &self,
        inputs: Tensor<2>,
        layers: &[Tensor<2>],
        policy: Tensor<2>,
    ) -> (Tensor<2>, Tensor<2>);
}

/// The forward and backward passes of a trunk and of the two matrices that read it, written by hand
/// as one operation.
pub trait FusedPass: Sync {
    /// `value_head` takes the products of the trunk's features and the value head's first matrix,
    /// and returns the value loss's gradient with respect to them. The gradients of the policy's
    /// cross-entropy are multiplied by `policy_weight`.
    fn run(
        &self,
        samples: &[Sample],
        policy_weight: f32,
        value_head: &mut dyn FnMut(Vec<f32>) -> Vec<f32>,
    ) -> FusedGradients;
}

/// The gradients of the trunk's layers, of the value head's first matrix and of the policy head, and
/// the summed policy loss.
pub struct FusedGradients {
    pub trunk: Vec<Vec<f32>>,
    pub head: Vec<f32>,
    pub policy: Vec<f32>,
    pub policy_loss: f32,
}

/// The memory that a network needs besides its parameters.
pub struct MemoryUse {
    /// The setting to lower if the network does not fit.
    pub key: &'static str,
    /// The activations that the learner holds for each sample.
    pub units: usize,
    /// Bytes for each leaf of a batch in self-play.
    pub leaf_bytes: f64,
}
