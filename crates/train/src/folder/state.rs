//! All that resuming needs. These types may change: `stored` has the ones that files hold.

use crownhead_config::FileValues;
use crownhead_net::Weights;
use crownhead_report::Change;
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
    pub history: History,
}

/// What a run keeps of how it was started and resumed.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct History {
    /// Every change of a setting, oldest first.
    pub changes: Vec<Change>,
    /// The config file that the run was last given. Releases 0.1.0 and 0.1.1 kept no record of it.
    pub file_values: Option<FileValues>,
    /// The last round that has games of `run.learn_from`, once those are copied into the folder.
    pub borrows_until: Option<u64>,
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
            history: History::default(),
        }
    }
}

/// The games of one round.
pub struct Shard {
    pub round: u64,
    pub games: Vec<GameRecord>,
    /// The games' [`move_digest`](crate::samples::Statistics::move_digest), unless they were stored
    /// without one.
    pub move_digest: Option<u64>,
}
