//! The commands of the `crownhead` binary, with a module for each.
//!
//! A command has a struct of arguments, such as `EvalArgs`, and a `run`, which finds the built-in
//! game that they name. The commands that `crownhead::main` offers for a user's own game keep their
//! other arguments in a struct such as `EvalOptions`, and have a `run_on`, which takes the game.

pub(crate) mod analyze;
mod arguments;
mod bench;
mod cluster;
pub(crate) mod compare;
mod encoding;
pub(crate) mod eval;
pub(crate) mod exit;
mod games;
mod init;
mod log;
mod logged_bar;
pub(crate) mod moves;
mod pack;
mod pdn;
pub(crate) mod perft;
pub(crate) mod report;
mod run_args;
pub(crate) mod samples;
mod signals;
mod solve;
pub(crate) mod train;
pub(crate) mod tune;
mod worker;

use std::ffi::OsString;
use std::process::ExitCode;

use clap::Parser;

// The Python package uses these, so that it behaves as the commands do.
pub use analyze::lines_json;
pub use arguments::game;
pub use eval::{DEFAULT_GAMES, arena, implied_game, match_json};
pub use run_args::run_folder;

/// Runs a `crownhead` command line, whose first word is the program's name.
pub fn run(words: Vec<OsString>) -> ExitCode {
    let checked = cluster::refuse_stray_url(&words);
    exit::status(checked.and_then(|()| Cli::parse_from(words).command.run()))
}

/// Trains and evaluates players of the games on a checkerboard, by self-play.
#[derive(Parser)]
#[command(version, after_help = "To play a game yourself, run crownhead-play.")]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Train a model by self-play, or carry on with a run
    Train(train::TrainArgs),
    /// Play the self-play games of a trainer on another machine
    Worker(worker::WorkerArgs),
    /// Play matches, and rate the players
    Eval(eval::EvalArgs),
    /// Find out what changes of settings are worth, over many runs
    Compare(compare::CompareArgs),
    /// Fit the search's constants to a model
    Tune(tune::TuneArgs),
    /// Show a position's best moves, or mark a game's mistakes
    Analyze(analyze::AnalyzeArgs),
    /// Solve a game's endgames, for the searches to use
    Solve(solve::SolveArgs),
    /// Draw runs' progress on one HTML page
    Report(report::ReportArgs),
    /// Print a commented config for a game
    Init(init::InitArgs),
    /// List the built-in games
    Games(games::GamesArgs),
    /// List the legal moves of a position
    Moves(moves::MovesArgs),
    /// Count the lines of play to a depth
    Perft(perft::PerftArgs),
    /// Check and replay game files
    Pdn(pdn::PdnArgs),
    /// Write a model in its small form, for play
    Pack(pack::PackArgs),
    /// Export a run's replay window as safetensors
    Samples(samples::SamplesArgs),
    /// Measure how fast this machine plays and learns
    Bench(bench::BenchArgs),
}

impl Command {
    fn run(self) -> anyhow::Result<()> {
        match self {
            Command::Train(arguments) => train::run(&arguments),
            Command::Worker(arguments) => worker::run(&arguments),
            Command::Eval(arguments) => eval::run(&arguments),
            Command::Compare(arguments) => compare::run(&arguments),
            Command::Tune(arguments) => tune::run(&arguments),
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
