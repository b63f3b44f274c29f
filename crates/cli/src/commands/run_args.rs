//! The arguments that `train` and `compare` share, and the default folder of a run.

use std::path::{Path, PathBuf};

use crownhead_search::Playable;
use crownhead_train::{Config, Device, Training};

use super::arguments::Threads;

#[derive(clap::Args)]
pub struct RunArgs {
    /// A run's whole budget in time: 10m, 1h30m or seconds [default: the run's own, or the config's]
    #[arg(long, conflicts_with = "games")]
    time: Option<String>,
    /// A run's whole budget in games, which makes it reproducible
    #[arg(long, value_name = "N")]
    games: Option<u64>,
    #[command(flatten)]
    pub threads: Threads,
    /// The seed of everything random [default: for train a new one, or the run's own; for compare 1]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Change a setting, which the run then keeps; the command `init` lists them
    #[arg(long = "set", value_name = "TABLE.KEY=VALUE")]
    pub settings: Vec<String>,
    /// Where the learner runs, and a ResNet's self-play
    #[arg(long, value_name = "cpu|gpu", default_value_t)]
    device: Device,
}

impl RunArgs {
    /// The changes that these arguments make to a config, each as `table.key=value`.
    pub fn changes(&self) -> Vec<String> {
        let flags = [
            self.time.as_ref().map(|time| format!("run.time={time}")),
            self.games.map(|games| format!("run.games={games}")),
            self.seed.map(|seed| format!("run.seed={seed}")),
        ];
        self.settings.iter().cloned().chain(flags.into_iter().flatten()).collect()
    }

    pub fn training<'a, G: Playable>(
        &self,
        game: &'a G,
        config: &'a Config,
        folder: &Path,
    ) -> Training<'a, G> {
        let training = Training::new(game, config, folder);
        training.with_device(self.device).with_threads(self.threads.count())
    }
}

/// The default folder of a run: `runs/` and the name of its config file, or else of its game.
pub fn run_folder(config: &Path, game: &str) -> PathBuf {
    let stem = config.file_stem().filter(|_| config.is_file() && !is_model(config));
    Path::new("runs").join(stem.unwrap_or(game.as_ref()))
}

pub fn is_model(path: &Path) -> bool {
    path.extension().is_some_and(|end| end.eq_ignore_ascii_case("safetensors"))
}
