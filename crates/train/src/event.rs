use crownhead_cluster::WorkerRate;
use crownhead_report::{Metrics, Strength};

use crate::Budget;

/// What a run tells its user as it goes.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Event<'a> {
    /// Something worth knowing: how the run began, or a setting that has changed.
    Notice(String),
    /// Something is amiss, and training goes on.
    Warning(String),
    /// A round is over.
    #[non_exhaustive]
    Round {
        /// Its figures.
        metrics: &'a Metrics,
        /// The budget. A stored run keeps its own unless another is given.
        budget: Budget,
        /// The share of the budget that is spent.
        progress: f64,
        /// The workers of its cluster, if it has one.
        workers: &'a [WorkerRate],
    },
}

/// Where a run stands when it stops.
#[derive(Clone, Debug)]
pub struct Summary {
    /// The last round's figures.
    pub metrics: Metrics,
    /// The latest match against the baseline.
    pub strength: Option<Strength>,
    /// Whether the budget is spent. If not, the run was asked to stop.
    pub finished: bool,
}
