//! `compare --try`: a config against its variants, each on several seeds.

mod changes;
mod matches;
mod summary;
mod variant;

use std::path::Path;

use anyhow::{Context, ensure};
use crownhead_search::Playable;

use super::options::CompareOptions;
use super::rating::RatingSettings;
use super::runs::{self, LoadConfig};
use crate::commands::log;
use summary::ComparisonSummary;
use variant::ConfigVariant;

/// In a comparison, a run's final match is only the last point of its learning curve, so it can be
/// short.
const SHORT_FINAL_MATCH: &str = "progress.final_games=40";
/// The page has ten colours, and the unchanged config takes one.
const MAX_VARIANTS: usize = 9;

pub fn compare<G: Playable>(
    game: &G,
    folder: &Path,
    load: LoadConfig,
    options: &CompareOptions,
    rating: &RatingSettings,
) -> anyhow::Result<()> {
    let variants = variants(folder, load, options)?;
    let budget = |variant: &ConfigVariant| variant.runs[0].config.settings().budget();
    for variant in variants.iter().filter(|&it| budget(it) != budget(&variants[0])) {
        log::note(format_args!("{} has a budget of its own", variant.name()));
    }
    // The variants take turns, so that drift in the machine's speed hits all alike.
    let seeds = usize::from(options.seeds);
    let in_turn = (0..seeds).flat_map(|seed| variants.iter().map(move |it| &it.runs[seed]));
    for (run, number) in in_turn.zip(1..) {
        let heading =
            format!("Run {number} of {}: {}", seeds * variants.len(), run.folder.display());
        let outcome =
            runs::train(game, &run.config, &run.folder, heading, &options.run_args, &rating.stop);
        runs::check_finished(outcome)?;
    }
    let ratings =
        options.run_args.threads.install(|| matches::rate_all(game, &variants, rating))?;
    let summary = ComparisonSummary::new(game.name(), &rating.player, folder, &variants, ratings);
    summary.write_page()?;
    summary.print(options.json)
}

/// The unchanged config, then the variants of each `--try`. Loading them all first finds a mistake
/// before any training starts.
fn variants(
    folder: &Path,
    load: LoadConfig,
    options: &CompareOptions,
) -> anyhow::Result<Vec<ConfigVariant>> {
    let common = [vec![SHORT_FINAL_MATCH.to_owned()], options.run_args.changes()].concat();
    let load = |changes: &[String]| load(&[&common, changes].concat());
    let mut variants = vec![ConfigVariant::new(Vec::new(), options.seeds, folder, &load)?];
    for changes in options.tries.iter().flat_map(|text| changes::variants(text)) {
        ensure!(variants.len() <= MAX_VARIANTS, "--try may give at most {MAX_VARIANTS} variants");
        let argument = format!("--try {}", changes.join(","));
        let is_new = variants.iter().all(|known| known.changes != changes);
        ensure!(is_new, "{argument} is given twice");
        variants.push(ConfigVariant::new(changes, options.seeds, folder, &load).context(argument)?);
    }
    Ok(variants)
}
