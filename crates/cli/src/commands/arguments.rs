//! Arguments that several commands take.

use std::num::NonZeroUsize;

use crownhead_rules::AnyGame;
use crownhead_train::Config;

/// A GAME: a name, or a config file.
pub fn game(text: &str) -> anyhow::Result<AnyGame> {
    Ok(Config::load(text.as_ref(), &[])?.1)
}

#[derive(clap::Args)]
pub struct Threads {
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl Threads {
    pub fn count(&self) -> usize {
        let cores = || std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
        self.threads.map_or_else(cores, usize::from)
    }
}
