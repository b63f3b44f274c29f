//! `games.pdn`: some recent self-play games.
//!
//! A tag holds the file's checksum, so that the trainer replaces only what it wrote itself, and
//! never a user's notes or games.

use std::fs;
use std::path::Path;

use crownhead_pdn::{GameTree, NodeId};
use crownhead_rules::Game;
use crownhead_selfplay::GameRecord;

use super::files;
use crate::TrainError;

const TAG: &str = "Checksum";
/// The value of the tag while the checksum is computed.
const BLANK: &str = "00000000";
/// A larger file cannot be the trainer's own, so it is not read.
const MAX_FILE_BYTES: u64 = 1 << 28;

/// The file's text, which is empty if there are no games.
pub fn text<G: Game>(game: &G, games: &[GameRecord], round: u64) -> String {
    let mut text = String::new();
    for played in games {
        let Ok(history) = played.replay(game, |_, _, _| {}) else { continue };
        let mut record = GameTree::from_history(game, &history)
            .with_tag("Event", "Self-play")
            .with_tag("Round", round);
        let unsearched = played.plies.iter().take_while(|ply| ply.search.is_none()).count();
        if let Some(last) = unsearched.checked_sub(1) {
            record.annotation_mut(record.main_nodes()[last]).comment =
                Some("The search takes over from here.".to_owned());
        }
        if played.cut_short {
            record.annotation_mut(NodeId::START).comment =
                Some(format!("Cut short, with this the likeliest result: {}.", played.outcome));
        }
        record = record.with_tag("White", "Crownhead").with_tag("Black", "Crownhead");
        if text.is_empty() {
            record = record.with_tag(TAG, BLANK);
        }
        text += &record.to_pdn(game);
    }
    text.replacen(&tag(BLANK), &tag(&checksum(&text)), 1)
}

/// Writes the file. If a user's file is there, moves it aside and returns a notice.
pub fn write(path: &Path, text: &str) -> Result<Option<String>, TrainError> {
    let is_foreign = path.is_file() && !is_untouched(path);
    let notice = is_foreign.then(|| files::set_aside(path)).transpose()?;
    files::replace(path, text.as_bytes()).map(|()| notice)
}

fn is_untouched(path: &Path) -> bool {
    let is_small = path.metadata().is_ok_and(|it| it.len() <= MAX_FILE_BYTES);
    let Some(Ok(text)) = is_small.then(|| fs::read_to_string(path)) else { return false };
    let stated =
        text.split_once(&format!("[{TAG} \"")).and_then(|(_, rest)| rest.get(..BLANK.len()));
    stated.is_some_and(|sum| sum == checksum(&text.replacen(&tag(sum), &tag(BLANK), 1)))
}

fn tag(value: &str) -> String {
    format!("[{TAG} \"{value}\"]")
}

fn checksum(text: &str) -> String {
    format!("{:08x}", crc32c::crc32c(text.as_bytes()))
}
