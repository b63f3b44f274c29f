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

/// This much of a file is read to see whether it is blank.
const PEEK_BYTES: u64 = 4096;
/// The marks that end a game: `*`, and the results that other programs write. `1-1` is left out,
/// since it may be the start of a move such as `1-10` that was cut short.
const END_MARKS: [&str; 7] = ["*", "1-0", "0-1", "1/2-1/2", "2-0", "0-2", "0-0"];

/// A match's PDN file. Each game is appended as it ends. Nothing is ever removed, except a last
/// game that was cut short because the program was killed.
pub struct MatchFile {
    appender: Appender,
    encoding: &'static Encoding,
    /// The file's contents when it was opened, without any game that was cut short at its end.
    earlier: Vec<u8>,
    has_new_games: bool,
}

impl MatchFile {
    /// Opens the file, which must be blank unless it holds a match and `resumes` is set.
    pub fn open(path: &Path, resumes: bool) -> anyhow::Result<MatchFile> {
        let appender = Appender::open(path).map_err(exit::output)?;
        let name = path.display();
        ensure!(path.is_file() || !resumes, "cannot resume from {name}: it is not a plain file");
        let mut earlier = Vec::new();
        if path.is_file() {
            let limit = if resumes { u64::MAX } else { PEEK_BYTES };
            let read = |file: File| file.take(limit).read_to_end(&mut earlier);
            File::open(path).and_then(read).with_context(|| format!("cannot read {name}"))?;
        }
        let encoding = text::encoding_of(&earlier);
        if !resumes {
            ensure!(
                text::decode(&earlier).trim().is_empty() && (earlier.len() as u64) < PEEK_BYTES,
                "{name} is not empty: add --resume to go on with its match, or name another file"
            );
        }
        earlier.truncate(intact_length(&earlier, encoding)?);
        let held = text::decode(&earlier);
        ensure!(
            held.trim().is_empty() || held.contains(&first_line()),
            "cannot resume from {name}, which holds no match of crownhead's: name another file"
        );
        Ok(MatchFile { appender, encoding, earlier, has_new_games: false })
    }

    /// The complete match games in the file. Any other game is skipped.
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

/// The tag that begins each game of a match.
fn first_line() -> String {
    format!("[Event \"{MATCH_EVENT}\"]")
}

/// The file's length in bytes, without a match game that was cut short at its end.
fn intact_length(bytes: &[u8], encoding: &'static Encoding) -> std::io::Result<usize> {
    let start = text::encode(&first_line(), encoding)?;
    let char_bytes = start.len() / first_line().len();
    // After a power cut, a file may end in zeros.
    let written = bytes.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1);
    let bytes = &bytes[..written.next_multiple_of(char_bytes).min(bytes.len())];
    let last_game = bytes.windows(start.len()).rposition(|window| window == start);
    let is_cut_short =
        |&at: &usize| is_truncated(&encoding.decode_without_bom_handling(&bytes[at..]).0);
    let partial_line = (1..start.len()).rfind(|&length| bytes.ends_with(&start[..length]));
    Ok(last_game.filter(is_cut_short).unwrap_or(bytes.len() - partial_line.unwrap_or(0)))
}

/// Whether the text is a single game that was cut short: tags, then moves with no end mark.
fn is_truncated(text: &str) -> bool {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let is_tag = |line: &&str| line.starts_with('[') && !line.starts_with("[%") && *line != "[";
    let is_drawn = text.contains("[Result \"1-1\"]");
    let is_mark = |word: &str| END_MARKS.contains(&word) || (is_drawn && word == "1-1");
    let is_end = |line: &str| line.split(' ').any(is_mark);
    let mut lines = text.trim_end().lines().skip_while(is_tag).skip_while(|line| line.is_empty());
    !lines.any(|line| line.is_empty() || is_tag(&line) || is_end(line))
}
