//! A game file with its mistakes marked.

use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, bail, ensure};
use crownhead_arena::analysis::{Analyst, Review};
use crownhead_pdn::{Checker, Fit, Mark, ReadError};
use crownhead_rules::{AnyGame, Game, History, Side, fen};
use serde::Serialize;

use super::Options;
use super::opinion::Opinion;
use crate::commands::game_files::EncodingArgument;
use crate::commands::remark::remark;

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

/// Prints each game as it is done. A bad one is reported, and the rest go on.
pub fn annotate_file<G: Game>(
    game: &G,
    analyst: &Analyst<G>,
    path: &Path,
    options: &Options,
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
pub fn game_in(path: &Path, encoding: &EncodingArgument) -> anyhow::Result<AnyGame> {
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

impl MoveReport {
    fn new<G: Game>(game: &G, history: &History<G>, review: &Review<G::Move>) -> MoveReport {
        let position = &history.positions()[review.ply];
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
