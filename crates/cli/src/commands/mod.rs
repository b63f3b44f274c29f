//! One file a command. Each has its `Arguments` and a `run`.

mod analyze;
mod arguments;
mod bench;
mod cluster;
mod eval;
pub mod exit;
mod game_files;
mod games;
mod init;
mod moves;
mod pack;
mod pdn;
mod perft;
mod remark;
mod report;
mod samples;
mod signals;
mod solve;
mod train;
mod worker;

pub use cluster::refuse_stray_url;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Train a model by self-play, or carry on with a run
    Train(train::Arguments),
    /// Play the self-play games of a trainer on another machine
    Worker(worker::Arguments),
    /// Play matches, and rate the players
    Eval(eval::Arguments),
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
    pub fn run(self) -> anyhow::Result<()> {
        match self {
            Command::Train(arguments) => train::run(&arguments),
            Command::Worker(arguments) => worker::run(&arguments),
            Command::Eval(arguments) => eval::run(&arguments),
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
