//! Playing jobs with any kind of network.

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
    network: Arc<Network>,
    layout: Layout,
    /// For a kind that plays through burn.
    batched: Option<BurnModel>,
}

impl SelfPlayer {
    /// Prepares weights that are known to suit the game.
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

    /// Also says how often the network ran.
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

    pub(crate) fn layout(&self) -> Layout {
        self.layout
    }

    pub(crate) fn network(&self) -> &Arc<Network> {
        &self.network
    }
}
