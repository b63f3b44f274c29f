//! The games of a PDN file, to be learnt by their moves and results.

use std::iter;
use std::path::Path;

use crownhead_config::Settings;
use crownhead_net::{Encoding, Layout};
use crownhead_pdn::{ReadError, Reader, Transcript};
use crownhead_rules::Outcome;
use crownhead_selfplay::GameRecord;

use super::{Portion, Portions};
use crate::played::Played;

/// Games in a portion, which is about as many as a round plays.
const PORTION: usize = 500;

pub fn open<'a, G: Encoding>(
    game: &'a G,
    layout: Layout,
    settings: &'a Settings,
    path: &Path,
) -> Result<Portions<'a>, String> {
    let shown = path.display().to_string();
    let reader = Reader::open(path).map_err(|error| format!("cannot read {shown}: {error}"))?;
    let mut transcripts = reader.zip(1..);
    let next = move || {
        let mut games = Vec::new();
        let mut faults = Vec::new();
        for (transcript, number) in transcripts.by_ref().take(PORTION) {
            match learnable(game, transcript, number) {
                Ok(played) => games.push(played),
                Err(fault) => faults.push(fault),
            }
        }
        let total = games.len() + faults.len();
        let warning = faults.first().map(|first| {
            format!("{shown}: {} of {total} games are left out ({first})", faults.len())
        });
        (total > 0).then(|| match Played::of(game, layout, games, settings) {
            Ok(played) => Portion { played, warning },
            Err(error) => {
                Portion { warning: Some(format!("{shown}: {error}")), ..Portion::default() }
            }
        })
    };
    Ok(Box::new(iter::from_fn(next)))
}

fn learnable<G: Encoding>(
    game: &G,
    transcript: Result<Transcript, ReadError>,
    number: u64,
) -> Result<GameRecord, String> {
    let transcript = transcript.map_err(|error| error.to_string())?;
    if !transcript.may_be_of(game.name()) {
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
    Ok(GameRecord::as_played(game, &history, result))
}
