//! One file a command. Each has its `Arguments` and a `run`.

mod arguments;
pub mod exit;
mod games;
mod init;
mod moves;
mod pdn;
mod perft;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Print a commented config for a game
    Init(init::Arguments),
    /// List the built-in games
    Games(games::Arguments),
    /// List the legal moves of a position
    Moves(moves::Arguments),
    /// Count the lines of play to a depth
    Perft(perft::Arguments),
    /// Check and replay game files
    Pdn(pdn::Arguments),
}

impl Command {
    pub fn run(self) -> anyhow::Result<()> {
        match self {
            Command::Init(arguments) => init::run(&arguments),
            Command::Games(arguments) => games::run(&arguments),
            Command::Moves(arguments) => moves::run(&arguments),
            Command::Perft(arguments) => perft::run(&arguments),
            Command::Pdn(arguments) => pdn::run(&arguments),
        }
    }
}
