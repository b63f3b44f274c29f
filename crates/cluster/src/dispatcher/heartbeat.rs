//! The task that sends the trainer's heartbeats and receives those of the workers.

use std::sync::{Arc, Mutex};
use std::time::Instant;

use futures_util::StreamExt;
use tokio::task::JoinHandle;
use tokio::time::{MissedTickBehavior, interval, timeout};

use super::registry::WorkerRegistry;
use crate::ClusterError;
use crate::log::{LogBuffer, locked};
use crate::nats::NatsClient;
use crate::wire::{
    self, HEARTBEAT_INTERVAL, RunStage, TrainerHeartbeat, WireMessage, WorkerHeartbeat,
};

/// A trainer answers any request on this topic.
const PING_TOPIC: &str = "trainer";

/// Whether another trainer of this run answers a ping. A trainer whose machine has died may still
/// be subscribed, so only an answer counts.
pub async fn is_run_taken(nats: &NatsClient) -> bool {
    let answer = nats.client.request(nats.subject(PING_TOPIC), "".into());
    matches!(timeout(2 * HEARTBEAT_INTERVAL, answer).await, Ok(Ok(_)))
}

/// Starts the task. It ends if it hears an older trainer of the same run, which can happen when a
/// network partition heals.
pub async fn spawn(
    nats: NatsClient,
    trainer: u64,
    registry: Arc<Mutex<WorkerRegistry>>,
    log: LogBuffer,
) -> Result<JoinHandle<()>, ClusterError> {
    let mut worker_heartbeats = nats.subscribe(WorkerHeartbeat::TOPIC).await?;
    let mut trainer_heartbeats = nats.subscribe(TrainerHeartbeat::TOPIC).await?;
    let mut pings = nats.subscribe(PING_TOPIC).await?;
    let own = TrainerHeartbeat { trainer, stage: RunStage::Training };
    let is_older =
        move |it: TrainerHeartbeat| it.stage == RunStage::Training && it.trainer < trainer;
    let mut ticks = interval(HEARTBEAT_INTERVAL);
    ticks.set_missed_tick_behavior(MissedTickBehavior::Delay);
    Ok(tokio::spawn(async move {
        loop {
            tokio::select! {
                _ = ticks.tick() => {
                    if nats.is_up() {
                        locked(&registry).remove_timed_out(Instant::now(), &log);
                    } else {
                        locked(&registry).reset_timeouts(Instant::now());
                    }
                    nats.send(&own).await;
                }
                Some(message) = worker_heartbeats.next() => {
                    if register(&message.payload, &registry, &log) {
                        nats.send(&own).await;
                    }
                }
                Some(message) = pings.next() => {
                    if let Some(inbox) = message.reply {
                        let _ = nats.client.publish(inbox, "".into()).await;
                    }
                }
                Some(message) = trainer_heartbeats.next() => {
                    if wire::open(&message.payload).is_ok_and(is_older) {
                        return;
                    }
                }
            }
        }
    }))
}

/// Records a worker's heartbeat. Returns whether the worker is new, and so should be answered at
/// once.
fn register(bytes: &[u8], registry: &Mutex<WorkerRegistry>, log: &LogBuffer) -> bool {
    match wire::open(bytes) {
        Ok(heartbeat) => locked(registry).record_heartbeat(heartbeat, Instant::now(), log),
        Err(error) => {
            log.warn_once(format!("a worker cannot join: {error}"));
            false
        }
    }
}
