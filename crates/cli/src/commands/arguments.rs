//! Arguments that several commands take.

use std::num::NonZeroUsize;
use std::path::Path;

use anyhow::{Context, ensure};
use crownhead_arena::PlayerSpec;
use crownhead_net::Model;
use crownhead_rules::{AnyGame, Game, fen};
use crownhead_train::Config;

/// Reads a GAME argument: a game's name, or a config, model file or run folder that has its rules.
pub fn game(text: &str) -> anyhow::Result<AnyGame> {
    let model = Path::new(text).join(Model::FILE_NAME);
    let is_run = model.is_file() && AnyGame::named(text).is_err();
    Ok(Config::load(if is_run { &model } else { text.as_ref() }, &[])?.1)
}

/// Reads the position that `--fen` gives, which by default is the game's start.
pub fn position<G: Game>(game: &G, text: Option<&str>) -> anyhow::Result<G::Position> {
    text.map_or(Ok(game.start()), |text| fen::read(game, text)).context("--fen")
}

/// Checks that the hash tables fit in memory when `boards` games, each of two players, run at once.
pub fn check_hash(specs: &[PlayerSpec], boards: usize) -> anyhow::Result<()> {
    let mut sizes: Vec<usize> = specs.iter().filter_map(PlayerSpec::megabytes).collect();
    sizes.sort_unstable();
    let wanted = sizes.iter().rev().take(2).sum::<usize>() * boards;
    let available = crownhead_train::machine_memory().unwrap_or(u64::MAX) >> 20;
    ensure!(
        wanted as u64 <= available,
        "`hash` comes to {wanted} MB on {boards} threads, and this machine has {available}: lower it, or --threads"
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

    /// Runs `work` in a rayon pool with this number of threads.
    pub fn install<T: Send>(
        &self,
        work: impl FnOnce() -> anyhow::Result<T> + Send,
    ) -> anyhow::Result<T> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.count()).build();
        pool.map_err(super::exit::failure)?.install(work)
    }
}
