//! Games together with the samples that were made from them.

use std::collections::BTreeMap;
use std::time::Duration;

use crownhead_config::Settings;
use crownhead_net::{Encoding, Layout};
use crownhead_selfplay::{BadRecord, GameRecord, SearchCounts};

use crate::samples::{GameStatistics, PackedSamples, Samples};

/// The games and samples of a job, or of a whole round.
#[derive(Default)]
pub struct EncodedGames {
    pub games: Vec<GameRecord>,
    pub samples: PackedSamples,
    pub statistics: GameStatistics,
    pub search_counts: SearchCounts,
    /// The time that it took to play and encode the games, summed over the threads.
    pub busy: Duration,
}

/// Merges a round's jobs in the order of their indices, so that the result does not depend on which
/// job finishes first.
#[derive(Default)]
pub struct OrderedGames {
    pub encoded: EncodedGames,
    /// How many jobs `encoded` holds.
    pub jobs: usize,
    /// Jobs that finished before an earlier one did, by index.
    pending: BTreeMap<usize, EncodedGames>,
}

impl EncodedGames {
    /// Makes a sample of each searched position of the games, and of its inner nodes.
    pub fn new<G: Encoding>(
        game: &G,
        layout: Layout,
        games: Vec<GameRecord>,
        settings: &Settings,
    ) -> Result<EncodedGames, BadRecord> {
        let mut samples = Samples::default();
        let mut statistics = GameStatistics::default();
        for record in &games {
            samples.add_game(game, layout, record, settings, &mut statistics)?;
        }
        let samples = PackedSamples::new(&samples);
        Ok(EncodedGames { games, samples, statistics, ..EncodedGames::default() })
    }

    pub fn merge(&mut self, other: EncodedGames) {
        self.games.extend(other.games);
        self.samples.append(&other.samples);
        self.statistics.merge(other.statistics);
        self.search_counts += other.search_counts;
        self.busy += other.busy;
    }
}

impl OrderedGames {
    pub fn add(&mut self, index: usize, job: EncodedGames) {
        self.pending.insert(index, job);
        while let Some(job) = self.pending.remove(&self.jobs) {
            self.encoded.merge(job);
            self.jobs += 1;
        }
    }
}
