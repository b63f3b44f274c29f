//! What a run reports while it trains, and when it ends.

use crownhead_cluster::WorkerRate;
use crownhead_report::{Metrics, Strength};

use crate::Budget;

/// What a run tells its user as it goes. Later releases may add kinds of event, and fields.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Event<'a> {
    /// Something worth knowing: how the run began, or a setting that has changed.
    Notice(String),
    /// Something went wrong, but training goes on.
    Warning(String),
    /// A round is over.
    #[non_exhaustive]
    Round {
        /// The round's metrics.
        metrics: &'a Metrics,
        /// The budget. A stored run keeps its own unless another is given.
        budget: Budget,
        /// The share of the budget that is spent.
        progress: f64,
        /// The cluster's workers. There are none without a cluster.
        workers: &'a [WorkerRate],
    },
}

/// The state of a run when it stops.
#[derive(Clone, Debug)]
pub struct Summary {
    /// The last round's metrics.
    pub metrics: Metrics,
    /// The latest match against the baseline.
    pub strength: Option<Strength>,
    /// Whether the budget is spent. It is false if the run was asked to stop.
    pub finished: bool,
}
