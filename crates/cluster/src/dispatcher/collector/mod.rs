//! Tracks which of a round's jobs are still missing, and reassembles and checks their results.

use std::collections::{BTreeMap, HashMap};
use std::time::Duration;

use crownhead_net::Wdl;
use crownhead_rules::Game;
use crownhead_selfplay::{GameRecord, Job, JobOutput};

use crate::log::printable;
use crate::wire::{self, JobId, JobRequest, JobResult, MAX_RESULT_BYTES, ResultPart};

/// The most bytes of unfinished results that are held.
const MAX_UNFINISHED_BYTES: usize = 16 * MAX_RESULT_BYTES;
/// No real job reports a count this large. The limit keeps a round's sums from overflowing.
const MAX_COUNT: u64 = 1 << 44;

/// The games of a job, which have passed every check.
#[derive(Debug)]
pub struct FinishedJob {
    /// The job's index in its round.
    pub job: usize,
    /// The job's games.
    pub output: JobOutput,
    /// How long the worker's thread took to play the job.
    pub busy: Duration,
    pub(super) worker: u64,
}

/// Why a result was rejected, and which worker sent it, if that is known.
#[derive(Debug)]
pub struct BadResult {
    pub worker: Option<u64>,
    pub reason: String,
}

/// Collects the results of one round.
pub struct Collector {
    /// The id that all the round's jobs share, apart from its `job` field.
    id: JobId,
    jobs: usize,
    missing: BTreeMap<usize, Job>,
    /// The bytes so far of results that have partly arrived, by worker and job index.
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

    /// The round's number, and an encoded request for each missing job. All but the last
    /// `2 * threads` requests allow prefetching.
    pub fn missing(&self, threads: usize) -> (u64, Vec<Vec<u8>>) {
        let early = if threads == 0 { 0 } else { self.missing.len().saturating_sub(2 * threads) };
        let request = |(position, (&index, &job))| {
            let id = JobId { job: index, ..self.id.clone() };
            wire::seal(&JobRequest { id, job, is_early: position < early })
        };
        (self.id.round, self.missing.iter().enumerate().map(request).collect())
    }

    /// Takes an encoded [`ResultPart`]. Returns `None` if its result is late, repeated or not yet
    /// complete.
    pub fn receive<G: Game>(
        &mut self,
        game: &G,
        bytes: &[u8],
    ) -> Result<Option<FinishedJob>, BadResult> {
        let part: ResultPart = wire::open(bytes)
            .map_err(|error| BadResult { worker: None, reason: error.to_string() })?;
        let worker = Some(part.worker);
        self.accept(game, part)
            .map_err(|reason| BadResult { worker, reason: printable(&reason, 300) })
    }

    fn accept<G: Game>(
        &mut self,
        game: &G,
        part: ResultPart,
    ) -> Result<Option<FinishedJob>, String> {
        let expected = &self.id;
        let id = &part.id;
        let (worker, index) = (part.worker, id.job);
        if id.run != expected.run {
            return Err(format!("it is for another run, {}", id.run));
        } else if id.trainer != expected.trainer || id.round < expected.round {
            return Ok(None);
        } else if id.round > expected.round || index >= self.jobs {
            return Err("it is for a job that was never posted".to_owned());
        } else if id.model != expected.model {
            return Err("it was played with another model".to_owned());
        }
        let Some(&job) = self.missing.get(&index) else { return Ok(None) };
        let Some(whole) = self.reassemble(part)? else { return Ok(None) };
        let JobResult { busy_microseconds, output } =
            wire::decode(&whole).map_err(|error| error.to_string())?;
        check(game, &job, &output)?;
        self.missing.remove(&index);
        let busy = Duration::from_micros(busy_microseconds.min(MAX_COUNT));
        Ok(Some(FinishedJob { job: index, output, busy, worker }))
    }

    /// Adds a part, and returns the result's bytes once they are complete. A worker's parts come in
    /// order. If one is lost, the result is dropped, and its job is posted again.
    fn reassemble(&mut self, part: ResultPart) -> Result<Option<Vec<u8>>, String> {
        let key = (part.worker, part.id.job);
        let mut bytes =
            self.unfinished.remove(&key).filter(|_| part.offset > 0).unwrap_or_default();
        if part.total > MAX_RESULT_BYTES {
            return Err(format!("it has more than {} MiB", MAX_RESULT_BYTES >> 20));
        } else if part.offset != bytes.len() {
            return Ok(None);
        }
        bytes.extend(part.bytes);
        if bytes.len() >= part.total {
            return Ok(Some(bytes));
        }
        if self.unfinished.values().map(Vec::len).sum::<usize>() > MAX_UNFINISHED_BYTES {
            self.unfinished.clear();
        }
        self.unfinished.insert(key, bytes);
        Ok(None)
    }
}

fn check<G: Game>(game: &G, job: &Job, output: &JobOutput) -> Result<(), String> {
    let games = output.games.len();
    let tally = output.counts;
    if games != job.games() {
        return Err(format!("it has {games} games and should have {}", job.games()));
    } else if !tally.entropy.is_finite() || tally.searches.max(tally.simulations) > MAX_COUNT {
        return Err("its counts are impossible".to_owned());
    }
    output.games.iter().try_for_each(|record| check_game(game, record))
}

/// Replays a game, to check its moves, its outcome and its probabilities.
fn check_game<G: Game>(game: &G, record: &GameRecord) -> Result<(), String> {
    // Rounding may take the sum a little past 1.
    let is_possible = |chances: Wdl| chances.win + chances.loss <= 1.001;
    let mut are_possible = true;
    let history = record.replay(game, |_, _, search| {
        are_possible &= is_possible(search.search_wdl()) && is_possible(search.network_wdl());
    });
    let history = history.map_err(|error| error.to_string())?;
    let mut moves = Vec::new();
    for (search, root) in record.searches(&history) {
        for node in &search.inner_nodes {
            node.position(game, root, &mut moves).map_err(|error| error.to_string())?;
        }
    }
    if history.outcome(game) != (!record.cut_short).then_some(record.outcome) {
        return Err("a game's result is not what its moves lead to".to_owned());
    } else if !are_possible {
        return Err("a position's chances add up to more than 1".to_owned());
    }
    Ok(())
}

#[cfg(test)]
mod tests;
