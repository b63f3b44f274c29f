//! The replay buffer: the samples of the latest rounds. The config calls it the window.

use std::collections::VecDeque;

use crownhead_net::Symmetry;
use crownhead_rules::Random;
use rand::RngExt;

use crate::samples::{PackedSamples, Samples};

/// A queue of whole rounds, from which the learner draws its batches.
#[derive(Default)]
pub struct ReplayBuffer {
    /// Each round's number and samples, oldest first.
    rounds: VecDeque<(u64, PackedSamples)>,
    /// How many samples there are up to the end of each round.
    ends: Vec<usize>,
}

/// A sample of the buffer, and the symmetry to apply to it.
#[derive(Clone, Copy)]
pub struct SampleRef<'a> {
    index: usize,
    symmetry: Option<&'a Symmetry>,
}

impl ReplayBuffer {
    /// Adds a round and drops the oldest until at most `capacity` roots are left. The newest
    /// round always stays.
    pub fn push(&mut self, round: u64, samples: &PackedSamples, capacity: u64) {
        let mut total = self.roots() + samples.roots();
        while let Some((_, oldest)) = self.rounds.pop_front_if(|_| total as u64 > capacity) {
            total -= oldest.roots();
        }
        // A clone has no spare capacity, which would waste memory for many rounds.
        self.rounds.push_back((round, samples.clone()));
        let running = |sum: &mut usize, (_, samples): &(u64, PackedSamples)| {
            *sum += samples.len();
            Some(*sum)
        };
        self.ends = self.rounds.iter().scan(0, running).collect();
    }

    pub fn len(&self) -> usize {
        self.ends.last().copied().unwrap_or(0)
    }

    pub fn roots(&self) -> usize {
        self.rounds.iter().map(|(_, samples)| samples.roots()).sum()
    }

    pub fn rounds(&self) -> impl Iterator<Item = (u64, &PackedSamples)> {
        self.rounds.iter().map(|(round, samples)| (*round, samples))
    }

    /// Draws `count` samples uniformly, with replacement. For data augmentation, each gets a random
    /// one of the symmetries or the identity. The buffer must not be empty.
    pub fn sample<'a>(
        &self,
        count: usize,
        symmetries: &'a [Symmetry],
        random: &mut Random,
    ) -> Vec<SampleRef<'a>> {
        let sample = |_| {
            let index = random.random_range(0..self.len());
            SampleRef { index, symmetry: symmetries.get(random.random_range(0..=symmetries.len())) }
        };
        (0..count).map(sample).collect()
    }

    /// Unpacks the samples, and applies their symmetries.
    pub fn fetch(&self, refs: &[SampleRef]) -> Samples {
        let locate = |&SampleRef { index, .. }| {
            let round = self.ends.partition_point(|&end| end <= index);
            let samples = &self.rounds[round].1;
            (samples, index + samples.len() - self.ends[round])
        };
        // Locating, copying and unpacking are separate loops, so that the cache misses overlap.
        let locations: Vec<_> = refs.iter().map(locate).collect();
        let found: Vec<_> =
            locations.into_iter().map(|(samples, index)| samples.get(index)).collect();
        let contiguous = found.concat();
        let mut rest = &contiguous[..];
        let mut samples = Samples::default();
        for (bytes, drawn) in found.iter().zip(refs) {
            let (packed, later) = rest.split_at(bytes.len());
            samples.unpack(packed, drawn.symmetry);
            rest = later;
        }
        samples
    }
}
