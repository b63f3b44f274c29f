//! The task that tells everyone that the trainer is alive, and hears who else is.

use std::sync::{Arc, Mutex};
use std::time::Instant;

use futures_util::StreamExt;
use tokio::task::JoinHandle;
use tokio::time::{MissedTickBehavior, interval, timeout};

use super::roster::Roster;
use crate::ClusterError;
use crate::link::Link;
use crate::news::{Outbox, locked};
use crate::wire::{self, BEAT, Bulletin, Greeting, Message, Stage};

/// A trainer answers any request on this topic.
const PINGS: &str = "trainer";

/// Whether a trainer of this run answers. One whose machine has died is still subscribed, but silent.
pub async fn is_taken(link: &Link) -> bool {
    let answer = link.client.request(link.subject(PINGS), "".into());
    matches!(timeout(2 * BEAT, answer).await, Ok(Ok(_)))
}

/// The task ends when it hears an older trainer, as it may once a broken network is mended.
pub async fn spawn(
    link: Link,
    trainer: u64,
    roster: Arc<Mutex<Roster>>,
    news: Outbox,
) -> Result<JoinHandle<()>, ClusterError> {
    let mut greetings = link.listen(Greeting::TOPIC).await?;
    let mut bulletins = link.listen(Bulletin::TOPIC).await?;
    let mut pings = link.listen(PINGS).await?;
    let own = Bulletin { trainer, stage: Stage::Training };
    let mut beats = interval(BEAT);
    beats.set_missed_tick_behavior(MissedTickBehavior::Delay);
    Ok(tokio::spawn(async move {
        loop {
            tokio::select! {
                _ = beats.tick() => {
                    if link.is_up() {
                        locked(&roster).drop_the_silent(Instant::now(), &news);
                    } else {
                        locked(&roster).excuse_all(Instant::now());
                    }
                    link.send(&own).await;
                }
                Some(message) = greetings.next() => {
                    if welcome(&message.payload, &roster, &news) {
                        link.send(&own).await;
                    }
                }
                Some(message) = pings.next() => {
                    if let Some(inbox) = message.reply {
                        let _ = link.client.publish(inbox, "".into()).await;
                    }
                }
                Some(message) = bulletins.next() => {
                    let is_older = |it: Bulletin| it.stage == Stage::Training && it.trainer < trainer;
                    if wire::open(&message.payload).is_ok_and(is_older) {
                        return;
                    }
                }
            }
        }
    }))
}

/// Whether this is the greeting of a new worker, which need not wait for the next beat.
fn welcome(greeting: &[u8], roster: &Mutex<Roster>, news: &Outbox) -> bool {
    match wire::open(greeting) {
        Ok(greeting) => locked(roster).hear(greeting, Instant::now(), news),
        Err(fault) => {
            news.warn_once(format!("a worker cannot join: {fault}"));
            false
        }
    }
}
