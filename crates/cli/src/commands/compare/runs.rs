//! The runs of a comparison: their seeds, and the training of each.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use anyhow::anyhow;
use crownhead_rules::mix;
use crownhead_search::Playable;
use crownhead_train::{Config, Event, TrainError};

use crate::commands::exit;
use crate::commands::run_args::RunArgs;
use crate::commands::train::progress::TrainingProgress;

/// The runs' seeds are below this number.
const SEED_RANGE: u64 = 1_000_000_000;

/// Loads the compared config with some changes, each as `table.key=value`.
pub type LoadConfig<'a> = &'a dyn Fn(&[String]) -> anyhow::Result<Config>;

/// The seed from which all the runs' seeds derive.
pub fn base_seed(config: &Config) -> u64 {
    config.settings().run.seed.unwrap_or(1)
}

/// A number that stands for a name in a seed.
pub fn digest(name: &str) -> u64 {
    name.bytes().map(u64::from).fold(0, mix)
}

/// The change that gives the run with this number a seed of its own.
pub fn seed_change(base_seed: u64, number: usize) -> String {
    format!("run.seed={}", mix(base_seed, number as u64) % SEED_RANGE)
}

/// Trains or resumes a run. Returns whether it reached its end.
pub fn train<G: Playable>(
    game: &G,
    config: &Config,
    folder: &Path,
    heading: String,
    run_args: &RunArgs,
    stop: &Arc<AtomicBool>,
) -> Result<bool, TrainError> {
    let mut progress = TrainingProgress::new(stop.clone());
    progress.show(Event::Notice(heading));
    let training = run_args.training(game, config, folder).refusing_changes();
    let outcome = training.with_stop(stop.clone()).run(|event| match event {
        Event::Notice(_) => {}
        event => progress.show(event),
    });
    progress.finish();
    Ok(outcome?.finished)
}

/// Makes an error of a run that did not reach its end.
pub fn check_finished(outcome: Result<bool, TrainError>) -> anyhow::Result<()> {
    if outcome.map_err(exit::training)? { Ok(()) } else { Err(interruption()) }
}

pub fn interruption() -> anyhow::Error {
    exit::failure(anyhow!("interrupted: the runs are saved, and the same command carries on"))
}
