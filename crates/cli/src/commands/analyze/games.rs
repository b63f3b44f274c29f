//! `analyze --pdn`: marks the mistakes in the games of a file.

use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, bail, ensure};
use crownhead_arena::analysis::{Analyst, Review};
use crownhead_pdn::{Checker, Fit, Mark, ReadError};
use crownhead_rules::{AnyGame, Game, History, Side, fen};
use serde::Serialize;

use super::AnalyzeOptions;
use super::move_analysis::MoveAnalysis;
use crate::commands::encoding::EncodingArgs;
use crate::commands::log;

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
    played: MoveAnalysis,
    cost: f32,
    mark: Option<&'static str>,
    better: Option<MoveAnalysis>,
}

/// Prints each game once it is annotated. A game that cannot be replayed is skipped with a warning.
pub fn annotate_file<G: Game>(
    game: &G,
    analyst: &Analyst<G>,
    path: &Path,
    options: &AnalyzeOptions,
) -> anyhow::Result<()> {
    let json = options.json;
    let mut report = FileReport { game: game.name(), games: Vec::new(), errors: Vec::new() };
    let mut out = io::stdout();
    let mut annotated = 0;
    let reader = options.encoding.open(path).with_context(|| cannot_read(path))?;
    for transcript in reader {
        match transcript.and_then(|transcript| Ok(transcript.replay_as_tagged(game)?)) {
            Ok(mut tree) => {
                let end = tree.end();
                let reviews = analyst.annotate(&mut tree, end)?;
                annotated += 1;
                let pdn = tree.to_pdn(game);
                if json {
                    let history = tree.history(game, end);
                    let moves =
                        reviews.iter().map(|review| MoveReport::new(game, &history, review));
                    report.games.push(GameReport { pdn, moves: moves.collect() });
                } else {
                    write!(out, "{pdn}")?;
                }
            }
            Err(ReadError::Fault(fault)) => {
                log::warning(format_args!("{}: {fault}", path.display()));
                report.errors.push(fault.to_string());
            }
            Err(error) => return Err(error).with_context(|| cannot_read(path)),
        }
    }
    let skipped = report.errors.len();
    let total = annotated + skipped;
    ensure!(total > 0, "{} holds no game", path.display());
    if json {
        writeln!(out, "{}", serde_json::to_string(&report)?)?;
    }
    ensure!(skipped == 0, "{}: {skipped} of {total} games left out", path.display());
    Ok(())
}

/// Finds the first built-in game whose rules fit the file's games, leaving illegal games aside.
pub fn detect_game(path: &Path, encoding: &EncodingArgs) -> anyhow::Result<AnyGame> {
    ensure!(
        path.is_file() || !path.exists() || path.is_dir(),
        "a stream is read only once: name its game with --game"
    );
    let mut checker = Checker::detecting();
    let mut first_fault = None;
    for transcript in checker.survey(encoding.open(path).with_context(|| cannot_read(path))?) {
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
                log::note(format_args!("read as {taken}; with --game it also fits {others}"));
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

impl MoveReport {
    fn new<G: Game>(game: &G, history: &History<G>, review: &Review<G::Move>) -> MoveReport {
        let position = &history.positions()[review.ply];
        MoveReport {
            ply: review.ply + 1,
            side: game.to_move(position),
            fen: fen::write(game, position),
            played: MoveAnalysis::new(game, position, &review.played),
            cost: review.cost(),
            mark: review.mark().map(Mark::symbol),
            better: review.better.as_ref().map(|better| MoveAnalysis::new(game, position, better)),
        }
    }
}
