use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};

/// How a file that `eval` wrote begins.
const OWN_START: &[u8] = b"[Event \"Crownhead match\"]";

/// The file that the games are saved to, each as it ends.
pub struct GameFile {
    path: PathBuf,
    file: File,
    /// An earlier match's games stay until there is a game to replace them.
    holds_old_games: bool,
}

impl GameFile {
    /// Only an earlier match is overwritten: `analyze --pdn` reads its file, and a slip of the
    /// hand must not cost anyone a collection.
    pub fn create(path: &Path) -> anyhow::Result<GameFile> {
        let context = || format!("cannot write {}", path.display());
        let mut start = Vec::new();
        if path.is_file() {
            let read = |file: File| file.take(OWN_START.len() as u64).read_to_end(&mut start);
            File::open(path).and_then(read).with_context(context)?;
        }
        ensure!(
            start.is_empty() || start == OWN_START,
            "--pdn would overwrite {}, which holds no match of crownhead's: name another file",
            path.display()
        );
        let file = File::options().append(true).create(true).open(path).with_context(context)?;
        Ok(GameFile { path: path.to_owned(), file, holds_old_games: !start.is_empty() })
    }

    pub fn save(&mut self, pdn: &str) -> anyhow::Result<()> {
        self.append(pdn).with_context(|| format!("cannot write {}", self.path.display()))
    }

    fn append(&mut self, pdn: &str) -> io::Result<()> {
        if std::mem::take(&mut self.holds_old_games) {
            self.file = File::create(&self.path)?;
        }
        self.file.write_all(pdn.as_bytes())
    }
}
