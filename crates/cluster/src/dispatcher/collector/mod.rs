//! Which of a round's jobs are still missing, and the checks that a result must pass.

use std::collections::{BTreeMap, HashMap};
use std::time::Duration;

use crownhead_net::Wdl;
use crownhead_rules::Game;
use crownhead_selfplay::{GameRecord, Job, JobOutput};

use crate::news::printable;
use crate::wire::{self, JobId, JobResult, LARGEST_RESULT, Order, Part};

/// The most bytes of unfinished results that are held.
const MAX_HELD: usize = 16 * LARGEST_RESULT;
/// No job counts this far, and the sums over a round cannot overflow.
const LARGEST_COUNT: u64 = 1 << 44;

/// The games of a job, which have passed every check.
#[derive(Debug)]
pub struct Delivery {
    /// The job's place in its round.
    pub job: usize,
    /// Its games.
    pub harvest: JobOutput,
    /// How long it took its worker's thread.
    pub busy: Duration,
    pub(super) worker: u64,
}

/// Why a result is set aside.
#[derive(Debug)]
pub struct Fault {
    pub worker: Option<u64>,
    pub reason: String,
}

pub struct Collector {
    /// What every job of the round has, but for its number.
    id: JobId,
    jobs: usize,
    missing: BTreeMap<usize, Job>,
    /// By worker and job.
    unfinished: HashMap<(u64, usize), Vec<u8>>,
}

impl Collector {
    pub fn new(run: &str, trainer: u64, round: u64, model: &[u8], jobs: &[Job]) -> Collector {
        let run = run.to_owned();
        let model = crc32fast::hash(model);
        Collector {
            id: JobId { run, trainer, round, job: 0, model },
            jobs: jobs.len(),
            missing: jobs.iter().copied().enumerate().collect(),
            unfinished: HashMap::new(),
        }
    }

    /// The round, and an order for each job that has not come, for this many threads to play.
    pub fn missing(&self, threads: usize) -> (u64, Vec<Vec<u8>>) {
        let early = if threads == 0 { 0 } else { self.missing.len().saturating_sub(2 * threads) };
        let order = |(place, (&number, &job))| {
            let id = JobId { job: number, ..self.id.clone() };
            wire::seal(&Order { id, job, is_early: place < early })
        };
        (self.id.round, self.missing.iter().enumerate().map(order).collect())
    }

    /// Gives nothing for a result that is late, repeated or not yet whole.
    pub fn receive<G: Game>(&mut self, game: &G, bytes: &[u8]) -> Result<Option<Delivery>, Fault> {
        let part: Part =
            wire::open(bytes).map_err(|fault| Fault { worker: None, reason: fault.to_string() })?;
        let worker = Some(part.worker);
        self.accept(game, part).map_err(|reason| Fault { worker, reason: printable(&reason, 300) })
    }

    fn accept<G: Game>(&mut self, game: &G, part: Part) -> Result<Option<Delivery>, String> {
        let own = &self.id;
        let id = &part.id;
        let worker = part.worker;
        let number = id.job;
        if id.run != own.run {
            return Err(format!("it is for another run, {}", id.run));
        } else if id.trainer != own.trainer || id.round < own.round {
            return Ok(None);
        } else if id.round > own.round || number >= self.jobs {
            return Err("it is for a job that was never posted".to_owned());
        } else if id.model != own.model {
            return Err("it was played with another model".to_owned());
        }
        let Some(&job) = self.missing.get(&number) else { return Ok(None) };
        let Some(whole) = self.join(part)? else { return Ok(None) };
        let JobResult { busy_microseconds, output } =
            wire::decode(&whole).map_err(|fault| fault.to_string())?;
        check(game, &job, &output)?;
        self.missing.remove(&number);
        let busy = Duration::from_micros(busy_microseconds.min(LARGEST_COUNT));
        Ok(Some(Delivery { job: number, harvest: output, busy, worker }))
    }

    /// A worker's parts come in order. If one is lost, so is the result, and its job is posted again.
    fn join(&mut self, part: Part) -> Result<Option<Vec<u8>>, String> {
        let key = (part.worker, part.id.job);
        let mut bytes =
            self.unfinished.remove(&key).filter(|_| part.offset > 0).unwrap_or_default();
        if part.total > LARGEST_RESULT {
            return Err(format!("it has more than {} MiB", LARGEST_RESULT >> 20));
        } else if part.offset != bytes.len() {
            return Ok(None);
        }
        bytes.extend(part.bytes);
        if bytes.len() >= part.total {
            return Ok(Some(bytes));
        }
        if self.unfinished.values().map(Vec::len).sum::<usize>() > MAX_HELD {
            self.unfinished.clear();
        }
        self.unfinished.insert(key, bytes);
        Ok(None)
    }
}

fn check<G: Game>(game: &G, job: &Job, output: &JobOutput) -> Result<(), String> {
    let games = output.games.len();
    let tally = output.tally;
    if games != job.games() {
        return Err(format!("it has {games} games and should have {}", job.games()));
    } else if !tally.entropy.is_finite() || tally.searches.max(tally.simulations) > LARGEST_COUNT {
        return Err("its counts are impossible".to_owned());
    }
    output.games.iter().try_for_each(|record| check_game(game, record))
}

fn check_game<G: Game>(game: &G, record: &GameRecord) -> Result<(), String> {
    // Rounding may take the sum a little past 1.
    let is_possible = |chances: Wdl| chances.win + chances.loss <= 1.001;
    let mut are_possible = true;
    let history = record.replay(game, |_, _, search| {
        are_possible &= is_possible(search.chances()) && is_possible(search.evaluation());
    });
    let outcome = history.map_err(|error| error.to_string())?.outcome(game);
    if outcome != (!record.cut_short).then_some(record.outcome) {
        return Err("a game's result is not what its moves lead to".to_owned());
    } else if !are_possible {
        return Err("a position's chances add up to more than 1".to_owned());
    }
    Ok(())
}

#[cfg(test)]
mod tests;
