//! `compare --vary`: many runs whose settings all vary at once, and a regression of their ratings.
//!
//! Every run tells something of every setting, so this needs far fewer runs than one change at a time.

mod design;
mod factor;
mod kept_run;
mod summary;

use std::path::Path;

use anyhow::Context;
use crownhead_arena::Arena;
use crownhead_arena::statistics::{MatchResult, fit_ratings};
use crownhead_net::Model;
use crownhead_rules::Random;
use crownhead_search::Playable;
use crownhead_train::TrainError;
use rand::seq::SliceRandom;

use super::options::CompareOptions;
use super::rating::RatingSettings;
use super::runs::{self, LoadConfig};
use crate::commands::log;
use design::Design;
use kept_run::{KeptRun, MatchTerms};
use summary::EffectsSummary;

/// No learning curve is kept, so no time is spent on matches against the baseline.
const NO_PROGRESS_MATCHES: [&str; 2] = ["progress.games=0", "progress.final_games=0"];
/// Each run plays this many matches against earlier runs.
const MATCHES_PER_RUN: usize = 8;

pub fn compare<G: Playable>(
    game: &G,
    folder: &Path,
    load: LoadConfig,
    options: &CompareOptions,
    rating: &RatingSettings,
) -> anyhow::Result<()> {
    let CompareOptions { run_args, .. } = options;
    let common = [NO_PROGRESS_MATCHES.map(String::from).into(), run_args.changes()].concat();
    let load_run = |changes: &[String]| load(&[&common, changes].concat());
    let design = Design::new(&options.varied, options.runs, &load_run)?;
    // The best config has its own budget and seed, and not those of the short runs.
    let base = load(&run_args.settings)?;
    let open = |index| {
        let changes = design.changes(index);
        let config = load_run(&[&changes[..], &[design.seed_change(index)]].concat());
        let config = config.with_context(|| format!("a run would have {}", changes.join(",")))?;
        KeptRun::open(folder, index + 1, config)
    };
    let mut kept = (0..design.runs).map(open).collect::<anyhow::Result<Vec<_>>>()?;
    if folder.exists() {
        summary::check_files(folder)?;
    }

    for factor in design.factors.iter().filter(|factor| factor.leaves_out_config) {
        let reference = factor.change(&factor.reference);
        log::note(format_args!(
            "the range of {} leaves out the config's value, so gains are against {reference}, \
             and the best value may be worse than the config's",
            factor.key
        ));
    }

    let arenas = run_args.threads.install(|| Ok(rating.arenas(game, MATCHES_PER_RUN)))?;
    let mut tournament =
        Tournament { game, rating, arenas, checksums: Vec::new(), results: Vec::new() };
    for index in 0..design.runs {
        let run = &kept[index];
        if !run.is_trained() {
            let changes = design.changes(index).join(",");
            let heading = format!("Run {} of {}: {changes}", index + 1, design.runs);
            match runs::train(game, &run.config, &run.folder, heading, run_args, &rating.stop) {
                // Diverging is an effect of the run's values, and must not end the comparison.
                Err(TrainError::Diverged(_)) => {
                    log::warning("the run diverged, so its last good model is rated")
                }
                outcome => runs::check_finished(outcome)?,
            }
        }
        run.pack()?;
        run_args.threads.install(|| tournament.add(&mut kept[..=index]))?;
    }

    let (effects, noise) = design.fit(&tournament.ratings()?);
    let summary = EffectsSummary::new(game.name(), &rating.player, folder, &effects, noise);
    summary.write_page()?;
    let best_changes: Vec<_> = effects.iter().map(|it| it.factor.change(it.best().0)).collect();
    let best = base.with_changes(game, &best_changes);
    let best = best.context("no config is written, since the best values do not work together");
    let written = best.and_then(|best| summary.write_config(&best));
    written.and(summary.print(options.json))
}

/// The matches that rate the runs. A run plays only earlier ones, so adding runs repeats no match.
struct Tournament<'a, G: Playable> {
    game: &'a G,
    rating: &'a RatingSettings,
    arenas: Vec<Arena<G>>,
    /// The checksum of each model that has been added.
    checksums: Vec<u32>,
    results: Vec<MatchResult>,
}

impl<G: Playable> Tournament<'_, G> {
    /// Has the last of these runs play a random few of the others.
    fn add(&mut self, runs: &mut [KeptRun]) -> anyhow::Result<()> {
        let Tournament { game, rating, .. } = *self;
        let (run, earlier) = runs.split_last_mut().expect("there is a run to add");
        let own = earlier.len();
        self.checksums.push(Model::load(&run.model)?.checksum());
        let player = rating.player(game, &run.model)?;
        let mut opponents: Vec<_> = (0..own).collect();
        opponents.shuffle(&mut Random::new(own as u64));
        for (index, (arena, &other)) in self.arenas.iter().zip(opponents.iter().cycle()).enumerate()
        {
            let models = [self.checksums[own], self.checksums[other]];
            let terms =
                MatchTerms { models, player: rating.player.clone(), games: rating.games, index };
            let pairs = run.result(terms, || {
                let opponent = rating.player(game, &earlier[other].model)?;
                Ok(rating.play(arena, [&player, &opponent])?.pairs())
            })?;
            self.results.push(MatchResult { players: [own, other], pairs });
        }
        Ok(())
    }

    /// Each run's Elo, with a mean of 0.
    fn ratings(&self) -> anyhow::Result<Vec<f64>> {
        let ratings = fit_ratings(self.checksums.len(), &self.results, None);
        let ratings = ratings.context("too few games have a result to rate the runs")?;
        Ok(ratings.iter().map(|rating| rating.value).collect())
    }
}
