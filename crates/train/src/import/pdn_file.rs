//! Importing a PDN file. The moves played are the policy targets, and the results the value
//! targets.

use std::iter;
use std::path::Path;

use crownhead_net::Encoding;
use crownhead_pdn::{ReadError, Reader, Transcript};
use crownhead_rules::Outcome;
use crownhead_selfplay::GameRecord;

use super::{GameImporter, ImportedRound, ImportedRounds};
use crate::encoded_games::EncodedGames;

/// This is about as many games as a round of self-play has.
const GAMES_PER_ROUND: usize = 500;

pub fn open<'a, G: Encoding>(
    &GameImporter { game, layout, settings, .. }: &GameImporter<'a, G>,
    path: &Path,
) -> Result<ImportedRounds<'a>, String> {
    let shown = path.display().to_string();
    let reader = Reader::open(path).map_err(|error| format!("cannot read {shown}: {error}"))?;
    let mut transcripts = reader.zip(1..);
    let next = move || {
        let mut games = Vec::new();
        let mut faults = Vec::new();
        for (transcript, number) in transcripts.by_ref().take(GAMES_PER_ROUND) {
            match to_record(game, transcript, number) {
                Ok(record) => games.push(record),
                Err(fault) => faults.push(fault),
            }
        }
        let total = games.len() + faults.len();
        let warning = faults.first().map(|first| {
            format!("{shown}: {} of {total} games are left out ({first})", faults.len())
        });
        (total > 0).then(|| match EncodedGames::new(game, layout, games, settings) {
            Ok(encoded) => ImportedRound { encoded, warning },
            Err(error) => ImportedRound {
                warning: Some(format!("{shown}: {error}")),
                ..ImportedRound::default()
            },
        })
    };
    Ok(Box::new(iter::from_fn(next)))
}

/// A game's record, or why it cannot be learnt from.
fn to_record<G: Encoding>(
    game: &G,
    transcript: Result<Transcript, ReadError>,
    number: u64,
) -> Result<GameRecord, String> {
    let transcript = transcript.map_err(|error| error.to_string())?;
    if !transcript.tags_allow(game.name()) {
        return Err(format!("game {number} is not {}, by its tags", game.name()));
    }
    let record = transcript.replay(game).map_err(|fault| fault.to_string())?;
    let history = transcript.played(game, &record);
    let result = match (record.result, history.outcome(game)) {
        (Some(stated), Some(won @ Outcome::Win(side))) if stated != won => {
            return Err(format!("game {number} is won by {side}, and its result says otherwise"));
        }
        (Some(result), _) | (None, Some(result)) => result,
        (None, None) => return Err(format!("game {number} has no result")),
    };
    Ok(GameRecord::from_history(game, &history, result))
}
