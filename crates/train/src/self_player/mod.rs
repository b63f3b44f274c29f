//! Playing jobs with either kind of network.

mod batched;

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use crownhead_net::{Encoding, Inference, Network, Shape, Weights};
use crownhead_selfplay::{Harvest, Job};

use crate::learner::BurnModel;
use crate::round::diverged;
use crate::{Device, TrainError};

/// A network that is ready for self-play. Threads share one.
#[derive(Clone)]
pub struct SelfPlayer {
    network: Arc<Network>,
    /// A ResNet plays through burn, in batches.
    batched: Option<BurnModel>,
}

impl SelfPlayer {
    /// Prepares weights that are known to suit the game.
    pub fn new(weights: &Weights, device: Device) -> Result<SelfPlayer, TrainError> {
        let network = Arc::new(Network::from_weights(weights).map_err(diverged)?);
        let batched = match weights.shape {
            Shape::Sparse(_) => None,
            _ => Some(BurnModel::new(weights, &device.open()?)),
        };
        Ok(SelfPlayer { network, batched })
    }

    /// Plays a job's games, unless `stop` is set first.
    pub fn play<G: Encoding>(&self, game: &G, job: &Job, stop: &AtomicBool) -> Option<Harvest> {
        self.play_counted(game, job, stop).map(|(harvest, _)| harvest)
    }

    /// Also says how often the network ran.
    pub(crate) fn play_counted<G: Encoding>(
        &self,
        game: &G,
        job: &Job,
        stop: &AtomicBool,
    ) -> Option<(Harvest, u64)> {
        if let Some(model) = &self.batched {
            return batched::play(model, game, job, stop);
        }
        let mut inference = Inference::new(self.network.clone());
        Some((job.play(game, &mut inference, stop)?, inference.evaluations()))
    }

    pub(crate) fn network(&self) -> &Arc<Network> {
        &self.network
    }
}
