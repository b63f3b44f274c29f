use crate::kinds::AnyRunner;
use crate::{Encoding, Layout, Model, ModelError, Simd, Weights};

/// A model made ready to run. Threads share one, and each has an [`Inference`](crate::Inference) of
/// its own.
#[derive(Clone, Debug)]
pub struct Network {
    pub(crate) layout: Layout,
    /// It never runs: each thread takes a clone.
    pub(crate) runner: AnyRunner,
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
        let runner = weights.shape.runner(weights.layout, &weights.layers);
        let runner = runner.ok_or_else(|| unfit("its weights are too large".into()))?;
        Ok(Network { layout: weights.layout, runner })
    }

    /// The same network on other instructions. The results are the same to the bit.
    pub fn with_simd(mut self, simd: Simd) -> Network {
        self.runner.set_simd(simd);
        self
    }
}
