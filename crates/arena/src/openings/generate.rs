//! Generates openings from random moves, and keeps those that a short search finds balanced.

use std::collections::HashSet;

use crownhead_rules::{Game, History, Random, Side};
use crownhead_search::{Limits, Playable, baseline};
use rand::RngExt;
use rand::seq::SliceRandom;
use rayon::prelude::*;

use super::Openings;

/// How many candidates are judged for each opening that is kept.
const CANDIDATES_PER_OPENING: usize = 3;
/// The median of fewer candidates would be too noisy.
const MIN_CANDIDATES: usize = 48;
/// After this many repeated or forced lines in a row, lines of that length count as used up.
const MAX_FAILED_TRIES: usize = 24;
/// How many candidates one searcher judges in a row. The searcher keeps its transposition table
/// between them, so this number must not depend on the number of threads.
const BATCH: usize = 128;
/// How far a sampled opening's value may lie from the median: about a third of a man in checkers.
const MAX_IMBALANCE: f32 = 0.25;

impl<G: Playable> Openings<G> {
    /// Generates `count` roughly balanced openings of a few random moves, or fewer if the game has
    /// no more. Each ends in a different position. The work is done on the current rayon pool.
    pub fn generate(game: &G, count: usize, seed: u64) -> Openings<G> {
        let wanted = count.saturating_mul(CANDIDATES_PER_OPENING).max(MIN_CANDIDATES);
        let mut lines = RandomLines::new(game, seed);
        let mut candidates = Vec::new();
        loop {
            let batch: Vec<_> = lines.by_ref().take(wanted - candidates.len()).collect();
            if batch.is_empty() {
                break;
            }
            let values: Vec<_> = batch
                .par_chunks(BATCH)
                .flat_map_iter(|lines| values_for_black(game, lines))
                .collect();
            candidates
                .extend(values.into_iter().zip(batch).filter_map(|(v, line)| Some((v?, line))));
        }

        // The lines whose values are nearest to the median are kept.
        let median = median(candidates.iter().map(|&(value, _)| value));
        candidates
            .sort_by(|one, other| (one.0 - median).abs().total_cmp(&(other.0 - median).abs()));
        let mut kept: Vec<_> = candidates.into_iter().take(count).map(|(_, line)| line).collect();
        kept.shuffle(&mut lines.random);
        if kept.is_empty() {
            return Openings::starts(game);
        }
        Openings { lines: kept, is_generated: true }
    }

    /// Draws one roughly balanced opening of `plies` random moves from `start`. `None` if every
    /// line that was tried ends the game or decides it.
    pub fn draw(
        game: &G,
        start: G::Position,
        plies: usize,
        random: &mut Random,
    ) -> Option<History<G>> {
        let walks = (0..MIN_CANDIDATES).map(|_| walk(game, start, plies, random));
        let lines: Vec<_> = walks.filter(|line| line.outcome(game).is_none()).collect();
        let values = values_for_black(game, &lines);
        let median = median(values.iter().copied().flatten());
        let is_even = |value: &Option<f32>| {
            value.is_some_and(|value| (value - median).abs() <= MAX_IMBALANCE)
        };
        lines.into_iter().nth(values.iter().position(is_even)?)
    }
}

/// Balance is measured from the median and not from zero, since a game may favour one side.
fn median(values: impl Iterator<Item = f32>) -> f32 {
    let mut values: Vec<f32> = values.collect();
    values.sort_by(f32::total_cmp);
    values.get(values.len() / 2).copied().unwrap_or_default()
}

/// Plays `plies` random moves, or fewer if they end the game.
fn walk<G: Game>(game: &G, start: G::Position, plies: usize, random: &mut Random) -> History<G> {
    let mut line = History::new(game, start);
    while line.moves().len() < plies
        && let Ok(moves) = line.turn(game)
    {
        line.play(game, random.pick(&moves));
    }
    line
}

/// Each line's value for Black, or none if the search finds a forced win for either side.
fn values_for_black<G: Playable>(game: &G, lines: &[History<G>]) -> Vec<Option<f32>> {
    let mut searcher = baseline(game);
    let mut random = Random::new(0);
    // Without `thorough`, a forced capture would be played with no search, and get the value 0.
    let limits = Limits { depth: Some(6), nodes: Some(2000), thorough: true, ..Limits::default() };
    let value = |line: &History<G>| {
        let result = searcher.search(line, &limits, &mut random)?;
        let sign = if game.to_move(line.position()) == Side::Black { 1.0 } else { -1.0 };
        result.proven_plies.is_none().then_some(sign * result.value)
    };
    lines.iter().map(value).collect()
}

/// Random lines that end in different positions. They grow longer as the short ones run out.
struct RandomLines<'a, G: Game> {
    game: &'a G,
    starts: Vec<G::Position>,
    random: Random,
    plies: usize,
    max_plies: usize,
    seen: HashSet<u64>,
}

impl<'a, G: Game> RandomLines<'a, G> {
    fn new(game: &'a G, seed: u64) -> RandomLines<'a, G> {
        const SAMPLES: usize = 16;
        let starts = game.starts();
        let random = Random::new(seed);
        let mut lines =
            RandomLines { game, starts, random, plies: 0, max_plies: 0, seen: HashSet::new() };
        // An opening should leave most of the game to the players, however short the game is.
        let length = (0..SAMPLES).map(|_| lines.walk(60).moves().len()).sum::<usize>() / SAMPLES;
        lines.plies = (length / 10).max(1);
        lines.max_plies = (length / 2).max(2);
        lines
    }

    fn walk(&mut self, plies: usize) -> History<G> {
        let start = self.random.pick(&self.starts);
        walk(self.game, start, plies, &mut self.random)
    }
}

impl<G: Game> Iterator for RandomLines<'_, G> {
    type Item = History<G>;

    fn next(&mut self) -> Option<History<G>> {
        while self.plies < self.max_plies {
            for _ in 0..MAX_FAILED_TRIES {
                // The length varies so that either side may move first. That side must have a
                // choice.
                let plies = self.plies + self.random.random_range(0..2);
                let line = self.walk(plies);
                let is_open = line.turn(self.game).is_ok_and(|moves| moves.len() > 1);
                if is_open && self.seen.insert(self.game.key(line.position())) {
                    return Some(line);
                }
            }
            self.plies += 1;
        }
        None
    }
}
