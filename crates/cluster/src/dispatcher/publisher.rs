//! The task that keeps the round's model and its missing jobs on the server.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use tokio::sync::watch;

use crate::log::{LogBuffer, printable};
use crate::nats::NatsClient;
use crate::queue::JobQueue;

/// A single failure is normal when the server restarts, so it gets no warning.
const FAILURES_BEFORE_WARNING: u32 = 3;

/// A round's model, and the encoded requests for the jobs that are still missing.
#[derive(Clone, Default)]
pub struct PendingJobs {
    pub round: u64,
    pub model: Arc<[u8]>,
    pub requests: Vec<Vec<u8>>,
    /// Whether to post the requests even if the queue still has them.
    pub is_overdue: bool,
}

/// Posts each round at once, and again whenever the queue is found empty. A failure may leave the
/// server in any state, so the next posting begins with a new queue.
pub async fn run(
    nats: NatsClient,
    queue: JobQueue,
    mut pending: watch::Receiver<PendingJobs>,
    is_failing: Arc<AtomicBool>,
    log: LogBuffer,
) {
    // The queue, and the round that was last posted to it.
    let mut current = Some((queue, None));
    let mut failures = 0;
    while pending.changed().await.is_ok() {
        let PendingJobs { round, model, requests, is_overdue } =
            pending.borrow_and_update().clone();
        if requests.is_empty() || !nats.is_up() {
            continue;
        }
        let attempt = async {
            let (queue, posted_round) = match current.take() {
                Some(current) => current,
                None => (JobQueue::create(&nats).await?, None),
            };
            if is_overdue || posted_round != Some(round) || queue.is_empty().await? {
                queue.post(round, &model, requests).await?;
            }
            Ok(queue)
        };
        match nats.unless_lost(attempt).await {
            Ok(queue) => {
                current = Some((queue, Some(round)));
                failures = 0;
            }
            Err(error) => {
                failures += 1;
                if failures == FAILURES_BEFORE_WARNING {
                    let cause = printable(&error.to_string(), 300);
                    log.warn(format!("the server does not take the jobs ({cause}): trying on"));
                }
            }
        }
        is_failing.store(failures > 0, Ordering::Relaxed);
    }
}
