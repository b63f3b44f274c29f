use std::sync::Arc;

use crate::resnet::Resnet;
use crate::sparse::Sparse;
use crate::{Encoding, Model, ModelError, Shape, Simd, Weights};

/// A model made ready to run. Threads share one, and each has an [`Inference`](crate::Inference) of
/// its own.
#[derive(Clone, Debug)]
pub struct Network(pub(crate) Kind);

#[derive(Clone, Debug)]
pub(crate) enum Kind {
    Sparse(Arc<Sparse>),
    Resnet(Arc<Resnet>),
}

impl Network {
    /// Prepares a model to play its game, with the best instructions that this processor has.
    pub fn new<G: Encoding>(model: &Model, game: &G) -> Result<Network, ModelError> {
        model.check_game(game)?;
        Network::from_weights(model.weights())
    }

    /// As [`Network::new`], for weights that are known to suit the game.
    pub fn from_weights(weights: &Weights) -> Result<Network, ModelError> {
        let unfit = |cause| ModelError::Unfit(format!("the network cannot run: {cause}"));
        weights.check().map_err(unfit)?;
        let kind = match &weights.shape {
            Shape::Sparse(widths) => Sparse::new(weights, *widths).map(Arc::new).map(Kind::Sparse),
            Shape::Resnet(tower) => Resnet::new(weights, tower).map(Arc::new).map(Kind::Resnet),
        };
        kind.map(Network).ok_or_else(|| unfit("its weights are too large".into()))
    }

    /// The same network on other instructions. The results are the same to the bit.
    pub fn with_simd(mut self, simd: Simd) -> Network {
        if let Kind::Sparse(sparse) = &mut self.0 {
            Arc::make_mut(sparse).simd = simd;
        }
        self
    }
}
