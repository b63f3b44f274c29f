//! `crownhead analyze`: a position's best moves, or a game file with its mistakes marked.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use crownhead_arena::analysis::{Analyst, Candidate, Prospect, Review};
use crownhead_arena::{Player, PlayerSpec};
use crownhead_pdn::{Checker, Fit, Mark, ReadError, Reader, Record};
use crownhead_rules::{AnyGame, Game, History, Outcome, Side, fen, notation, with_game};
use crownhead_search::Playable;
use serde::Serialize;

use super::arguments::Threads;
use super::eval::{game_of, remark};

#[derive(clap::Args)]
pub struct Arguments {
    /// A model, alphabeta, rollout or perfect, with options as for `eval`
    player: String,
    /// The position [default: the start]
    #[arg(long)]
    fen: Option<String>,
    /// Print the games of this file with their mistakes marked
    #[arg(long, value_name = "FILE", conflicts_with = "fen")]
    pdn: Option<PathBuf>,
    /// A game's name, or a config with a [rules] table [default: the model's game, or the file's,
    /// or english]
    #[arg(long)]
    game: Option<String>,
    #[command(flatten)]
    threads: Threads,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

/// A move and its prospect, from the side that makes it.
#[derive(Serialize)]
struct Opinion {
    #[serde(rename = "move")]
    name: String,
    value: f32,
    win: Option<f32>,
    draw: Option<f32>,
    loss: Option<f32>,
    proven_plies: Option<i32>,
    line: Vec<String>,
    #[serde(skip)]
    prospect: Prospect,
}

#[derive(Serialize)]
struct PositionReport {
    game: String,
    fen: String,
    to_move: Side,
    result: Option<String>,
    moves: Vec<Opinion>,
    #[serde(skip)]
    outcome: Option<Outcome>,
}

#[derive(Serialize)]
struct FileReport<'a> {
    game: &'a str,
    games: Vec<GameReport>,
    errors: Vec<String>,
}

#[derive(Serialize)]
struct GameReport {
    pdn: String,
    moves: Vec<MoveReport>,
}

#[derive(Serialize)]
struct MoveReport {
    ply: usize,
    side: Side,
    fen: String,
    #[serde(flatten)]
    played: Opinion,
    cost: f32,
    mark: Option<&'static str>,
    better: Option<Opinion>,
}

pub fn run(arguments: &Arguments) -> anyhow::Result<()> {
    let spec: PlayerSpec = arguments.player.parse()?;
    let game = match (&arguments.pdn, &arguments.game, spec.model()) {
        (Some(path), None, None) => game_in(path)?,
        (_, named, model) => game_of(named.as_deref(), model)?,
    };
    let pool = rayon::ThreadPoolBuilder::new().num_threads(arguments.threads.count()).build();
    pool.map_err(super::exit::failure)?
        .install(|| with_game!(&game, game => analyze(game, &spec, arguments)))
}

fn analyze<G: Playable>(game: &G, spec: &PlayerSpec, arguments: &Arguments) -> anyhow::Result<()> {
    let position = arguments.fen.as_ref().map_or(Ok(game.start()), |text| fen::read(game, text));
    let history = History::new(game, position.context("--fen")?);
    let analyst = Analyst::new(game, Player::new(spec, game)?)?;
    if let Some(path) = &arguments.pdn {
        return annotate_file(game, &analyst, path, arguments.json);
    }
    let (position, outcome) = (history.position(), history.outcome(game));
    let candidates = analyst.rank_moves(&history)?;
    let report = PositionReport {
        game: game.name().to_owned(),
        fen: fen::write(game, position),
        to_move: game.to_move(position),
        result: outcome.map(|outcome| match outcome {
            Outcome::Win(side) => side.to_string().to_lowercase(),
            Outcome::Draw => "draw".to_owned(),
        }),
        moves: candidates.iter().map(|candidate| Opinion::new(game, position, candidate)).collect(),
        outcome,
    };
    print_position(&report, arguments.json)
}

fn print_position(report: &PositionReport, json: bool) -> anyhow::Result<()> {
    const SHOWN_PLIES: usize = 12;
    let mut out = io::stdout().lock();
    if json {
        return Ok(writeln!(out, "{}", serde_json::to_string(report)?)?);
    }
    writeln!(out, "{}", report.fen)?;
    match report.outcome {
        Some(outcome) => writeln!(out, "The game is over: {outcome}.")?,
        None => {
            writeln!(out, "{} to move in {}, the best move first:", report.to_move, report.game)?
        }
    }
    let widest = |text: fn(&Opinion) -> String| {
        report.moves.iter().map(|opinion| text(opinion).chars().count()).max().unwrap_or_default()
    };
    let (names, prospects) = (widest(|it| it.name.clone()), widest(|it| it.prospect.to_string()));
    for Opinion { name, prospect, line, .. } in &report.moves {
        let shown = line[..line.len().min(SHOWN_PLIES)].join(" ");
        let more = if line.len() > SHOWN_PLIES { " …" } else { "" };
        writeln!(out, "  {name:<names$}  {prospect:<prospects$}  {shown}{more}")?;
    }
    Ok(())
}

