//! Arguments that several commands take.

use std::num::NonZeroUsize;
use std::path::Path;

use anyhow::ensure;
use crownhead_arena::PlayerSpec;
use crownhead_net::Model;
use crownhead_rules::AnyGame;
use crownhead_train::Config;

/// A GAME: a name or a config file, or a model file or a run folder for its rules.
pub fn game(text: &str) -> anyhow::Result<AnyGame> {
    let model = Path::new(text).join(Model::FILE_NAME);
    let is_run = model.is_file() && AnyGame::named(text).is_err();
    Ok(Config::load(if is_run { &model } else { text.as_ref() }, &[])?.1)
}

/// Refuses players whose `hash` the machine cannot hold at so many boards at once.
pub fn check_hash(specs: &[PlayerSpec], boards: usize) -> anyhow::Result<()> {
    let mut sizes: Vec<usize> = specs.iter().filter_map(PlayerSpec::megabytes).collect();
    sizes.sort_unstable();
    let wanted = sizes.iter().rev().take(2).sum::<usize>() * boards;
    let has = crownhead_train::machine_memory().unwrap_or(u64::MAX) >> 20;
    ensure!(
        wanted as u64 <= has,
        "`hash` comes to {wanted} MB on {boards} threads, and this machine has {has}: lower it, or --threads"
    );
    Ok(())
}

#[derive(clap::Args)]
pub struct Threads {
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl Threads {
    pub fn given(&self) -> Option<usize> {
        self.threads.map(usize::from)
    }

    pub fn count(&self) -> usize {
        let cores = || std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
        self.given().unwrap_or_else(cores)
    }

    /// Does the work on a pool of these threads.
    pub fn install(&self, work: impl FnOnce() -> anyhow::Result<()> + Send) -> anyhow::Result<()> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.count()).build();
        pool.map_err(super::exit::failure)?.install(work)
    }
}
