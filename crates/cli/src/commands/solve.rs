//! `crownhead solve`: a game's endgame tables.

use std::io::{self, Write};
use std::path::Path;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use anyhow::{Context, ensure};
use bytesize::ByteSize;
use crownhead_arena::PlayerSpec;
use crownhead_rules::{Game, with_game};
use crownhead_solver::{
    LARGEST_TABLES, MAX_PIECES, Needs, Plan, Tables, TablesError, cache_folder,
};
use indicatif::{HumanCount, HumanDuration, ProgressBar, ProgressFinish, ProgressStyle};
use serde::Serialize;

use super::arguments::{self, Threads};
use super::exit::failure;
use super::remark::remark;

/// How often a pipe gets a line of progress.
const LINE_INTERVAL: Duration = Duration::from_secs(5);

#[derive(clap::Args)]
pub struct Arguments {
    /// A draughts game's name, a config with a [rules] table, or a model for its rules
    game: String,
    /// The most pieces, of both sides together
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(2..=LARGEST_TABLES as i64))]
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

pub fn run(arguments: &Arguments) -> anyhow::Result<()> {
    let game = arguments::game(&arguments.game)?;
    arguments.threads.install(|| with_game!(&game, game => solve(game, arguments)))
}

fn solve<G: Game>(game: &G, arguments: &Arguments) -> anyhow::Result<()> {
    let plan = plan(game, arguments.pieces.into())?;
    if plan.needs().places == 0 {
        let _ = writeln!(io::stderr(), "These tables are already solved.");
    }
    if arguments.dry_run {
        return Ok(());
    }
    let folder = plan.folder().unwrap_or(Path::new("")).to_owned();
    let tables = carry_out(plan)?;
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
        let census = tables.census(pieces);
        Row {
            pieces,
            positions: census.positions(),
            wins: census.wins,
            draws: census.draws,
            losses: census.losses,
            longest_win: census.longest_win,
        }
    };
    (2..=tables.pieces()).map(row).collect()
}

/// Solves the tables that these players ask for, where the user can watch.
pub fn for_players<G: Game>(game: &G, specs: &[PlayerSpec]) -> anyhow::Result<()> {
    let Some(pieces) = specs.iter().filter_map(PlayerSpec::tables).max() else { return Ok(()) };
    match plan(game, pieces).and_then(carry_out) {
        // The players then hold them in memory.
        Err(error) if pieces <= MAX_PIECES && !error.is::<TablesError>() => {
            remark("warning", format_args!("{error:#}"));
            Ok(())
        }
        outcome => outcome.map(drop),
    }
}

/// Says what the missing tables take, and refuses if the machine has not got it.
fn plan<G: Game>(game: &G, pieces: usize) -> anyhow::Result<Plan<G>> {
    let cache = cache_folder().context("there is no cache folder: name one in CROWNHEAD_CACHE")?;
    let plan = Plan::new(game, pieces, Some(&cache))?;
    let Needs { places, time, memory, disk, .. } = plan.needs();
    if places == 0 {
        return Ok(plan);
    }
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let time = HumanDuration(
        (time / rayon::current_num_threads().min(cores) as u32).max(Duration::from_secs(1)),
    );
    let _ = writeln!(
        io::stderr(),
        "Solving {} to {pieces} pieces takes about {time}, {} of memory and {} of disk.",
        game.name(),
        size(memory),
        size(disk),
    );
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

fn carry_out<G: Game>(plan: Plan<G>) -> anyhow::Result<Tables<G>> {
    let places = plan.needs().places.max(1);
    let style = ProgressStyle::with_template("{bar:24} {percent}% after {elapsed}")?;
    let bar = ProgressBar::new(places).with_style(style).with_finish(ProgressFinish::AndClear);
    let last_line = Mutex::new(Instant::now());
    let progress = |done| {
        bar.inc(done);
        let Ok(mut last_line) = last_line.try_lock() else { return };
        if bar.is_hidden() && last_line.elapsed() >= LINE_INTERVAL {
            *last_line = Instant::now();
            let percent = 100 * bar.position() / places;
            let _ = writeln!(io::stderr(), "{percent}% solved after {}s", bar.elapsed().as_secs());
        }
    };
    plan.solve(&progress).map_err(|error| match error {
        TablesError::TooLarge(_) => error.into(),
        _ => failure(error),
    })
}

fn size(bytes: u64) -> String {
    ByteSize(bytes).display().si().to_string()
}
