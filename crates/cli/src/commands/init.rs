use std::io::Write;
use std::path::PathBuf;

use crownhead_train::Config;

#[derive(clap::Args)]
pub struct Arguments {
    /// A game's name, or a config to spell out in full
    game: PathBuf,
}

pub fn run(arguments: &Arguments) -> anyhow::Result<()> {
    let (config, _) = Config::load(&arguments.game, &[])?;
    Ok(write!(std::io::stdout(), "{config}")?)
}
