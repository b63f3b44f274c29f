//! Playing self-play jobs with any kind of network. `crownhead_selfplay` has the games' logic.

mod batched;

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use crownhead_net::{Encoding, Inference, Layout, Network, Weights};
use crownhead_selfplay::{Job, JobOutput};

use crate::error::diverged;
use crate::learner::BurnModel;
use crate::networks::kind_of;
use crate::{Device, TrainError};

/// A network that is ready for self-play. Threads share one.
#[derive(Clone)]
pub struct SelfPlayer {
    pub(crate) network: Arc<Network>,
    pub(crate) layout: Layout,
    /// The network on burn, if its kind evaluates leaves in batches.
    batched: Option<BurnModel>,
}

impl SelfPlayer {
    /// Prepares weights for play. The caller must have checked that they suit the game.
    pub fn new(weights: &Weights, device: Device) -> Result<SelfPlayer, TrainError> {
        let network = Arc::new(Network::from_weights(weights).map_err(diverged)?);
        let batched = if kind_of(&weights.shape).plays_in_batches() {
            Some(BurnModel::new(weights, &device.open()?))
        } else {
            None
        };
        Ok(SelfPlayer { network, layout: weights.layout, batched })
    }

    /// Plays a job's games, unless `stop` is set first.
    pub fn play<G: Encoding>(&self, game: &G, job: &Job, stop: &AtomicBool) -> Option<JobOutput> {
        self.play_counted(game, job, stop).map(|(output, _)| output)
    }

    /// Plays a job's games, unless `stop` is set first, and counts the network's evaluations.
    pub(crate) fn play_counted<G: Encoding>(
        &self,
        game: &G,
        job: &Job,
        stop: &AtomicBool,
    ) -> Option<(JobOutput, u64)> {
        if let Some(model) = &self.batched {
            return batched::play(model, game, job, stop);
        }
        let mut inference = Inference::new(self.network.clone());
        Some((job.play(game, &mut inference, stop)?, inference.evaluations()))
    }
}
