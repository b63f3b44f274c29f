//! All that resuming needs. These types may change: `stored` has the ones that files hold.

use crownhead_net::Weights;
use crownhead_selfplay::GameRecord;

use crate::learner::LearnerState;
use crate::schedule::Counters;

/// A run at the end of a round. Its games are in the shards that it names.
#[derive(Clone, Debug, PartialEq)]
pub struct State {
    /// As TOML, with the seed.
    pub config: String,
    pub counters: Counters,
    pub learner: LearnerState,
    /// The running average of the learner's weights, which plays and is exported.
    pub averaged: Weights,
    /// The rounds in the replay window.
    pub shards: Vec<u64>,
    /// This round's line of `metrics.jsonl`, which is written after the state.
    pub metrics: String,
}

impl State {
    /// A run that has played nothing yet.
    pub fn fresh(config: String, weights: Weights) -> State {
        State {
            config,
            counters: Counters::default(),
            learner: LearnerState::fresh(weights.clone()),
            averaged: weights,
            shards: Vec::new(),
            metrics: String::new(),
        }
    }
}

/// The games of one round.
pub struct Shard {
    pub round: u64,
    pub games: Vec<GameRecord>,
}
