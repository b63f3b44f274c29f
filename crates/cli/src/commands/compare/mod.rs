//! `crownhead compare`: whether a change of settings helps, by runs on several seeds.

mod matches;
mod runs;
mod summary;
mod variant;

use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use clap::value_parser;
use crownhead_arena::SearchOptions;
use crownhead_rules::{Game, with_game};
use crownhead_search::Playable;
use crownhead_train::Config;

use super::exit;
use super::run_args::{RunArgs, run_folder};
use super::signals::stop_on_signal;
use matches::RatingSettings;
use summary::ComparisonSummary;
use variant::ConfigVariant;

/// In a comparison, a run's final match is only the last point of its learning curve, so it can be
/// short.
const SHORT_FINAL_MATCH: &str = "progress.final_games=40";
/// The page has ten colours, and the unchanged config takes one.
const MAX_VARIANTS: usize = 9;

#[derive(clap::Args)]
pub struct CompareArgs {
    /// A config file, a game's name, or a model file for its rules
    #[arg(value_name = "CONFIG|GAME")]
    config: PathBuf,
    #[command(flatten)]
    options: CompareOptions,
}

#[derive(clap::Args)]
pub struct CompareOptions {
    /// A variant: one or more settings, with commas between. Give it up to nine times
    #[arg(long = "try", value_name = "KEY=VALUE[,KEY=VALUE]", required = true)]
    tries: Vec<String>,
    /// How many runs the config and each variant get, 2 to 30
    #[arg(long, value_name = "N", default_value_t = 5)]
    #[arg(value_parser = value_parser!(u8).range(2..=30))]
    seeds: u8,
    /// The folder of the runs and the page; the runs that it holds carry on [default: runs/ and the
    /// config's name, with -compared]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    run_args: RunArgs,
    /// How the models play each other: a model's options, as for `eval`
    #[arg(long, value_name = "OPTIONS", default_value = "search=mcts,sims=100")]
    player: String,
    /// About how many games each variant plays, over all pairs of runs
    #[arg(long, value_name = "N", default_value_t = 2000)]
    #[arg(value_parser = value_parser!(u32).range(2..=200_000))]
    match_games: u32,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(CompareArgs { config, options }: &CompareArgs) -> anyhow::Result<()> {
    let (_, any) = Config::load(config, &options.run_args.changes())?;
    let load = |changes: &[String]| {
        let (config, game) = Config::load(config, changes)?;
        ensure!(game == any, "it changes the rules, so its models could not play the others");
        Ok(config)
    };
    with_game!(&any, game => compare(game, config, &load, options))
}

#[cfg(feature = "program")]
pub fn run_on<G: Playable>(
    game: &G,
    file: Option<&Path>,
    options: &CompareOptions,
) -> anyhow::Result<()> {
    let load = |changes: &[String]| Ok(Config::for_game(game, file, changes)?);
    compare(game, file.unwrap_or(Path::new("")), &load, options)
}

fn compare<G: Playable>(
    game: &G,
    source: &Path,
    load: &dyn Fn(&[String]) -> anyhow::Result<Config>,
    options: &CompareOptions,
) -> anyhow::Result<()> {
    let search: SearchOptions = options.player.parse().context("--player")?;
    let folder = options.folder(source, game);
    let variants = options.variants(&folder, load)?;
    let stop = stop_on_signal().map_err(exit::failure)?;
    runs::train_all(game, &variants, &options.run_args, &stop)?;

    let settings = RatingSettings { search, games: options.match_games as usize, stop };
    options.run_args.threads.install(|| {
        let ratings = matches::rate_all(game, &variants, &settings)?;
        let summary =
            ComparisonSummary::new(game.name(), &options.player, &folder, &variants, ratings);
        summary.write_page()?;
        summary.print(options.json)
    })
}

impl CompareOptions {
    fn folder(&self, source: &Path, game: &impl Game) -> PathBuf {
        self.out.clone().unwrap_or_else(|| {
            let mut name = run_folder(source, game.name()).into_os_string();
            name.push("-compared");
            name.into()
        })
    }

    /// The unchanged config, then a variant for each `--try`. Loading them all first finds a
    /// mistake before any training starts.
    fn variants(
        &self,
        folder: &Path,
        load: &dyn Fn(&[String]) -> anyhow::Result<Config>,
    ) -> anyhow::Result<Vec<ConfigVariant>> {
        ensure!(self.tries.len() <= MAX_VARIANTS, "give --try at most {MAX_VARIANTS} times");
        let is_run = folder.join(crownhead_net::Model::FILE_NAME).exists();
        let is_taken = is_run || folder.is_file();
        ensure!(!is_taken, "{} is a run or a file: choose another --out", folder.display());
        let common = [vec![SHORT_FINAL_MATCH.to_owned()], self.run_args.changes()].concat();
        let load = |changes: &[String]| load(&[&common, changes].concat());
        let mut variants = vec![ConfigVariant::new(Vec::new(), self.seeds, folder, &load)?];
        for text in &self.tries {
            let tried = ConfigVariant::new(variant::split_changes(text), self.seeds, folder, &load);
            let tried = tried.with_context(|| format!("--try {text}"))?;
            let is_new = variants.iter().all(|known| known.changes != tried.changes);
            ensure!(is_new, "--try {text} is given twice");
            variants.push(tried);
        }
        Ok(variants)
    }
}
