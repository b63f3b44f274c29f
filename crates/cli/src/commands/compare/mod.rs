//! `crownhead compare`: what changes of settings are worth, over many runs.

mod options;
mod rating;
mod results;
mod runs;
mod tried;
mod varied;

use std::path::{Path, PathBuf};

use anyhow::ensure;
use crownhead_rules::with_game;
use crownhead_search::Playable;
use crownhead_train::Config;

pub use options::CompareOptions;
use runs::LoadConfig;

#[derive(clap::Args)]
pub struct CompareArgs {
    /// A config file, a game's name, or a model file for its rules
    #[arg(value_name = "CONFIG|GAME")]
    config: PathBuf,
    #[command(flatten)]
    options: CompareOptions,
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
    load: LoadConfig,
    options: &CompareOptions,
) -> anyhow::Result<()> {
    let folder = options.folder(source, game.name())?;
    let compare = if options.varied.is_empty() { tried::compare } else { varied::compare };
    let rating = options.rating(load(&options.run_args.changes())?.settings())?;
    compare(game, &folder, load, options, &rating)
}
