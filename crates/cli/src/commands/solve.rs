//! `crownhead solve`: builds a game's endgame tables.

use std::io::{self, Write};
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, ensure};
use bytesize::ByteSize;
use crownhead_arena::PlayerSpec;
use crownhead_rules::{Game, with_game};
use crownhead_solver::{
    CostEstimate, DEFAULT_TABLE_PIECES, MAX_TABLE_PIECES, TableBuilder, Tables, TablesError,
    cache_folder,
};
use indicatif::{HumanCount, HumanDuration};
use serde::Serialize;

use super::arguments::{self, Threads};
use super::exit::failure;
use super::log;
use super::logged_bar::LoggedBar;

#[derive(clap::Args)]
pub struct SolveArgs {
    /// A draughts game's name, a config with a [rules] table, or a model for its rules
    game: String,
    /// The most pieces, of both sides together
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(2..=MAX_TABLE_PIECES as i64))]
    pieces: u8,
    /// Only say what it would take
    #[arg(long, conflicts_with = "json")]
    dry_run: bool,
    #[command(flatten)]
    threads: Threads,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report<'a> {
    game: &'a str,
    bytes: u64,
    tables: Vec<Row>,
}

#[derive(Serialize)]
struct Row {
    pieces: usize,
    positions: u64,
    wins: u64,
    draws: u64,
    losses: u64,
    longest_win: u64,
}

pub fn run(arguments: &SolveArgs) -> anyhow::Result<()> {
    let game = arguments::game(&arguments.game)?;
    arguments.threads.install(|| with_game!(&game, game => solve(game, arguments)))
}

fn solve<G: Game>(game: &G, arguments: &SolveArgs) -> anyhow::Result<()> {
    let plan = checked_plan(game, arguments.pieces.into())?;
    if plan.cost().entries == 0 {
        log::line("These tables are already solved.");
    }
    if arguments.dry_run {
        return Ok(());
    }
    let folder = plan.folder().unwrap_or(Path::new("")).to_owned();
    let tables = solve_with_progress(plan)?;
    let report = Report { game: game.name(), bytes: tables.bytes(), tables: rows(&tables) };
    let mut out = io::stdout().lock();
    if arguments.json {
        return Ok(writeln!(out, "{}", serde_json::to_string(&report)?)?);
    }
    writeln!(out, "{}, {} in {}", report.game, size(report.bytes), folder.display())?;
    let headings = ["Positions", "Won", "Drawn", "Lost"].map(|it| format!("{it:>16}")).concat();
    writeln!(out, "Pieces{headings}  Longest win")?;
    for Row { pieces, positions, wins, draws, losses, longest_win } in report.tables {
        let counts = [positions, wins, draws, losses].map(|it| HumanCount(it).to_string());
        let counts = counts.map(|it| format!("{it:>16}")).concat();
        writeln!(out, "{pieces:>6}{counts}  {longest_win:>5} plies")?;
    }
    Ok(())
}

fn rows<G: Game>(tables: &Tables<G>) -> Vec<Row> {
    let row = |pieces| {
        let stats = tables.stats(pieces);
        Row {
            pieces,
            positions: stats.positions(),
            wins: stats.wins,
            draws: stats.draws,
            losses: stats.losses,
            longest_win: stats.longest_win,
        }
    };
    (2..=tables.pieces()).map(row).collect()
}

/// Solves the tables that these players ask for ahead of their games, and shows the progress.
pub fn solve_for_players<G: Game>(game: &G, specs: &[PlayerSpec]) -> anyhow::Result<()> {
    let Some(pieces) = specs.iter().filter_map(PlayerSpec::table_pieces).max() else {
        return Ok(());
    };
    match checked_plan(game, pieces).and_then(solve_with_progress) {
        // If small tables cannot be stored, the players solve them again and keep them in memory.
        Err(error) if pieces <= DEFAULT_TABLE_PIECES && !error.is::<TablesError>() => {
            log::warning(format_args!("{error:#}"));
            Ok(())
        }
        outcome => outcome.map(drop),
    }
}

/// Prints the time, memory and disk that the missing tables need, and fails if they do not fit.
fn checked_plan<G: Game>(game: &G, pieces: usize) -> anyhow::Result<TableBuilder<G>> {
    let cache = cache_folder().context("there is no cache folder: name one in CROWNHEAD_CACHE")?;
    let plan = TableBuilder::new(game, pieces, Some(&cache))?;
    let CostEstimate { entries, time, memory, disk } = plan.cost();
    if entries == 0 {
        return Ok(plan);
    }
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let threads = rayon::current_num_threads().min(cores) as u32;
    let time = HumanDuration((time / threads).max(Duration::from_secs(1)));
    log::line(format_args!(
        "Solving {} to {pieces} pieces takes about {time}, {} of memory and {} of disk.",
        game.name(),
        size(memory),
        size(disk),
    ));
    let has = crownhead_train::machine_memory().unwrap_or(u64::MAX);
    ensure!(memory < has, "this machine has only {} of memory: ask for fewer pieces", size(has));
    let free = cache.ancestors().find_map(|it| fs4::available_space(it).ok()).unwrap_or(u64::MAX);
    ensure!(
        disk < free,
        "only {} is free for {}: ask for fewer pieces, or name another folder in CROWNHEAD_CACHE",
        size(free),
        cache.display(),
    );
    Ok(plan)
}

fn solve_with_progress<G: Game>(plan: TableBuilder<G>) -> anyhow::Result<Tables<G>> {
    let entries = plan.cost().entries.max(1);
    let bar = LoggedBar::new(entries, "{percent}% after {elapsed}");
    let progress = |done| {
        bar.inc(done);
        let percent = 100 * bar.position() / entries;
        bar.log(format_args!("{percent}% solved after {}s", bar.elapsed().as_secs()));
    };
    plan.solve(&progress).map_err(|error| match error {
        TablesError::TooLarge(_) => error.into(),
        _ => failure(error),
    })
}

fn size(bytes: u64) -> String {
    ByteSize(bytes).display().si().to_string()
}
