//! What a tuning saves, so that it can be resumed.

use std::collections::BTreeSet;
use std::time::Duration;

use crownhead_net::{Model, NamedParams};
use crownhead_search::SearchParams;
use serde::{Deserialize, Serialize};

use super::spsa::{Perturbation, Spsa};
use crate::Tally;

const FORMAT: u64 = 1;

/// A tuning so far. Files depend on the names of the fields.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TuningState {
    /// The format's version. It comes first, and its name tells the file from any other.
    #[serde(rename = "crownhead_tuning")]
    format: u64,
    /// The checksum of the model that is tuned.
    model: u32,
    /// The checksums of the tuned models that have been made.
    pub(super) results: BTreeSet<u32>,
    search: String,
    pub(super) nodes: u64,
    pub(super) seed: u64,
    pub(super) start: NamedParams,
    /// The time spent on tuning games.
    pub(super) seconds: f64,
    /// The mean time of a move in those games.
    pub(super) move_seconds: f64,
    pub(super) spsa: Spsa,
}

impl TuningState {
    /// Text that every saved state has near its start.
    pub const SIGNATURE: &str = "\"crownhead_tuning\"";

    pub(super) fn new(
        model: u32,
        search: String,
        nodes: u64,
        seed: u64,
        start: NamedParams,
    ) -> TuningState {
        let spsa = Spsa::new(start.clone());
        TuningState {
            format: FORMAT,
            model,
            results: BTreeSet::new(),
            search,
            nodes,
            seed,
            start,
            seconds: 0.0,
            move_seconds: 0.0,
            spsa,
        }
    }

    /// Reads a saved state.
    pub fn from_json(text: &str) -> Result<TuningState, String> {
        #[derive(Deserialize)]
        struct Versioned {
            crownhead_tuning: u64,
        }

        let Ok(Versioned { crownhead_tuning: format }) = serde_json::from_str(text) else {
            return Err("it is not the state of a tuning".to_owned());
        };
        if format > FORMAT {
            return Err(format!(
                "it has format {format} and this Crownhead reads up to {FORMAT}: update Crownhead"
            ));
        }
        let state: TuningState =
            serde_json::from_str(text).map_err(|error| format!("it is damaged ({error})"))?;
        if let Some(name) = state.start.keys().find(|name| SearchParams::find(name).is_none()) {
            return Err(format!("it tunes `{name}`, which this release's search does not have"));
        }
        let is_time = |seconds: f64| (0.0..1e12).contains(&seconds);
        let is_sound = state.spsa.is_like(&state.start)
            && is_time(state.seconds)
            && is_time(state.move_seconds)
            && state.nodes > 0
            && state.spsa.pairs <= u32::MAX.into();
        is_sound
            .then_some(state)
            .ok_or_else(|| "it is damaged (a value is out of range)".to_owned())
    }

    /// The text to save.
    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).expect("plain data") + "\n"
    }

    /// The nodes or simulations of each move.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// The seed of the openings and the perturbations.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The games that have been played.
    pub fn games(&self) -> u64 {
        2 * self.spsa.pairs
    }

    /// The time that those games took.
    pub fn seconds(&self) -> f64 {
        self.seconds
    }

    /// Whether this tuning has made the model.
    pub fn has_result(&self, model: &Model) -> bool {
        self.results.contains(&model.checksum())
    }

    /// The best estimate of the constants so far.
    pub fn params(&self) -> &NamedParams {
        &self.spsa.average
    }

    /// Learns from the next pair of games, in which θ + Δ was the first player.
    pub(super) fn learn(&mut self, delta: &Perturbation, pair: &Tally) {
        let results = pair.results();
        self.spsa.learn(delta, results.wins as f32 - results.losses as f32);
        let move_seconds = pair.time_per_move().iter().sum::<Duration>().as_secs_f64() / 2.0;
        self.move_seconds += (move_seconds - self.move_seconds) / self.spsa.pairs as f64;
    }

    /// Refuses to stand for a tuning other than the one that began as `fresh`.
    pub(super) fn check_continues(&self, fresh: &TuningState) -> Result<(), String> {
        Err(if self.model != fresh.model {
            "it is the tuning of a model with other weights or constants".to_owned()
        } else if self.search != fresh.search {
            format!("it tunes search={}", self.search)
        } else if self.nodes != fresh.nodes {
            format!("it was begun with --nodes {}", self.nodes)
        } else if self.seed != fresh.seed {
            format!("it was begun with the seed {}", self.seed)
        } else {
            return Ok(());
        })
    }
}
