//! Version 2 of a state and of a shard. The state holds its network as a model file, which can describe any kind of
//! network and any version of the inputs, so neither needs another version here.
//!
//! Files hold these types by the places of their fields: never change one.

use crownhead_net::{Encoding, Model, ModelError, Provenance};
use serde::{Deserialize, Serialize};

use super::v1::{self, Counters};
use crate::folder::state as live;
use crate::learner::LearnerState;

#[derive(Serialize, Deserialize)]
pub struct State {
    config: String,
    counters: Counters,
    /// The layers of the same network as `averaged`.
    learner: Vec<Vec<f32>>,
    moments: Vec<[Vec<f32>; 2]>,
    steps: u64,
    /// The bytes of a model file.
    averaged: Vec<u8>,
    shards: Vec<u64>,
    metrics: String,
}

impl State {
    pub fn of(state: &live::State, game: &impl Encoding) -> State {
        State {
            config: state.config.clone(),
            counters: Counters::of(state.counters),
            learner: state.learner.weights.layers.clone(),
            moments: state.learner.moments.clone(),
            steps: state.learner.steps,
            averaged: Model::new(game, state.averaged.clone(), Provenance::default()).to_bytes(),
            shards: state.shards.clone(),
            metrics: state.metrics.clone(),
        }
    }

    /// Unless its network is of a later release.
    pub fn live(self) -> Result<live::State, ModelError> {
        let State { config, counters, learner, moments, steps, averaged, shards, metrics } = self;
        let averaged = Model::from_bytes(&averaged)?.weights().clone();
        let mut weights = averaged.clone();
        weights.layers = learner;
        let learner = LearnerState { weights, moments, steps };
        let (counters, history) = (counters.live(), live::History::default());
        Ok(live::State { config, counters, learner, averaged, shards, metrics, history })
    }
}

#[derive(Serialize, Deserialize)]
pub struct Shard {
    rest: v1::Shard,
    move_digest: Option<u64>,
}

impl Shard {
    pub fn of(shard: &live::Shard) -> Shard {
        Shard { rest: v1::Shard::of(shard), move_digest: shard.move_digest }
    }

    pub fn live(self) -> live::Shard {
        live::Shard { move_digest: self.move_digest, ..self.rest.live() }
    }
}
