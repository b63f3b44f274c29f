//! Games together with their samples.

use std::collections::BTreeMap;
use std::time::Duration;

use crownhead_config::Settings;
use crownhead_net::{Encoding, Layout};
use crownhead_selfplay::{BadRecord, GameRecord, SearchCounts};

use crate::samples::{Packed, Samples, Statistics};

/// The games of a job or of a whole round.
#[derive(Default)]
pub struct Played {
    pub games: Vec<GameRecord>,
    pub samples: Packed,
    pub statistics: Statistics,
    pub tally: SearchCounts,
    pub busy: Duration,
}

/// The games of a round in the order of their jobs, whichever finish first.
#[derive(Default)]
pub struct Gathered {
    pub played: Played,
    /// How many jobs `played` holds.
    pub jobs: usize,
    early: BTreeMap<usize, Played>,
}

impl Played {
    /// Encodes the games' searched positions, with the inputs of this layout.
    pub fn of<G: Encoding>(
        game: &G,
        layout: Layout,
        games: Vec<GameRecord>,
        settings: &Settings,
    ) -> Result<Played, BadRecord> {
        let mut samples = Samples::default();
        let mut statistics = Statistics::default();
        for record in &games {
            samples.add_game(game, layout, record, settings, &mut statistics)?;
        }
        Ok(Played { games, samples: Packed::of(&samples), statistics, ..Played::default() })
    }

    pub fn merge(&mut self, other: Played) {
        self.games.extend(other.games);
        self.samples.append(&other.samples);
        self.statistics.merge(other.statistics);
        self.tally += other.tally;
        self.busy += other.busy;
    }
}

impl Gathered {
    pub fn add(&mut self, number: usize, job: Played) {
        self.early.insert(number, job);
        while let Some(job) = self.early.remove(&self.jobs) {
            self.played.merge(job);
            self.jobs += 1;
        }
    }
}