/// Prints each game as it is done. A bad one is reported, and the rest go on.
fn annotate_file<G: Game>(
    game: &G,
    analyst: &Analyst<G>,
    path: &Path,
    json: bool,
) -> anyhow::Result<()> {
    let mut report = FileReport { game: game.name(), games: Vec::new(), errors: Vec::new() };
    let (mut out, mut annotated) = (io::stdout(), 0);
    for record in Reader::open(path).with_context(|| cannot_read(path))?.records(game) {
        match record {
            Ok(mut record) => {
                let reviews = analyst.annotate(&mut record)?;
                annotated += 1;
                let pdn = record.to_pdn(game);
                if json {
                    let moves = reviews.iter().map(|review| MoveReport::new(game, &record, review));
                    report.games.push(GameReport { pdn, moves: moves.collect() });
                } else {
                    write!(out, "{pdn}")?;
                }
            }
            Err(ReadError::Fault(fault)) => {
                remark("warning", format_args!("{}: {fault}", path.display()));
                report.errors.push(fault.to_string());
            }
            Err(error) => return Err(error).with_context(|| cannot_read(path)),
        }
    }
    let skipped = report.errors.len();
    ensure!(annotated + skipped > 0, "{} holds no game", path.display());
    if json {
        writeln!(out, "{}", serde_json::to_string(&report)?)?;
    }
    ensure!(
        skipped == 0,
        "{}: {skipped} of {} games left out",
        path.display(),
        annotated + skipped
    );
    Ok(())
}

/// The first built-in game that fits the legal games of the file.
fn game_in(path: &Path) -> anyhow::Result<AnyGame> {
    ensure!(
        path.is_file() || !path.exists() || path.is_dir(),
        "a stream is read only once: name its game with --game"
    );
    let (mut checker, mut first_fault) = (Checker::detecting(), None);
    for transcript in Reader::open(path).with_context(|| cannot_read(path))? {
        match transcript.and_then(|transcript| Ok(checker.check(&transcript).map(drop)?)) {
            Ok(()) => {}
            Err(ReadError::Fault(fault)) => first_fault = first_fault.or(Some(fault)),
            Err(error) => return Err(error).with_context(|| cannot_read(path)),
        }
    }
    match (checker.fit(), first_fault) {
        (Some(Fit::All(names)), _) => {
            if let [taken, _, ..] = names[..] {
                let others = names[1..].join(", ");
                remark("note", format_args!("read as {taken}; with --game it also fits {others}"));
            }
            Ok(AnyGame::named(names[0])?)
        }
        (Some(Fit::Mixed(_)), _) => {
            bail!("{} mixes games of different rules: choose with --game", path.display())
        }
        (None, Some(fault)) => bail!("{}: {fault}", path.display()),
        (None, None) => bail!("{} holds no game", path.display()),
    }
}

fn cannot_read(path: &Path) -> String {
    format!("cannot read {}", path.display())
}

impl Opinion {
    fn new<G: Game>(game: &G, position: &G::Position, candidate: &Candidate<G::Move>) -> Opinion {
        let (prospect, line) =
            (candidate.prospect, notation::write_line(game, position, &candidate.line));
        Opinion {
            name: line[0].clone(),
            value: prospect.value,
            win: prospect.wdl.map(|wdl| wdl.win),
            draw: prospect.wdl.map(|wdl| wdl.draw),
            loss: prospect.wdl.map(|wdl| wdl.loss),
            proven_plies: prospect.proven_plies,
            line,
            prospect,
        }
    }
}

impl MoveReport {
    fn new<G: Game>(game: &G, record: &Record<G>, review: &Review<G::Move>) -> MoveReport {
        let position = &record.history.positions()[review.ply];
        MoveReport {
            ply: review.ply + 1,
            side: game.to_move(position),
            fen: fen::write(game, position),
            played: Opinion::new(game, position, &review.played),
            cost: review.cost(),
            mark: review.mark().map(Mark::symbol),
            better: review.better.as_ref().map(|better| Opinion::new(game, position, better)),
        }
    }
}
