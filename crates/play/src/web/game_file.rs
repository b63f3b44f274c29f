//! PDN files, to and from the page.

use std::sync::atomic::Ordering;

use anyhow::Context;
use crownhead_pdn::{Checker, Fault, Reader, Transcript};
use crownhead_rules::{AnyGame, with_game};
use serde::Serialize;

use super::api::Stop;
use super::house::House;
use super::scoresheet::Scoresheet;

/// The most games of a file that are read.
const MOST_GAMES: usize = 1000;

#[derive(Serialize)]
pub struct Written {
    pdn: String,
}

pub fn write(house: &House, sheet: Scoresheet) -> anyhow::Result<Written> {
    with_game!(&house.game(&sheet.game)?, game => {
        Ok(Written { pdn: sheet.record(game)?.to_pdn(game) })
    })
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

/// The file's games. One whose tags name no rules is read as `likeliest`, if it is legal there.
pub fn read(house: &House, likeliest: &str, bytes: &[u8], stop: &Stop) -> anyhow::Result<Contents> {
    let (likeliest, mut checker) = (house.game(likeliest)?, Checker::detecting());
    let mut scoresheet = |transcript: Transcript| {
        let own = &house.featured.game;
        if transcript.tags().get("Variant").is_some_and(|name| name == own.name()) {
            return replay(&transcript, own);
        }
        let is_unnamed = transcript.named_game().map_err(with_own_advice)?.is_none();
        match is_unnamed.then(|| replay(&transcript, &likeliest)) {
            Some(Ok(sheet)) => Ok(sheet),
            _ => replay(&transcript, checker.check(&transcript)?.game),
        }
    };
    let mut reader = Reader::new(bytes).take_while(|_| !stop.load(Ordering::Relaxed));
    let games = reader.by_ref().take(MOST_GAMES).map(|transcript| {
        let sheet = transcript.map_err(anyhow::Error::from).and_then(&mut scoresheet);
        sheet.map_or_else(|error| Entry::Error(format!("{error:#}")), Entry::Sheet)
    });
    Ok(Contents { games: games.collect(), is_whole: reader.next().is_none() })
}

/// The reader's advice on unknown rules names a flag that this program lacks.
fn with_own_advice(mut fault: Fault) -> Fault {
    let cause = fault.message.rsplit_once(": ").map_or(&*fault.message, |(cause, _)| cause);
    fault.message = format!("{cause}: start crownhead-play web with its config");
    fault
}

fn replay(transcript: &Transcript, game: &AnyGame) -> anyhow::Result<Scoresheet> {
    with_game!(game, game => {
        let mut record = transcript.replay(game)?;
        record.result = record.result.or(record.history.outcome(game));
        Scoresheet::of(game, &record).with_context(|| format!("game {}", transcript.number()))
    })
}
