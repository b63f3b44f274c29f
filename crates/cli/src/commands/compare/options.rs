//! The options of `crownhead compare`.

use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use clap::{ArgGroup, value_parser};
use crownhead_config::{Budget, NetworkKind, Settings};
use crownhead_net::Model;

use super::rating::RatingSettings;
use crate::commands::exit;
use crate::commands::run_args::{RunArgs, run_folder};
use crate::commands::signals::stop_on_signal;

/// A variant's games are shared among all its runs, and a varied run has its own.
const GAMES_FOR_A_VARIANT: u32 = 2000;
const GAMES_FOR_A_RUN: u32 = 400;

#[derive(clap::Args)]
#[command(group = ArgGroup::new("changes").args(["tries", "varied"]).required(true))]
pub struct CompareOptions {
    /// A variant: one or more settings, with commas between. KEY=A,B,C gives a variant for each
    /// value. Up to nine variants in all
    #[arg(long = "try", value_name = "KEY=VALUE[,KEY=VALUE]")]
    pub(super) tries: Vec<String>,
    /// With --try: how many runs the config and each variant get, 2 to 30
    #[arg(long, value_name = "N", default_value_t = 5, conflicts_with = "varied")]
    #[arg(value_parser = value_parser!(u8).range(2..=30))]
    pub(super) seeds: u8,
    /// A setting to vary over a range, or among KEY=A,B,C. Give it for up to 20 settings: all vary
    /// at once, and each one's effect is fitted
    #[arg(long = "vary", value_name = "KEY=LOW..HIGH")]
    pub(super) varied: Vec<String>,
    /// With --vary: how many runs, up to 500 [default: 10, plus 10 for each range and 5 for each listed value]
    #[arg(long, value_name = "N", conflicts_with = "tries")]
    #[arg(value_parser = value_parser!(u16).range(2..=500))]
    pub(super) runs: Option<u16>,
    /// The folder of the runs and the page; the runs that it holds carry on [default: runs/ and the
    /// config's name, with -compared or -varied]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    pub(super) run_args: RunArgs,
    /// How the models play each other: a model's options, as for `eval` [default: time=5ms. With
    /// a budget in games: nodes=10000, or search=mcts,sims=100 if the config is a ResNet's]
    #[arg(long, value_name = "OPTIONS")]
    player: Option<String>,
    /// About how many games rate each variant, or each run of --vary [default: 2000, or 400]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(2..=200_000))]
    match_games: Option<u32>,
    /// Print JSON
    #[arg(long)]
    pub(super) json: bool,
}

impl CompareOptions {
    pub(super) fn folder(&self, source: &Path, game: &str) -> anyhow::Result<PathBuf> {
        let folder = self.out.clone().unwrap_or_else(|| {
            let mut name = run_folder(source, game).into_os_string();
            name.push(if self.varied.is_empty() { "-compared" } else { "-varied" });
            name.into()
        });
        let is_taken = folder.join(Model::FILE_NAME).exists() || folder.is_file();
        ensure!(!is_taken, "{} is a run or a file: choose another --out", folder.display());
        Ok(folder)
    }

    pub(super) fn rating(&self, settings: &Settings) -> anyhow::Result<RatingSettings> {
        let usual_games =
            if self.varied.is_empty() { GAMES_FOR_A_VARIANT } else { GAMES_FOR_A_RUN };
        let player = self.player.as_deref().unwrap_or(default_player(settings));
        Ok(RatingSettings {
            player: player.to_owned(),
            search: player.parse().context("--player")?,
            games: self.match_games.unwrap_or(usual_games) as usize,
            stop: stop_on_signal().map_err(exit::failure)?,
        })
    }
}

/// A search of a few milliseconds, since a shallower one often ranks two models the wrong way round.
/// A budget in games gets a limit in nodes, so that the comparison is reproducible.
fn default_player(settings: &Settings) -> &'static str {
    match (settings.budget(), settings.network.kind) {
        (Budget::Time(_), _) => "time=5ms",
        (Budget::Games(_), NetworkKind::Resnet) => "search=mcts,sims=100",
        (Budget::Games(_), _) => "nodes=10000",
    }
}

#[cfg(test)]
mod tests {
    use crownhead_config::Config;

    use super::*;

    #[test]
    fn the_default_player_has_a_time_limit_only_if_the_runs_do() {
        let player = |changes: &[&str]| {
            let changes: Vec<_> = changes.iter().map(|&change| change.to_owned()).collect();
            default_player(Config::load("english".as_ref(), &changes).unwrap().0.settings())
        };
        assert_eq!(player(&[]), "time=5ms");
        assert_eq!(player(&["run.games=600"]), "nodes=10000");
        assert_eq!(player(&["run.games=600", "network.kind=resnet"]), "search=mcts,sims=100");
    }
}
