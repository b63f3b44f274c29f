//! All that resuming needs. These types may change, while `stored` has the frozen ones of the
//! files.

use crownhead_config::FileValues;
use crownhead_net::Weights;
use crownhead_report::Change;
use crownhead_selfplay::GameRecord;

use crate::learner::LearnerState;
use crate::schedule::RunCounters;

/// A run at the end of a round. Its games are in the shards that it names.
#[derive(Clone, Debug, PartialEq)]
pub struct RunState {
    /// The settings as TOML, with the seed.
    pub config: String,
    pub counters: RunCounters,
    pub learner: LearnerState,
    /// The moving average of the learner's weights, which plays and is exported.
    pub averaged: Weights,
    /// The rounds in the replay buffer.
    pub shards: Vec<u64>,
    /// This round's line of `metrics.jsonl`, which is written after the state.
    pub metrics: String,
    pub history: RunHistory,
}

/// What a run keeps of how it was started and resumed.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct RunHistory {
    /// Every change of a setting, oldest first.
    pub changes: Vec<Change>,
    /// The values of the config file that the run was last given. Releases 0.1.0 and 0.1.1 did not
    /// store them.
    pub file_values: Option<FileValues>,
    /// The last round that has games of `run.learn_from`, once those are copied into the folder.
    pub last_import_round: Option<u64>,
}

impl RunState {
    /// A run that has played nothing yet.
    pub fn new(config: String, weights: Weights) -> RunState {
        RunState {
            config,
            counters: RunCounters::default(),
            learner: LearnerState::new(weights.clone()),
            averaged: weights,
            shards: Vec::new(),
            metrics: String::new(),
            history: RunHistory::default(),
        }
    }
}

/// The games of one round, which are stored as one file.
pub struct Shard {
    pub round: u64,
    pub games: Vec<GameRecord>,
    /// The games' [`move_digest`](crate::samples::GameStatistics::move_digest), unless they were
    /// stored without one.
    pub move_digest: Option<u64>,
}
