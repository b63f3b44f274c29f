//! `crownhead init`: prints a commented config.

use std::io::Write;
use std::path::PathBuf;

use crownhead_train::Config;

#[derive(clap::Args)]
pub struct InitArgs {
    /// A game's name, or a config to spell out in full
    game: PathBuf,
}

pub fn run(arguments: &InitArgs) -> anyhow::Result<()> {
    let (config, _) = Config::load(&arguments.game, &[])?;
    Ok(write!(std::io::stdout(), "{config}")?)
}
