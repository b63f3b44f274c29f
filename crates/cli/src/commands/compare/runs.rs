//! Trains all the runs of a comparison.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use anyhow::anyhow;
use crownhead_search::Playable;
use crownhead_train::Event;

use super::variant::ConfigVariant;
use crate::commands::exit;
use crate::commands::log;
use crate::commands::run_args::RunArgs;
use crate::commands::train::progress::TrainingProgress;

/// Trains every run. The variants take turns, so that drift in the machine's speed hits all alike.
pub fn train_all<G: Playable>(
    game: &G,
    variants: &[ConfigVariant],
    run_args: &RunArgs,
    stop: &Arc<AtomicBool>,
) -> anyhow::Result<()> {
    let budget = |variant: &ConfigVariant| variant.runs[0].config.settings().budget();
    for variant in variants.iter().filter(|&it| budget(it) != budget(&variants[0])) {
        log::note(format_args!("{} has a budget of its own", variant.name()));
    }
    let seeds = variants[0].runs.len();
    let count = seeds * variants.len();
    let runs = (0..seeds).flat_map(|seed| variants.iter().map(move |it| &it.runs[seed]));
    for (run, number) in runs.zip(1..) {
        let mut progress = TrainingProgress::new(stop.clone());
        let heading = format!("Run {number} of {count}: {}", run.folder.display());
        progress.show(Event::Notice(heading));
        let training = run_args.training(game, &run.config, &run.folder).refusing_changes();
        let outcome = training.with_stop(stop.clone()).run(|event| match event {
            Event::Notice(_) => {}
            event => progress.show(event),
        });
        progress.finish();
        if !outcome.map_err(exit::training)?.finished {
            return Err(interruption());
        }
    }
    Ok(())
}

pub fn interruption() -> anyhow::Error {
    exit::failure(anyhow!("interrupted: the runs are saved, and the same command carries on"))
}
