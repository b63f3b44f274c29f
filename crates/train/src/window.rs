//! The replay window: the samples of the latest rounds.

use std::collections::VecDeque;

use crownhead_rules::Random;

use crate::samples::{Sample, Samples};

#[derive(Default)]
pub struct Window {
    /// Oldest first, each with its round's number.
    rounds: VecDeque<(u64, Samples)>,
    /// How many samples there are up to the end of each round.
    ends: Vec<usize>,
}

impl Window {
    /// Adds a round and drops the oldest until at most `capacity` samples are left. The newest
    /// round always stays.
    pub fn push(&mut self, round: u64, mut samples: Samples, capacity: u64) {
        samples.shrink_to_fit();
        let mut total = self.len() + samples.len();
        while let Some((_, oldest)) = self.rounds.pop_front_if(|_| total as u64 > capacity) {
            total -= oldest.len();
        }
        self.rounds.push_back((round, samples));
        let running = |sum: &mut usize, (_, samples): &(u64, Samples)| {
            *sum += samples.len();
            Some(*sum)
        };
        self.ends = self.rounds.iter().scan(0, running).collect();
    }

    pub fn len(&self) -> usize {
        self.ends.last().copied().unwrap_or(0)
    }

    pub fn rounds(&self) -> impl Iterator<Item = (u64, &Samples)> {
        self.rounds.iter().map(|(round, samples)| (*round, samples))
    }

    /// Samples drawn evenly, with replacement, from a window that has some.
    pub fn draw(&self, count: usize, random: &mut Random) -> Vec<Sample<'_>> {
        let locate = |_| {
            let index = random.below(self.len());
            let round = self.ends.partition_point(|&end| end <= index);
            let samples = &self.rounds[round].1;
            (samples, index + samples.len() - self.ends[round])
        };
        // In a loop of their own, the fetches' cache misses overlap.
        let places: Vec<_> = (0..count).map(locate).collect();
        places.into_iter().map(|(samples, index)| samples.get(index)).collect()
    }
}
