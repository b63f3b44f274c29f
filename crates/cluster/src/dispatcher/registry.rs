//! The trainer's list of live workers, and how fast each one plays.

use std::collections::{HashMap, VecDeque};
use std::time::{Duration, Instant};

use crate::log::{LogBuffer, printable};
use crate::wire::{HEARTBEAT_TIMEOUT, PROGRAM_VERSION, WorkerHeartbeat};

/// A worker's rate is its mean over this much recent time.
const RATE_WINDOW: Duration = Duration::from_secs(10);
const MAX_NAME_CHARS: usize = 64;
/// Workers beyond this number still play, but are not listed.
const MAX_WORKERS: usize = 10_000;

/// A worker, as the trainer sees it.
#[derive(Clone, Debug, PartialEq)]
pub struct WorkerRate {
    /// The worker's name.
    pub name: String,
    /// How many jobs the worker plays at once.
    pub threads: usize,
    /// The rate at which the trainer accepted the worker's games, over the last ten seconds.
    pub games_per_second: f64,
}

struct WorkerEntry {
    name: String,
    threads: usize,
    joined: Instant,
    last_heartbeat: Instant,
    /// When each recent job arrived, and its number of games.
    deliveries: VecDeque<(Instant, usize)>,
}

/// The live workers, by their random ids.
#[derive(Default)]
pub struct WorkerRegistry(HashMap<u64, WorkerEntry>);

impl WorkerRegistry {
    /// Adds, refreshes or removes a worker. Returns whether the worker has just joined.
    pub fn record_heartbeat(
        &mut self,
        heartbeat: WorkerHeartbeat,
        now: Instant,
        log: &LogBuffer,
    ) -> bool {
        if heartbeat.is_leaving {
            if let Some(entry) = self.0.remove(&heartbeat.worker) {
                log.notice(format!("Worker {} has left.", entry.name));
            }
        } else if let Some(entry) = self.0.get_mut(&heartbeat.worker) {
            entry.last_heartbeat = now;
        } else if self.0.len() < MAX_WORKERS {
            let name = printable(&heartbeat.name, MAX_NAME_CHARS);
            let threads = heartbeat.threads.into();
            let plural = if threads == 1 { "" } else { "s" };
            log.notice(format!("Worker {name} has joined, with {threads} thread{plural}."));
            if heartbeat.program != PROGRAM_VERSION {
                log.warn(format!(
                    "worker {name} is Crownhead {} and this is {PROGRAM_VERSION}: its games may differ from a local run's",
                    printable(&heartbeat.program, MAX_NAME_CHARS)
                ));
            }
            let deliveries = VecDeque::new();
            let entry = WorkerEntry { name, threads, joined: now, last_heartbeat: now, deliveries };
            self.0.insert(heartbeat.worker, entry);
            return true;
        }
        false
    }

    pub fn remove_timed_out(&mut self, now: Instant, log: &LogBuffer) {
        for (_, entry) in
            self.0.extract_if(|_, entry| now - entry.last_heartbeat > HEARTBEAT_TIMEOUT)
        {
            log.warn(format!("worker {} has fallen silent: its jobs go to others", entry.name));
        }
    }

    /// Keeps workers from timing out while the server is down, when no heartbeat can arrive.
    pub fn reset_timeouts(&mut self, now: Instant) {
        self.0.values_mut().for_each(|entry| entry.last_heartbeat = now);
    }

    pub fn record_games(&mut self, worker: u64, games: usize, now: Instant) {
        if let Some(WorkerEntry { deliveries, .. }) = self.0.get_mut(&worker) {
            while deliveries.pop_front_if(|(time, _)| now - *time > RATE_WINDOW).is_some() {}
            deliveries.push_back((now, games));
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn threads(&self) -> usize {
        self.0.values().map(|entry| entry.threads).sum()
    }

    pub fn name(&self, worker: u64) -> Option<String> {
        self.0.get(&worker).map(|entry| entry.name.clone())
    }

    pub fn rates(&self, now: Instant) -> Vec<WorkerRate> {
        let rate = |entry: &WorkerEntry| {
            let recent = entry.deliveries.iter().filter(|(time, _)| now - *time <= RATE_WINDOW);
            let games: usize = recent.map(|(_, games)| games).sum();
            let seconds = (now - entry.joined).min(RATE_WINDOW).as_secs_f64().max(1e-3);
            let games_per_second = games as f64 / seconds;
            WorkerRate { name: entry.name.clone(), threads: entry.threads, games_per_second }
        };
        let mut rates: Vec<_> = self.0.values().map(rate).collect();
        rates.sort_by(|one, other| one.name.cmp(&other.name));
        rates
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::LogMessage;

    fn heartbeat(worker: u64, name: &str) -> WorkerHeartbeat {
        let name = name.to_owned();
        let program = PROGRAM_VERSION.to_owned();
        WorkerHeartbeat { worker, name, threads: 2, program, is_leaving: false }
    }

    #[test]
    fn workers_are_rated_while_they_are_heard() {
        let mut registry = WorkerRegistry::default();
        let log = LogBuffer::default();
        let start = Instant::now();
        let at = |seconds| start + Duration::from_secs(seconds);
        let rates = |registry: &WorkerRegistry, now| -> Vec<_> {
            registry.rates(now).into_iter().map(|it| (it.name, it.games_per_second)).collect()
        };
        assert!(registry.record_heartbeat(heartbeat(1, "b\x1b[2J"), at(0), &log));
        assert!(registry.record_heartbeat(heartbeat(2, "a"), at(0), &log));
        registry.record_games(1, 8, at(1));
        registry.record_games(2, 40, at(2));
        assert_eq!(rates(&registry, at(4)), [("a".to_owned(), 10.0), ("b?[2J".to_owned(), 2.0)]);

        assert!(!registry.record_heartbeat(heartbeat(2, "a"), at(19), &log));
        registry.record_games(2, 30, at(19));
        registry.remove_timed_out(at(20), &log);
        assert_eq!(rates(&registry, at(20)), [("a".to_owned(), 3.0)]);

        registry.record_heartbeat(
            WorkerHeartbeat { is_leaving: true, ..heartbeat(2, "a") },
            at(21),
            &log,
        );
        assert!(registry.is_empty());
        let warnings = log.take().into_iter().map(|it| matches!(it, LogMessage::Warning(_)));
        assert_eq!(warnings.collect::<Vec<_>>(), [false, false, true, false]);
    }

    #[test]
    fn another_release_joins_with_a_warning() {
        let mut registry = WorkerRegistry::default();
        let log = LogBuffer::default();
        let other = WorkerHeartbeat { program: "9.9.9".to_owned(), ..heartbeat(1, "a") };
        assert!(registry.record_heartbeat(other, Instant::now(), &log));
        assert!(matches!(&log.take()[1], LogMessage::Warning(text) if text.contains("9.9.9")));
    }
}
