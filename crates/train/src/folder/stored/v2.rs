//! Version 2 of a state and of a shard.
//!
//! The state holds its network as a model file, so a new kind of network or version of the inputs
//! needs no new version here. Files store fields by position: never change one of these types.

use crownhead_net::{Encoding, Model, ModelError, Provenance};
use serde::{Deserialize, Serialize};

use super::v1::{self, CountersV1};
use crate::folder::state as current;
use crate::learner::LearnerState;

#[derive(Serialize, Deserialize)]
pub struct StateV2 {
    config: String,
    counters: CountersV1,
    /// The learner's layers, which have the shape of `averaged`.
    learner: Vec<Vec<f32>>,
    moments: Vec<[Vec<f32>; 2]>,
    steps: u64,
    /// The bytes of a model file.
    averaged: Vec<u8>,
    shards: Vec<u64>,
    metrics: String,
}

impl StateV2 {
    pub fn from_current(state: &current::RunState, game: &impl Encoding) -> StateV2 {
        StateV2 {
            config: state.config.clone(),
            counters: CountersV1::from_current(state.counters),
            learner: state.learner.weights.layers.clone(),
            moments: state.learner.moments.clone(),
            steps: state.learner.steps,
            averaged: Model::new(game, state.averaged.clone(), Provenance::default()).to_bytes(),
            shards: state.shards.clone(),
            metrics: state.metrics.clone(),
        }
    }

    /// Fails if the network is of a later release.
    pub fn into_current(self) -> Result<current::RunState, ModelError> {
        let StateV2 { config, counters, learner, moments, steps, averaged, shards, metrics } = self;
        let averaged = Model::from_bytes(&averaged)?.weights().clone();
        let mut weights = averaged.clone();
        weights.layers = learner;
        let learner = LearnerState { weights, moments, steps };
        let (counters, history) = (counters.into_current(), current::RunHistory::default());
        Ok(current::RunState { config, counters, learner, averaged, shards, metrics, history })
    }
}

#[derive(Serialize, Deserialize)]
pub struct ShardV2 {
    rest: v1::ShardV1,
    move_digest: Option<u64>,
}

impl ShardV2 {
    pub fn from_current(shard: &current::Shard) -> ShardV2 {
        ShardV2 { rest: v1::ShardV1::from_current(shard), move_digest: shard.move_digest }
    }

    pub fn into_current(self) -> current::Shard {
        current::Shard { move_digest: self.move_digest, ..self.rest.into_current() }
    }
}
