//! The route `collection`: a PDN file as a list of games, each with its own text.

use std::sync::atomic::Ordering;

use anyhow::{Context, Result, bail, ensure};
use crownhead_pdn::{Fault, GameText, GameTexts, Transcript, detect_game};
use crownhead_session::StopFlag;
use serde::Serialize;

use crate::hosted_game::HostedGame;
use crate::scoresheet::{Winner, write_tags};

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
    /// Why the game cannot be opened.
    error: Option<String>,
}

pub fn read(
    games: &[HostedGame],
    chosen: Option<&HostedGame>,
    file: &[u8],
    stop: &StopFlag,
) -> Result<Collection> {
    let mut reader = GameTexts::new(file);
    let passages: Vec<_> = reader.by_ref().take(MAX_GAMES + 1).collect();
    let transcripts = || passages.iter().filter_map(|game_text| game_text.transcript.as_ref().ok());
    match passages.first().map(|first| &first.transcript) {
        None => bail!("it holds no game"),
        Some(Err(fault)) if transcripts().all(Transcript::is_empty) => {
            bail!("it holds no game that can be read: {fault}")
        }
        _ => ensure!(passages.len() <= MAX_GAMES, "it has more than {MAX_GAMES} games: split it"),
    }
    let usual = chosen.or_else(|| best_fit(games, transcripts())).context("no game is on offer")?;
    let has_unnamed = transcripts().any(|transcript| matches!(named(games, transcript), Ok(None)));
    let game = has_unnamed.then(|| usual.name.clone());
    let wanted = passages.into_iter().take_while(|_| !stop.load(Ordering::Relaxed));
    Ok(Collection {
        games: wanted.map(|game_text| Entry::new(game_text, games, usual)).collect(),
        rest: reader.rest().to_owned(),
        game,
        is_utf8: str::from_utf8(file).is_ok(),
    })
}

/// The rules that fit the most games. Built-in rules win a tie, since the games of a user's variant
/// would name it in their tags.
fn best_fit<'a, 'b>(
    games: &'a [HostedGame],
    transcripts: impl Iterator<Item = &'b Transcript> + Clone,
) -> Option<&'a HostedGame> {
    let mut games = Vec::from_iter(games);
    games.sort_by_key(|hosted| !hosted.is_built_in);
    let names = Vec::from_iter(games.iter().map(|hosted| hosted.name.as_str()));
    let reach = |index: usize, transcript: &Transcript| games[index].handler.legality(transcript);
    detect_game(&names, transcripts, reach).map(|index| games[index])
}

/// The rules that a game's tags name, if they name any.
fn named<'a>(games: &'a [HostedGame], game: &Transcript) -> Result<Option<&'a HostedGame>> {
    let variant = game.tags().get("Variant");
    if let Some(own) = games.iter().find(|hosted| Some(hosted.name.as_str()) == variant) {
        return Ok(Some(own));
    }
    let name = game.named_game().map_err(with_own_advice)?;
    name.map(|name| HostedGame::find(games, name)).transpose()
}

impl Entry {
    fn new(game_text: GameText, games: &[HostedGame], usual: &HostedGame) -> Entry {
        let mut entry = Entry { pdn: game_text.text, ..Entry::default() };
        let read = || -> Result<()> {
            let transcript = game_text.transcript?;
            entry.tags = write_tags(transcript.tags());
            entry.has_moves = transcript.moves().next().is_some();
            let hosted = named(games, &transcript)?.unwrap_or(usual);
            entry.game = Some(hosted.name.clone());
            entry.result = hosted.handler.check(&transcript)?.map(Winner::from);
            Ok(())
        };
        let error = read().err().map(|error| format!("{error:#}"));
        Entry { error, ..entry }
    }
}

/// Replaces the PDN reader's advice on unknown rules, which names a flag that `crownhead-play`
/// lacks.
fn with_own_advice(mut fault: Fault) -> Fault {
    let cause = fault.message.rsplit_once(": ").map_or(&*fault.message, |(cause, _)| cause);
    fault.message = format!("{cause}: start crownhead-play web with its config");
    fault
}
