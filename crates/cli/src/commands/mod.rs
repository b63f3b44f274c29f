//! One file a command. Each has its `Arguments` and a `run`.

mod arguments;
pub mod exit;
mod init;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Print a commented config for a game
    Init(init::Arguments),
}

impl Command {
    pub fn run(self) -> anyhow::Result<()> {
        match self {
            Command::Init(arguments) => init::run(&arguments),
        }
    }
}
