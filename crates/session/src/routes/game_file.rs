//! PDN files, to and from the page.

use std::sync::atomic::Ordering;

use anyhow::Context;
use crownhead_pdn::{Checker, Fault, Reader, Transcript};
use crownhead_rules::Game;
use serde::Serialize;

use super::scoresheet::Scoresheet;
use super::table::Tree;
use crate::computer::Stop;

/// The most games of a file that are read.
const MOST_GAMES: usize = 1000;

#[derive(Serialize)]
pub struct Written {
    pdn: String,
}

pub fn write<G: Game>(game: &G, sheet: &Scoresheet) -> anyhow::Result<Written> {
    Ok(Written { pdn: sheet.record(game)?.to_pdn(game) })
}

pub fn write_tree<G: Game>(game: &G, tree: &Tree) -> anyhow::Result<Written> {
    Ok(Written { pdn: tree.to_pdn(game)? })
}

#[derive(Serialize)]
pub struct Contents {
    games: Vec<Entry>,
    /// Whether these are all of the file's games.
    is_whole: bool,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Entry {
    Sheet(Scoresheet),
    Error(String),
}

/// The file's games, each replayed by `replay` under the game of some name. `own` is the one game
/// that need not be built in.
pub fn read(
    file: &[u8],
    own: &str,
    likeliest: &str,
    replay: &dyn Fn(&str, &Transcript) -> anyhow::Result<Scoresheet>,
    stop: &Stop,
) -> Contents {
    let mut checker = Checker::detecting();
    let mut scoresheet = |transcript: Transcript| {
        if transcript.tags().get("Variant") == Some(own) {
            return replay(own, &transcript);
        }
        let is_unnamed = transcript.named_game().map_err(with_own_advice)?.is_none();
        match is_unnamed.then(|| replay(likeliest, &transcript)) {
            Some(Ok(sheet)) => Ok(sheet),
            _ => replay(checker.check(&transcript)?.game.name(), &transcript),
        }
    };
    let mut reader = Reader::new(file).take_while(|_| !stop.load(Ordering::Relaxed));
    let games = reader.by_ref().take(MOST_GAMES).map(|transcript| {
        let sheet = transcript.map_err(anyhow::Error::from).and_then(&mut scoresheet);
        sheet.map_or_else(|error| Entry::Error(format!("{error:#}")), Entry::Sheet)
    });
    Contents { games: games.collect(), is_whole: reader.next().is_none() }
}

/// The reader's advice on unknown rules names a flag that this program lacks.
pub fn with_own_advice(mut fault: Fault) -> Fault {
    let cause = fault.message.rsplit_once(": ").map_or(&*fault.message, |(cause, _)| cause);
    fault.message = format!("{cause}: start crownhead-play web with its config");
    fault
}

pub fn scoresheet<G: Game>(game: &G, transcript: &Transcript) -> anyhow::Result<Scoresheet> {
    let mut record = transcript.replay(game)?;
    record.result = record.result.or(record.history.outcome(game));
    Scoresheet::of(game, &record).with_context(|| format!("game {}", transcript.number()))
}
