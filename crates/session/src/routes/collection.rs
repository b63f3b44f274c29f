//! A PDN file as a list of games, each with its own text.

use std::sync::atomic::Ordering;

use anyhow::{Context, bail, ensure};
use crownhead_files::text;
use crownhead_pdn::{Passage, Passages, Transcript};
use serde::Serialize;

use super::game_file::with_own_advice;
use super::offer::Offer;
use super::scoresheet::Winner;
use crate::computer::Stop;

const MOST_GAMES: usize = 10_000;
/// So many of the games that name no rules decide which those are.
const VOTERS: usize = 200;

#[derive(Serialize)]
pub struct Collection {
    games: Vec<Entry>,
    /// The comments after the last game.
    rest: String,
    /// The rules of the games whose tags name none, if there are such games.
    game: Option<String>,
    /// The name of the encoding that the file was read in.
    encoding: &'static str,
}

#[derive(Default, Serialize)]
struct Entry {
    pdn: String,
    tags: Vec<(String, String)>,
    game: Option<String>,
    result: Option<Winner>,
    /// Why it cannot be opened.
    error: Option<String>,
}

pub fn read(
    offers: &[Offer],
    chosen: Option<&Offer>,
    file: &[u8],
    stop: &Stop,
) -> anyhow::Result<Collection> {
    let encoding = text::encoding_of(file);
    let mut reader = Passages::new(file, encoding);
    let passages: Vec<_> = reader.by_ref().take(MOST_GAMES + 1).collect();
    let transcripts = || passages.iter().filter_map(|passage| passage.transcript.as_ref().ok());
    match passages.first().map(|first| &first.transcript) {
        None => bail!("it holds no game"),
        Some(Err(fault)) if transcripts().all(Transcript::is_empty) => {
            bail!("it holds no game that can be read: {fault}")
        }
        _ => ensure!(passages.len() <= MOST_GAMES, "it has more than {MOST_GAMES} games: split it"),
    }
    let is_unnamed = |it: &&Transcript| matches!(named(offers, it), Ok(None));
    let voters: Vec<_> = transcripts().filter(is_unnamed).take(VOTERS).collect();
    let usual = chosen.or_else(|| best_fit(offers, &voters)).context("no game is on offer")?;
    let game = (!voters.is_empty()).then(|| usual.0.name().to_owned());
    let wanted = passages.into_iter().take_while(|_| !stop.load(Ordering::Relaxed));
    Ok(Collection {
        games: wanted.map(|passage| Entry::of(passage, offers, usual)).collect(),
        rest: reader.rest().to_owned(),
        game,
        encoding: encoding.name(),
    })
}

/// Of equals, the first that is built in: a file of a variant's games would have said so. A bare
/// position says little, since one with a slip in it fits only the wrong rules.
fn best_fit<'a>(offers: &'a [Offer], voters: &[&Transcript]) -> Option<&'a Offer> {
    offers.iter().min_by_key(|offer| {
        let misfits: Vec<_> = voters.iter().filter(|voter| offer.0.check(voter).is_err()).collect();
        let with_moves = misfits.iter().filter(|voter| voter.moves().next().is_some()).count();
        (with_moves, 4 * misfits.len() > voters.len(), !offer.0.is_built_in())
    })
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
            let tags = transcript.tags().iter();
            entry.tags = tags.map(|(name, value)| (name.to_owned(), value.to_owned())).collect();
            let offer = named(offers, &transcript)?.unwrap_or(usual);
            entry.game = Some(offer.0.name().to_owned());
            entry.result = offer.0.check(&transcript)?.map(Winner::from);
            Ok(())
        };
        let error = read().err().map(|error| format!("{error:#}"));
        Entry { error, ..entry }
    }
}
