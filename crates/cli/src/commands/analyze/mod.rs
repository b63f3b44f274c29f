//! `crownhead analyze`: a position's best moves, or a game file with its mistakes marked.

mod games;
mod move_analysis;
mod position;

use std::path::PathBuf;

use crownhead_arena::analysis::Analyst;
use crownhead_arena::{Player, PlayerSpec};
use crownhead_rules::{History, with_game};
use crownhead_search::Playable;

use super::arguments::{self, Threads, check_hash};
use super::encoding::EncodingArgs;
use super::eval::choose_game;
use super::log;
use super::solve;
pub use position::lines_json;

#[derive(clap::Args)]
pub struct AnalyzeArgs {
    /// A game's name, a config with a [rules] table, or a model for its rules [default: the model's
    /// game, or the file's, or english]
    #[arg(long)]
    game: Option<String>,
    #[command(flatten)]
    options: AnalyzeOptions,
}

#[derive(clap::Args)]
pub struct AnalyzeOptions {
    /// A model, alphabeta, rollout or perfect, with options as for `eval`
    player: String,
    /// The position [default: the start]
    #[arg(long)]
    fen: Option<String>,
    /// Show this many of the best moves as one search deepens; Ctrl-C ends it. Its limit is for the
    /// whole position, and it uses the endgame tables that have been solved
    #[arg(long, value_name = "N", conflicts_with = "pdn")]
    #[arg(value_parser = clap::value_parser!(u16).range(1..))]
    lines: Option<u16>,
    /// Print the games of this file with their mistakes marked
    #[arg(long, value_name = "FILE", conflicts_with = "fen")]
    pdn: Option<PathBuf>,
    #[command(flatten)]
    encoding: EncodingArgs,
    #[command(flatten)]
    threads: Threads,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(AnalyzeArgs { game: named, options }: &AnalyzeArgs) -> anyhow::Result<()> {
    let spec: PlayerSpec = options.player.parse()?;
    let game = match (&options.pdn, named, spec.model()) {
        (Some(path), None, None) => games::detect_game(path, &options.encoding)?,
        (_, named, model) => choose_game(named.as_deref(), model)?,
    };
    options.threads.install(|| with_game!(&game, game => analyze(game, &spec, options)))
}

#[cfg(feature = "program")]
pub fn run_on<G: Playable>(game: &G, options: &AnalyzeOptions) -> anyhow::Result<()> {
    let spec: PlayerSpec = options.player.parse()?;
    options.threads.install(|| analyze(game, &spec, options))
}

fn analyze<G: Playable>(
    game: &G,
    spec: &PlayerSpec,
    options: &AnalyzeOptions,
) -> anyhow::Result<()> {
    let history = History::new(game, arguments::position(game, options.fen.as_deref())?);
    let searches = if options.lines.is_some() { 1 } else { options.threads.count() };
    check_hash(std::slice::from_ref(spec), searches)?;
    solve::solve_for_players(game, std::slice::from_ref(spec))?;
    if let Some(path) = &options.pdn {
        let analyst = Analyst::new(game, Player::for_review(spec, game)?)?;
        return games::annotate_file(game, &analyst, path, options);
    }
    let Some(count) = options.lines else {
        let analyst = Analyst::new(game, Player::new(spec, game)?)?;
        return position::print_all_moves(game, &analyst, &history, options.json);
    };
    let player = Player::for_analysis(spec, game, options.threads.given())?;
    let pieces = player.tables().map(|tables| tables.pieces());
    let analyst = Analyst::new(game, player)?;
    if let Some(pieces) = pieces {
        log::note(format_args!("using endgame tables of up to {pieces} pieces"));
    }
    position::print_best_lines(game, &analyst, &history, count.into(), options.json)
}
