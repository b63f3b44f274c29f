use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use crownhead_pdn::{Reader, Record};
use crownhead_rules::Game;

/// How a game that `eval` wrote begins.
const OWN_START: &[u8] = b"[Event \"Crownhead match\"]";
/// An editor may have put this before it.
const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// The file that the games are saved to, each as it ends.
pub struct GameFile {
    path: PathBuf,
    file: File,
    /// The length to cut it to. What it holds stays until there is a game to add.
    kept: Option<u64>,
}

impl GameFile {
    /// Only an earlier match is overwritten: `analyze --pdn` reads its file, and a slip of the
    /// hand must not cost anyone a collection.
    pub fn create(path: &Path) -> anyhow::Result<GameFile> {
        let context = || format!("cannot write {}", path.display());
        let mut start = Vec::new();
        if path.is_file() {
            let length = (BYTE_ORDER_MARK.len() + OWN_START.len()) as u64;
            let read = |file: File| file.take(length).read_to_end(&mut start);
            File::open(path).and_then(read).with_context(context)?;
        }
        ensure!(
            is_own(&start) && start.first().is_none_or(|byte| !byte.is_ascii_whitespace()),
            "--pdn would overwrite {}, which holds no match of crownhead's: name another file",
            path.display()
        );
        let file = File::options().append(true).create(true).open(path).with_context(context)?;
        Ok(GameFile { path: path.to_owned(), file, kept: (!start.is_empty()).then_some(0) })
    }

    /// Keeps the whole games, and gives them. One that a kill has cut short is played again.
    pub fn resume<G: Game>(&mut self, game: &G) -> anyhow::Result<Vec<Record<G>>> {
        ensure!(self.path.is_file(), "it is not a plain file");
        let bytes = fs::read(&self.path)?;
        let (whole, rest) = bytes.split_at(whole_length(&bytes));
        // After a power cut, a file may end in zeros.
        let is_cut_short = is_own(rest.split(|&byte| byte == 0).next().unwrap_or_default());
        ensure!(is_cut_short, "it ends in something other than a game of a match");
        self.kept = Some(whole.len() as u64);
        Ok(Reader::new(whole).records(game).collect::<Result<_, _>>()?)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn save(&mut self, pdn: &str) -> anyhow::Result<()> {
        self.append(pdn).with_context(|| format!("cannot write {}", self.path.display()))
    }

    fn append(&mut self, pdn: &str) -> io::Result<()> {
        let mut gap = "";
        if let Some(kept) = self.kept.take() {
            // Not every system cuts a file that is open for appending.
            File::options().write(true).open(&self.path)?.set_len(kept)?;
            gap = if kept > 0 { "\n\n" } else { "" };
        }
        let length = self.file.metadata()?.len();
        self.file.write_all([gap, pdn].concat().as_bytes()).inspect_err(|_| {
            // Half a game would spoil the file.
            let _ = self.file.set_len(length);
        })
    }
}

/// Whether the bytes begin as a game of a match does, as far as they go.
fn is_own(bytes: &[u8]) -> bool {
    let bytes = bytes.strip_prefix(BYTE_ORDER_MARK).unwrap_or(bytes).trim_ascii_start();
    bytes.starts_with(OWN_START) || OWN_START.starts_with(bytes)
}

/// The bytes up to the last `*` that ends a game, or up to the last game if that begins later: other
/// programs end games with their result.
fn whole_length(bytes: &[u8]) -> usize {
    let mut whole = 0;
    let mut start = 0;
    for line in bytes.split_inclusive(|byte| b"\r\n".contains(byte)) {
        let text = line.trim_ascii_end();
        if text.starts_with(b"[Event ") {
            whole = bytes[..start].trim_ascii_end().len();
        } else if text.ends_with(b"*") && !text.starts_with(b"[") {
            whole = start + text.len();
        }
        start += line.len();
    }
    whole
}
