//! The replay window: the samples of the latest rounds.

use std::collections::VecDeque;

use crownhead_net::Symmetry;
use crownhead_rules::Random;
use rand::RngExt;

use crate::samples::{Packed, Samples};

#[derive(Default)]
pub struct Window {
    /// Oldest first, each with its round's number.
    rounds: VecDeque<(u64, Packed)>,
    /// How many samples there are up to the end of each round.
    ends: Vec<usize>,
}

/// A sample of the window, and the symmetry that it is seen through.
#[derive(Clone, Copy)]
pub struct Draw<'a> {
    index: usize,
    symmetry: Option<&'a Symmetry>,
}

impl Window {
    /// Adds a round and drops the oldest until at most `capacity` samples are left. The newest
    /// round always stays.
    pub fn push(&mut self, round: u64, samples: &Packed, capacity: u64) {
        let mut total = self.len() + samples.len();
        while let Some((_, oldest)) = self.rounds.pop_front_if(|_| total as u64 > capacity) {
            total -= oldest.len();
        }
        // A copy has no room to spare.
        self.rounds.push_back((round, samples.clone()));
        let running = |sum: &mut usize, (_, samples): &(u64, Packed)| {
            *sum += samples.len();
            Some(*sum)
        };
        self.ends = self.rounds.iter().scan(0, running).collect();
    }

    pub fn len(&self) -> usize {
        self.ends.last().copied().unwrap_or(0)
    }

    pub fn rounds(&self) -> impl Iterator<Item = (u64, &Packed)> {
        self.rounds.iter().map(|(round, samples)| (*round, samples))
    }

    /// Draws evenly, with replacement, from a window that has some samples. Each is seen as it is, or
    /// through one of the symmetries.
    pub fn draw<'a>(
        &self,
        count: usize,
        symmetries: &'a [Symmetry],
        random: &mut Random,
    ) -> Vec<Draw<'a>> {
        let draw = |_| {
            let index = random.random_range(0..self.len());
            Draw { index, symmetry: symmetries.get(random.random_range(0..=symmetries.len())) }
        };
        (0..count).map(draw).collect()
    }

    pub fn fetch(&self, draws: &[Draw]) -> Samples {
        let locate = |&Draw { index, .. }| {
            let round = self.ends.partition_point(|&end| end <= index);
            let samples = &self.rounds[round].1;
            (samples, index + samples.len() - self.ends[round])
        };
        // In loops of their own, the fetches' cache misses overlap.
        let places: Vec<_> = draws.iter().map(locate).collect();
        let found: Vec<_> = places.into_iter().map(|(samples, index)| samples.get(index)).collect();
        let near = found.concat();
        let mut rest = &near[..];
        let mut samples = Samples::default();
        for (bytes, draw) in found.iter().zip(draws) {
            let (packed, later) = rest.split_at(bytes.len());
            samples.unpack(packed, draw.symmetry);
            rest = later;
        }
        samples
    }
}
