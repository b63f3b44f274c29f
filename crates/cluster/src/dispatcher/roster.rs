//! Which workers there are, and how fast they play.

use std::collections::{HashMap, VecDeque};
use std::time::{Duration, Instant};

use crate::news::{Outbox, printable};
use crate::wire::{Greeting, PROGRAM, SILENCE};

/// Rates are taken over this long.
const SPAN: Duration = Duration::from_secs(10);
const LONGEST_NAME: usize = 64;
/// Any more play too, but are not listed.
const MAX_WORKERS: usize = 10_000;

/// A worker, as the trainer sees it.
#[derive(Clone, Debug, PartialEq)]
pub struct WorkerRate {
    /// What it calls itself.
    pub name: String,
    /// How many jobs it plays at once.
    pub threads: usize,
    /// The games that the trainer took from it, over the last ten seconds.
    pub games_per_second: f64,
}

struct Member {
    name: String,
    threads: usize,
    joined: Instant,
    heard: Instant,
    deliveries: VecDeque<(Instant, usize)>,
}

#[derive(Default)]
pub struct Roster(HashMap<u64, Member>);

impl Roster {
    /// Returns whether the worker has just joined.
    pub fn hear(&mut self, greeting: Greeting, now: Instant, news: &Outbox) -> bool {
        if greeting.is_leaving {
            if let Some(member) = self.0.remove(&greeting.worker) {
                news.notice(format!("Worker {} has left.", member.name));
            }
        } else if let Some(member) = self.0.get_mut(&greeting.worker) {
            member.heard = now;
        } else if self.0.len() < MAX_WORKERS {
            let name = printable(&greeting.name, LONGEST_NAME);
            let threads = greeting.threads.into();
            let plural = if threads == 1 { "" } else { "s" };
            news.notice(format!("Worker {name} has joined, with {threads} thread{plural}."));
            if greeting.program != PROGRAM {
                news.warn(format!(
                    "worker {name} is Crownhead {} and this is {PROGRAM}: its games may differ from a local run's",
                    printable(&greeting.program, LONGEST_NAME)
                ));
            }
            let deliveries = VecDeque::new();
            let member = Member { name, threads, joined: now, heard: now, deliveries };
            self.0.insert(greeting.worker, member);
            return true;
        }
        false
    }

    pub fn drop_the_silent(&mut self, now: Instant, news: &Outbox) {
        for (_, member) in self.0.extract_if(|_, member| now - member.heard > SILENCE) {
            news.warn(format!("worker {} has fallen silent: its jobs go to others", member.name));
        }
    }

    /// Nobody can be heard without the server.
    pub fn excuse_all(&mut self, now: Instant) {
        self.0.values_mut().for_each(|member| member.heard = now);
    }

    pub fn credit(&mut self, worker: u64, games: usize, now: Instant) {
        if let Some(Member { deliveries, .. }) = self.0.get_mut(&worker) {
            while deliveries.pop_front_if(|(time, _)| now - *time > SPAN).is_some() {}
            deliveries.push_back((now, games));
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn threads(&self) -> usize {
        self.0.values().map(|member| member.threads).sum()
    }

    pub fn name(&self, worker: u64) -> Option<String> {
        self.0.get(&worker).map(|member| member.name.clone())
    }

    pub fn rates(&self, now: Instant) -> Vec<WorkerRate> {
        let rate = |member: &Member| {
            let recent = member.deliveries.iter().filter(|(time, _)| now - *time <= SPAN);
            let games: usize = recent.map(|(_, games)| games).sum();
            let seconds = (now - member.joined).min(SPAN).as_secs_f64().max(1e-3);
            let name = member.name.clone();
            let threads = member.threads;
            WorkerRate { name, threads, games_per_second: games as f64 / seconds }
        };
        let mut rates: Vec<_> = self.0.values().map(rate).collect();
        rates.sort_by(|one, other| one.name.cmp(&other.name));
        rates
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::News;

    fn greeting(worker: u64, name: &str) -> Greeting {
        let name = name.to_owned();
        let program = PROGRAM.to_owned();
        Greeting { worker, name, threads: 2, program, is_leaving: false }
    }

    #[test]
    fn workers_are_rated_while_they_are_heard() {
        let mut roster = Roster::default();
        let news = Outbox::default();
        let start = Instant::now();
        let at = |seconds| start + Duration::from_secs(seconds);
        let rates = |roster: &Roster, now| -> Vec<_> {
            roster.rates(now).into_iter().map(|it| (it.name, it.games_per_second)).collect()
        };
        assert!(roster.hear(greeting(1, "b\x1b[2J"), at(0), &news));
        assert!(roster.hear(greeting(2, "a"), at(0), &news));
        roster.credit(1, 8, at(1));
        roster.credit(2, 40, at(2));
        assert_eq!(rates(&roster, at(4)), [("a".to_owned(), 10.0), ("b?[2J".to_owned(), 2.0)]);

        assert!(!roster.hear(greeting(2, "a"), at(19), &news));
        roster.credit(2, 30, at(19));
        roster.drop_the_silent(at(20), &news);
        assert_eq!(rates(&roster, at(20)), [("a".to_owned(), 3.0)]);

        roster.hear(Greeting { is_leaving: true, ..greeting(2, "a") }, at(21), &news);
        assert!(roster.is_empty());
        let warnings = news.take().into_iter().map(|news| matches!(news, News::Warning(_)));
        assert_eq!(warnings.collect::<Vec<_>>(), [false, false, true, false]);
    }

    #[test]
    fn another_release_joins_with_a_warning() {
        let mut roster = Roster::default();
        let news = Outbox::default();
        let other = Greeting { program: "9.9.9".to_owned(), ..greeting(1, "a") };
        assert!(roster.hear(other, Instant::now(), &news));
        assert!(matches!(&news.take()[1], News::Warning(text) if text.contains("9.9.9")));
    }
}
