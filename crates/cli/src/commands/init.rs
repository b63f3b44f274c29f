use std::io::Write;

#[derive(clap::Args)]
pub struct Arguments {
    /// A game's name, or a config to spell out in full
    game: String,
}

pub fn run(arguments: &Arguments) -> anyhow::Result<()> {
    Ok(writeln!(std::io::stdout(), "{}", super::arguments::game(&arguments.game)?.name())?)
}
