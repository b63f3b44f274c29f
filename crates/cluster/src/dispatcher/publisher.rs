//! The task that keeps the round's model and its missing jobs on the server.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use tokio::sync::watch;

use crate::link::Link;
use crate::news::{Outbox, printable};
use crate::queue::Queue;

/// One failure is usual when the server restarts.
const FAILURES_WORTH_A_WARNING: u32 = 3;

/// What a round still needs.
#[derive(Clone, Default)]
pub struct Pending {
    pub round: u64,
    pub model: Arc<[u8]>,
    pub orders: Vec<Vec<u8>>,
    /// Whether to post them even if the queue still has them.
    pub is_overdue: bool,
}

/// Posts each round at once, and again whenever the queue is found empty. A failure may leave the
/// server in any state, so the next posting begins with a new queue.
pub async fn run(
    link: Link,
    queue: Queue,
    mut pending: watch::Receiver<Pending>,
    is_failing: Arc<AtomicBool>,
    news: Outbox,
) {
    let mut standing = Some((queue, None));
    let mut failures = 0;
    while pending.changed().await.is_ok() {
        let Pending { round, model, orders, is_overdue } = pending.borrow_and_update().clone();
        if orders.is_empty() || !link.is_up() {
            continue;
        }
        let attempt = async {
            let (queue, posted) = match standing.take() {
                Some(standing) => standing,
                None => (Queue::create(&link).await?, None),
            };
            if is_overdue || posted != Some(round) || queue.is_empty().await? {
                queue.post(round, &model, orders).await?;
            }
            Ok(queue)
        };
        match link.unless_lost(attempt).await {
            Ok(queue) => {
                standing = Some((queue, Some(round)));
                failures = 0;
            }
            Err(error) => {
                failures += 1;
                if failures == FAILURES_WORTH_A_WARNING {
                    let cause = printable(&error.to_string(), 300);
                    news.warn(format!("the server does not take the jobs ({cause}): trying on"));
                }
            }
        }
        is_failing.store(failures > 0, Ordering::Relaxed);
    }
}
