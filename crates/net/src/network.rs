//! A model prepared for inference.

use crate::kinds::AnyRunner;
use crate::{Encoding, Layout, Model, ModelError, NamedParams, Simd, Weights};

/// A model made ready to run. Threads share one, and each has an [`Inference`](crate::Inference) of
/// its own.
#[derive(Clone, Debug)]
pub struct Network {
    pub(crate) layout: Layout,
    /// A prototype, which each thread clones. The clones share its weights.
    pub(crate) runner: AnyRunner,
    search_params: NamedParams,
}

impl Network {
    /// Prepares a model to play its game, with the best instructions that this processor has.
    pub fn new<G: Encoding>(model: &Model, game: &G) -> Result<Network, ModelError> {
        model.check_game(game)?;
        Ok(Network::from_weights(model.weights())?.with_search_params(model.search_params()))
    }

    /// Prepares weights to run, without checking which game they are for.
    pub fn from_weights(weights: &Weights) -> Result<Network, ModelError> {
        let unusable = |cause| ModelError::Unusable(format!("the network cannot run: {cause}"));
        weights.check().map_err(unusable)?;
        let runner = weights.shape.runner(weights.layout, &weights.layers);
        let runner = runner.ok_or_else(|| unusable("its weights are too large".into()))?;
        Ok(Network { layout: weights.layout, runner, search_params: NamedParams::new() })
    }

    /// Sets some of the constants that searches with this network use, and keeps the others.
    pub fn with_search_params(mut self, params: &NamedParams) -> Network {
        self.search_params.extend(params.clone());
        self
    }

    /// The search's constants that have been set, by the model or since.
    pub fn search_params(&self) -> &NamedParams {
        &self.search_params
    }

    /// Whether a run takes far longer than the rest of a search's node, as with a ResNet.
    pub fn is_slow(&self) -> bool {
        self.runner.is_slow()
    }

    /// Makes the network use another instruction set. Every set gives bit-identical results.
    pub fn with_simd(mut self, simd: Simd) -> Network {
        self.runner.set_simd(simd);
        self
    }
}
