//! The file that a match's games are saved to, and resumed from.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, ensure};
use crownhead_arena::MATCH_EVENT;
use crownhead_pdn::{GameTree, Reader, Transcript, bytes_to_append};
use crownhead_rules::Game;
use crownhead_storage::output::Appender;
use crownhead_storage::text::{self, Encoding};

use crate::commands::exit;

/// A file is looked at this far to see whether it holds anything.
const GLANCE: u64 = 4096;
/// `*`, and the results with which other programs end a game, but for `1-1`: a move may begin so.
const END_MARKS: [&str; 7] = ["*", "1-0", "0-1", "1/2-1/2", "2-0", "0-2", "0-0"];

/// Games are only ever added to it, each as it ends. All that is ever taken out is the start of a
/// game that a kill has cut short.
pub struct GameFile {
    appender: Appender,
    encoding: &'static Encoding,
    /// What it held when it was opened, without such a start.
    earlier: Vec<u8>,
    has_new_games: bool,
}

impl GameFile {
    /// Refuses a file that holds anything, unless that is a match and is to be resumed.
    pub fn open(path: &Path, resumes: bool) -> anyhow::Result<GameFile> {
        let appender = Appender::open(path).map_err(exit::output)?;
        let name = path.display();
        ensure!(path.is_file() || !resumes, "cannot resume from {name}: it is not a plain file");
        let mut earlier = Vec::new();
        if path.is_file() {
            let most = if resumes { u64::MAX } else { GLANCE };
            let read = |file: File| file.take(most).read_to_end(&mut earlier);
            File::open(path).and_then(read).with_context(|| format!("cannot read {name}"))?;
        }
        let encoding = text::encoding_of(&earlier);
        if !resumes {
            ensure!(
                text::decode(&earlier).trim().is_empty() && (earlier.len() as u64) < GLANCE,
                "{name} is not empty: add --resume to go on with its match, or name another file"
            );
        }
        earlier.truncate(whole_length(&earlier, encoding)?);
        let held = text::decode(&earlier);
        ensure!(
            held.trim().is_empty() || held.contains(&first_line()),
            "cannot resume from {name}, which holds no match of crownhead's: name another file"
        );
        Ok(GameFile { appender, encoding, earlier, has_new_games: false })
    }

    /// Its games of a match. Any other game is passed over, and so is one that breaks off.
    pub fn records<G: Game>(&self, game: &G) -> anyhow::Result<Vec<GameTree<G>>> {
        let is_of_a_match =
            |it: &Transcript| it.tags().get("Event") == Some(MATCH_EVENT) && it.check_end().is_ok();
        let games = Reader::new(&self.earlier[..]).flatten().filter(is_of_a_match);
        Ok(games.map(|transcript| transcript.replay(game)).collect::<Result<_, _>>()?)
    }

    pub fn path(&self) -> &Path {
        self.appender.path()
    }

    pub fn save(&mut self, pdn: &str) -> anyhow::Result<()> {
        let (kept, bytes) = if std::mem::replace(&mut self.has_new_games, true) {
            (u64::MAX, text::encode(pdn, self.encoding))
        } else {
            let earlier = std::mem::take(&mut self.earlier);
            self.encoding = text::encoding_of(&earlier);
            (earlier.len() as u64, bytes_to_append(&earlier, pdn))
        };
        let bytes = bytes.with_context(|| format!("cannot write {}", self.path().display()))?;
        Ok(self.appender.replace_from(kept, &bytes)?)
    }
}

/// How each game of a match begins.
fn first_line() -> String {
    format!("[Event \"{MATCH_EVENT}\"]")
}

/// The length of the file without a game of a match that breaks off at its end.
fn whole_length(bytes: &[u8], encoding: &'static Encoding) -> std::io::Result<usize> {
    let start = text::encode(&first_line(), encoding)?;
    let character = start.len() / first_line().len();
    // After a power cut, a file may end in zeros.
    let written = bytes.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1);
    let bytes = &bytes[..written.next_multiple_of(character).min(bytes.len())];
    let last_game = bytes.windows(start.len()).rposition(|window| window == start);
    let is_torn = |&at: &usize| breaks_off(&encoding.decode_without_bom_handling(&bytes[at..]).0);
    let torn_line = (1..start.len()).rfind(|&length| bytes.ends_with(&start[..length]));
    Ok(last_game.filter(is_torn).unwrap_or(bytes.len() - torn_line.unwrap_or(0)))
}

/// Whether the text is one game's tags and then moves with no end, and nothing more.
fn breaks_off(text: &str) -> bool {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let is_tag = |line: &&str| line.starts_with('[') && !line.starts_with("[%") && *line != "[";
    let is_drawn = text.contains("[Result \"1-1\"]");
    let is_mark = |word: &str| END_MARKS.contains(&word) || (is_drawn && word == "1-1");
    let is_end = |line: &str| line.split(' ').any(is_mark);
    let mut lines = text.trim_end().lines().skip_while(is_tag).skip_while(|line| line.is_empty());
    !lines.any(|line| line.is_empty() || is_tag(&line) || is_end(line))
}
