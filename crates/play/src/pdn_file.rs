//! Keeping a game in a PDN file without harm to the games that are there.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use crownhead_pdn::{Reader, Transcript, bytes_to_append};
use crownhead_storage::output::Appender;
use crownhead_storage::text::{self, Encoding};

/// A PDN file that a game is appended to. Saving again replaces the earlier save, provided that it
/// is still at the end of the file.
pub struct PdnFile {
    pub path: PathBuf,
    saved: Option<String>,
    /// The file's encoding at the last save, so that a large file is not read again at every turn.
    encoding: Option<&'static Encoding>,
}

impl PdnFile {
    pub fn new(path: PathBuf) -> PdnFile {
        PdnFile { path, saved: None, encoding: None }
    }

    /// A file in which this game, as it stands, counts as saved.
    pub fn holding(path: PathBuf, pdn: String) -> PdnFile {
        PdnFile { path, saved: Some(pdn), encoding: None }
    }

    pub fn holds(&self, pdn: &str) -> bool {
        self.saved.as_deref() == Some(pdn)
    }

    pub fn save(&mut self, pdn: String) -> anyhow::Result<()> {
        let cannot_save = || format!("cannot save to {}", self.path.display());
        ensure!(self.path.is_file() || !self.path.exists(), "{}: it is not a file", cannot_save());
        let mut appender = Appender::open(&self.path)?;
        let Addition { start, bytes, encoding } = self.addition(&pdn).with_context(cannot_save)?;
        appender.replace_from(start, &bytes)?;
        self.saved = Some(pdn);
        self.encoding = Some(encoding);
        Ok(())
    }

    fn addition(&self, pdn: &str) -> anyhow::Result<Addition> {
        let in_place_of_last_save = |encoding| -> io::Result<_> {
            let Some(saved) = &self.saved else { return Ok(None) };
            let start = start_of_tail(&self.path, &text::encode(saved, encoding)?)?;
            let bytes = text::encode(pdn, encoding)?;
            Ok(start.map(|start| Addition { start, bytes, encoding }))
        };
        if let Some(addition) = self.encoding.map_or(Ok(None), in_place_of_last_save)? {
            return Ok(addition);
        }
        let held = fs::read(&self.path)?;
        let encoding = text::encoding_of(&held);
        if let Some(addition) = in_place_of_last_save(encoding)? {
            return Ok(addition);
        }
        // A file with only blanks and comments may not be PDN, since JSON also reads as a comment.
        let is_named_pdn = self.path.extension().is_some_and(|end| end.eq_ignore_ascii_case("pdn"));
        let first = Reader::new(&held[..]).next();
        ensure!(
            first.map_or(held.is_empty() || is_named_pdn, |first| first.is_ok()),
            "it holds something other than games, so choose another file"
        );
        let bytes = bytes_to_append(&held, pdn)?;
        Ok(Addition { start: held.len() as u64, bytes, encoding })
    }
}

/// Bytes that replace the file's contents from the offset `start` on.
struct Addition {
    start: u64,
    bytes: Vec<u8>,
    encoding: &'static Encoding,
}

/// The offset at which `tail` begins, if the file ends with it.
fn start_of_tail(path: &Path, tail: &[u8]) -> io::Result<Option<u64>> {
    let mut file = File::open(path)?;
    let Some(start) = file.metadata()?.len().checked_sub(tail.len() as u64) else {
        return Ok(None);
    };
    let mut found = Vec::new();
    file.seek(SeekFrom::Start(start))?;
    file.read_to_end(&mut found)?;
    Ok((found == tail).then_some(start))
}

/// The last game in a file, unless the file is empty or yet to be made.
pub fn last_game(path: &Path) -> anyhow::Result<Option<Transcript>> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
    if !path.exists() && folder.is_none_or(Path::is_dir) {
        return Ok(None);
    }
    let read = || -> anyhow::Result<_> {
        if path.exists() && !path.is_file() {
            bail!("it is not a file");
        }
        Ok(Reader::open(path)?.last().transpose()?)
    };
    read().with_context(|| path.display().to_string())
}
