//! Keeping a game in a PDN file without harm to the games that are there.

use std::fs::{File, OpenOptions};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use crownhead_pdn::{Reader, Transcript};

/// A file that a game is added to. Saving again replaces the earlier save, if that still ends it.
pub struct GameFile {
    path: PathBuf,
    saved: Option<String>,
}

impl GameFile {
    pub fn new(path: PathBuf) -> GameFile {
        GameFile { path, saved: None }
    }

    /// A file in which this game, as it stands, counts as saved.
    pub fn holding(path: PathBuf, pdn: String) -> GameFile {
        GameFile { path, saved: Some(pdn) }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn holds(&self, pdn: &str) -> bool {
        self.saved.as_deref() == Some(pdn)
    }

    pub fn save(&mut self, pdn: String) -> anyhow::Result<()> {
        self.write(&pdn).with_context(|| format!("cannot save to {}", self.path.display()))?;
        self.saved = Some(pdn);
        Ok(())
    }

    fn write(&self, pdn: &str) -> anyhow::Result<()> {
        if self.path.exists() && !self.path.is_file() {
            bail!("it is not a file");
        }
        let mut file = OpenOptions::new()
            .read(true)
            .write(true)
            .create(true)
            .truncate(false)
            .open(&self.path)?;
        let mut mark = Vec::new();
        (&file).take(2).read_to_end(&mut mark)?;
        if matches!(mark[..], [0xff, 0xfe] | [0xfe, 0xff]) {
            bail!("it is in UTF-16, so choose another file");
        }
        // Blanks and comments alone are no sign of PDN: JSON reads as a comment too.
        let is_named_pdn = self.path.extension().is_some_and(|end| end.eq_ignore_ascii_case("pdn"));
        let first = Reader::open(&self.path)?.next();
        if !first.map_or(mark.is_empty() || is_named_pdn, |first| first.is_ok()) {
            bail!("it holds something other than games, so choose another file");
        }
        let length = file.metadata()?.len();
        let (start, gap) = match &self.saved {
            Some(saved) if ends_with(&mut file, saved)? => (length - saved.len() as u64, ""),
            _ if length == 0 || ends_with(&mut file, "\n\n")? => (length, self.gap("", pdn)?),
            _ => (length, self.gap("\n\n", pdn)?),
        };
        let text = format!("{gap}{pdn}");
        let end = start + text.len() as u64;
        make_room(&mut file, end)?;
        file.seek(SeekFrom::Start(start))?;
        file.write_all(text.as_bytes())?;
        Ok(file.set_len(end)?)
    }

    /// What must go before the game for the file to read as it did, with one good game more. A
    /// last game that has no end mark needs one.
    fn gap(&self, blank: &'static str, pdn: &str) -> anyhow::Result<&'static str> {
        let count = |added: String| -> io::Result<_> {
            let games = Reader::new(File::open(&self.path)?.chain(added.as_bytes()));
            Ok(games.fold((0, 0), |(all, good), game| (all + 1, good + u64::from(game.is_ok()))))
        };
        let (all, good) = count(String::new())?;
        for gap in [blank, "\n*\n\n"] {
            if count(format!("{gap}{pdn}"))? == (all + 1u64, good + 1) {
                return Ok(gap);
            }
        }
        bail!("its last game breaks off, so mend that or choose another file")
    }
}

/// Pads the file past `end` with blanks, so that a full disk shows before the last save is touched.
fn make_room(file: &mut File, end: u64) -> io::Result<()> {
    let length = file.seek(SeekFrom::End(0))?;
    let blanks = vec![b' '; end.saturating_sub(length).max(1) as usize];
    file.write_all(&blanks).inspect_err(|_| {
        // Blanks that stay do no harm.
        let _ = file.set_len(length);
    })
}

fn ends_with(file: &mut File, text: &str) -> io::Result<bool> {
    let Some(start) = file.metadata()?.len().checked_sub(text.len() as u64) else {
        return Ok(false);
    };
    let mut tail = Vec::new();
    file.seek(SeekFrom::Start(start))?;
    file.read_to_end(&mut tail)?;
    Ok(tail == text.as_bytes())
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
