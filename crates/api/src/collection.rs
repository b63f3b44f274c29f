//! A PDN file as a list of games, each with its own text.

use std::sync::atomic::Ordering;

use anyhow::{Context, bail, ensure};
use crownhead_pdn::{Fault, Passage, Passages, Transcript, usual_game};
use serde::Serialize;

use crate::offer::Offer;
use crate::scoresheet::{Winner, write_tags};
use crownhead_session::Stop;

const MAX_GAMES: usize = 10_000;

#[derive(Serialize)]
pub struct Collection {
    games: Vec<Entry>,
    /// The comments after the last game.
    rest: String,
    /// The rules of the games whose tags name none, if there are such games.
    game: Option<String>,
    /// Whether the file is in UTF-8. Any other encoding is a guess, which the user may overrule.
    is_utf8: bool,
}

#[derive(Default, Serialize)]
struct Entry {
    pdn: String,
    tags: Vec<(String, String)>,
    game: Option<String>,
    result: Option<Winner>,
    has_moves: bool,
    /// Why it cannot be opened.
    error: Option<String>,
}

pub fn read(
    offers: &[Offer],
    chosen: Option<&Offer>,
    file: &[u8],
    stop: &Stop,
) -> anyhow::Result<Collection> {
    let mut reader = Passages::new(file);
    let passages: Vec<_> = reader.by_ref().take(MAX_GAMES + 1).collect();
    let transcripts = || passages.iter().filter_map(|passage| passage.transcript.as_ref().ok());
    match passages.first().map(|first| &first.transcript) {
        None => bail!("it holds no game"),
        Some(Err(fault)) if transcripts().all(Transcript::is_empty) => {
            bail!("it holds no game that can be read: {fault}")
        }
        _ => ensure!(passages.len() <= MAX_GAMES, "it has more than {MAX_GAMES} games: split it"),
    }
    let usual =
        chosen.or_else(|| best_fit(offers, transcripts())).context("no game is on offer")?;
    let has_unnamed = transcripts().any(|transcript| matches!(named(offers, transcript), Ok(None)));
    let game = has_unnamed.then(|| usual.0.name().to_owned());
    let wanted = passages.into_iter().take_while(|_| !stop.load(Ordering::Relaxed));
    Ok(Collection {
        games: wanted.map(|passage| Entry::of(passage, offers, usual)).collect(),
        rest: reader.rest().to_owned(),
        game,
        is_utf8: str::from_utf8(file).is_ok(),
    })
}

/// The built-in games come first: a file of a variant's games would have said so.
fn best_fit<'a, 'b>(
    offers: &'a [Offer],
    games: impl Iterator<Item = &'b Transcript> + Clone,
) -> Option<&'a Offer> {
    let mut offers = Vec::from_iter(offers);
    offers.sort_by_key(|offer| !offer.0.is_built_in());
    let names = Vec::from_iter(offers.iter().map(|offer| offer.0.name()));
    usual_game(&names, games, |place, game| offers[place].0.reach(game)).map(|place| offers[place])
}

fn named<'a>(offers: &'a [Offer], transcript: &Transcript) -> anyhow::Result<Option<&'a Offer>> {
    let variant = transcript.tags().get("Variant");
    if let Some(own) = offers.iter().find(|offer| Some(offer.0.name()) == variant) {
        return Ok(Some(own));
    }
    let name = transcript.named_game().map_err(with_own_advice)?;
    name.map(|name| Offer::find(offers, name)).transpose()
}

impl Entry {
    fn of(passage: Passage, offers: &[Offer], usual: &Offer) -> Entry {
        let mut entry = Entry { pdn: passage.text, ..Entry::default() };
        let read = || -> anyhow::Result<()> {
            let transcript = passage.transcript?;
            entry.tags = write_tags(transcript.tags());
            entry.has_moves = transcript.moves().next().is_some();
            let offer = named(offers, &transcript)?.unwrap_or(usual);
            entry.game = Some(offer.0.name().to_owned());
            entry.result = offer.0.check(&transcript)?.map(Winner::from);
            Ok(())
        };
        let error = read().err().map(|error| format!("{error:#}"));
        Entry { error, ..entry }
    }
}

/// The reader's advice on unknown rules names a flag that this program lacks.
fn with_own_advice(mut fault: Fault) -> Fault {
    let cause = fault.message.rsplit_once(": ").map_or(&*fault.message, |(cause, _)| cause);
    fault.message = format!("{cause}: start crownhead-play web with its config");
    fault
}
