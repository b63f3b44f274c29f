//! The commands, the terminal game and the web board, for a game of one's own.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches};
use crownhead_play::own_game::{Terminal, Web};
use crownhead_search::Playable;
use crownhead_train::Config;

use crate::commands::train::NextCommands;
use crate::commands::{analyze, compare, eval, exit, moves, perft, report, samples, train, tune};

const PLAYERS_HELP: &str = "\
A PLAYER is a name or a model, then options after commas:
  random                      any legal move
  alphabeta,depth=6           the baseline; limits are depth, nodes and time
  rollout,sims=1000           MCTS with random playouts; limits are sims and time
  runs/NAME,sims=400          a model file or a run; search is mcts, alphabeta or policy,
                              and limits are sims, nodes, depth and time";

#[derive(clap::Parser)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Test the rules, the encoding and the heuristic on random games
    Check {
        /// How many games to play
        #[arg(long, value_name = "N", default_value_t = 100)]
        games: usize,
    },
    /// Train a model by self-play, or carry on with a run
    Train {
        /// A config file [default: none]
        config: Option<PathBuf>,
        #[command(flatten)]
        options: train::TrainOptions,
    },
    /// Play in the terminal
    Play(Terminal),
    /// Play on a board in your browser
    Web(Web),
    /// Play matches, and rate the players
    #[command(after_help = PLAYERS_HELP)]
    Eval(eval::EvalOptions),
    /// Show a position's best moves, or mark a game's mistakes
    Analyze(analyze::AnalyzeOptions),
    /// Find out what changes of settings are worth, over many runs
    Compare {
        /// A config file [default: none]
        config: Option<PathBuf>,
        #[command(flatten)]
        options: compare::CompareOptions,
    },
    /// Fit the search's constants to a model
    Tune(tune::TuneArgs),
    /// Draw runs' progress on one HTML page
    Report(report::ReportArgs),
    /// Print a commented config
    Init,
    /// List the legal moves of a position
    Moves(moves::MovesOptions),
    /// Count the lines of play to a depth
    Perft(perft::PerftOptions),
    /// Export a run's replay window as safetensors
    Samples(samples::SamplesArgs),
}

/// Runs a complete program for `game`, with commands to train, evaluate, analyze, compare, tune and
/// report, a game in the terminal, and the web board. It reads the process's arguments, handles
/// Ctrl-C, and returns the exit status.
///
/// ```no_run
/// # use crownhead::rules::other_games::InARow;
/// fn main() -> std::process::ExitCode {
///     crownhead::main(InARow::tic_tac_toe())
/// }
/// ```
pub fn main<G: Playable>(game: G) -> ExitCode {
    let about = format!("Trains, evaluates and plays {}, by Crownhead.", game.name());
    let matches = Cli::command().about(about).get_matches();
    let arguments = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    let outcome = match arguments.command {
        Command::Play(terminal) => return terminal.run(&game, &program_name()),
        Command::Web(web) => return web.run(&game, &program_name()),
        Command::Check { games } => check(&game, games),
        Command::Train { config, options } => train_on(&game, config, &options),
        Command::Eval(options) => eval::run_on(&game, &options),
        Command::Analyze(options) => analyze::run_on(&game, &options),
        Command::Compare { config, options } => compare::run_on(&game, config.as_deref(), &options),
        Command::Tune(arguments) => tune::run_on(&game, &arguments),
        Command::Report(arguments) => report::run(&arguments),
        Command::Init => init(&game),
        Command::Moves(options) => moves::run_on(&game, &options),
        Command::Perft(options) => perft::run_on(&game, &options),
        Command::Samples(arguments) => samples::run_on(&game, &arguments),
    };
    exit::status(outcome)
}

/// The program's name as the user typed it, for the commands that it suggests.
fn program_name() -> String {
    let called = std::env::args_os().next().unwrap_or_default();
    train::shell_quote(&called.to_string_lossy())
}

fn check<G: Playable>(game: &G, games: usize) -> anyhow::Result<()> {
    crate::check_game(game, games).map_err(exit::failure)?;
    Ok(writeln!(io::stdout(), "{} passed in {games} random games.", game.name())?)
}

fn init<G: Playable>(game: &G) -> anyhow::Result<()> {
    Ok(write!(io::stdout(), "{}", Config::for_game(game, None, &[])?)?)
}

fn train_on<G: Playable>(
    game: &G,
    file: Option<PathBuf>,
    options: &train::TrainOptions,
) -> anyhow::Result<()> {
    let config = Config::for_game(game, file.as_deref(), &options.run_args.changes())?;
    let folder = options.folder(&file.unwrap_or_default(), game.name());
    let next = NextCommands { trainer: program_name(), player: format!("{} play", program_name()) };
    train::run_on(game, &config, &folder, None, options, &next)
}
