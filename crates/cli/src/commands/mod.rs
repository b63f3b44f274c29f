//! One file a command. Each has its `Arguments` and a `run`, which finds a built-in game. Those that
//! a game of one's own has too keep the rest in `Options` and a `run_on`.

pub(crate) mod analyze;
mod arguments;
mod bench;
mod cluster;
pub(crate) mod compare;
pub(crate) mod eval;
pub(crate) mod exit;
mod game_files;
mod games;
mod init;
pub(crate) mod moves;
mod pack;
mod pdn;
pub(crate) mod perft;
mod recipe;
mod remark;
pub(crate) mod report;
pub(crate) mod samples;
mod signals;
mod solve;
pub(crate) mod train;
mod worker;

use std::ffi::OsString;
use std::process::ExitCode;

use clap::Parser;

// What the Python package shares with the commands.
pub use analyze::lines_json;
pub use arguments::game;
pub use eval::{DEFAULT_GAMES, arena, implied_game, match_json};
pub use recipe::run_folder;

/// The `crownhead` command. The first word is the program's name.
pub fn run(words: Vec<OsString>) -> ExitCode {
    let checked = cluster::refuse_stray_url(&words);
    exit::status(checked.and_then(|()| Arguments::parse_from(words).command.run()))
}

/// Trains and evaluates players of the games on a checkerboard, by self-play.
#[derive(Parser)]
#[command(version, after_help = "To play a game yourself, run crownhead-play.")]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Train a model by self-play, or carry on with a run
    Train(train::Arguments),
    /// Play the self-play games of a trainer on another machine
    Worker(worker::Arguments),
    /// Play matches, and rate the players
    Eval(eval::Arguments),
    /// Find out whether a change of settings helps, over several seeds
    Compare(compare::Arguments),
    /// Show a position's best moves, or mark a game's mistakes
    Analyze(analyze::Arguments),
    /// Solve a game's endgames, for the searches to use
    Solve(solve::Arguments),
    /// Draw runs' progress on one HTML page
    Report(report::Arguments),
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
    /// Write a model in its small form, for play
    Pack(pack::Arguments),
    /// Export a run's replay window as safetensors
    Samples(samples::Arguments),
    /// Measure how fast this machine plays and learns
    Bench(bench::Arguments),
}

impl Command {
    fn run(self) -> anyhow::Result<()> {
        match self {
            Command::Train(arguments) => train::run(&arguments),
            Command::Worker(arguments) => worker::run(&arguments),
            Command::Eval(arguments) => eval::run(&arguments),
            Command::Compare(arguments) => compare::run(&arguments),
            Command::Analyze(arguments) => analyze::run(&arguments),
            Command::Solve(arguments) => solve::run(&arguments),
            Command::Report(arguments) => report::run(&arguments),
            Command::Init(arguments) => init::run(&arguments),
            Command::Games(arguments) => games::run(&arguments),
            Command::Moves(arguments) => moves::run(&arguments),
            Command::Perft(arguments) => perft::run(&arguments),
            Command::Pdn(arguments) => pdn::run(&arguments),
            Command::Pack(arguments) => pack::run(&arguments),
            Command::Samples(arguments) => samples::run(&arguments),
            Command::Bench(arguments) => bench::run(&arguments),
        }
    }
}
