//! Writing files so that a crash leaves either the old one or the new.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::TrainError;
use crate::error::at;

const UNFINISHED: &str = "unfinished";

/// Writes beside the file's place, syncs and renames.
pub fn replace(path: &Path, bytes: &[u8]) -> Result<(), TrainError> {
    let beside = path.with_added_extension(UNFINISHED);
    let write = || {
        let mut file = File::create(&beside)?;
        file.write_all(bytes)?;
        file.sync_all()?;
        fs::rename(&beside, path)
    };
    write().map_err(|error| {
        // On a full disk, the room matters. If this fails too, the next start clears it away.
        let _ = fs::remove_file(&beside);
        at("write", path)(error)
    })
}

/// Makes the renames in a folder last. Not every system can, and on those they last already.
pub fn sync_folder(folder: &Path) {
    let _ = File::open(folder).and_then(|folder| folder.sync_all());
}

pub fn remove(path: &Path) -> Result<(), TrainError> {
    match fs::remove_file(path) {
        Err(error) if error.kind() != io::ErrorKind::NotFound => Err(at("remove", path)(error)),
        _ => Ok(()),
    }
}

/// What is in a folder; nothing, if there is no such folder.
pub fn entries(folder: &Path) -> Result<Vec<PathBuf>, TrainError> {
    let list = || fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<io::Result<_>>();
    match list() {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Vec::new()),
        listed => listed.map_err(at("read", folder)),
    }
}

/// Removes what a killed trainer was in the middle of writing.
pub fn clear_unfinished(folder: &Path) -> Result<(), TrainError> {
    let unfinished =
        |path: &&PathBuf| path.extension().is_some_and(|extension| extension == UNFINISHED);
    entries(folder)?.iter().filter(unfinished).try_for_each(|path| remove(path))
}

/// The bytes of the files in a folder and below it.
pub fn size(folder: &Path) -> u64 {
    let size_of = |entry: fs::DirEntry| match entry.metadata() {
        Ok(metadata) if metadata.is_dir() => size(&entry.path()),
        metadata => metadata.map_or(0, |metadata| metadata.len()),
    };
    fs::read_dir(folder).into_iter().flatten().flatten().map(size_of).sum()
}

/// Files named `round-000123.extension` in one folder.
pub struct Series {
    pub folder: PathBuf,
    pub extension: &'static str,
}

impl Series {
    pub fn path(&self, round: u64) -> PathBuf {
        self.folder.join(format!("round-{round:06}.{}", self.extension))
    }

    /// The rounds that have a file, oldest first.
    pub fn rounds(&self) -> Result<Vec<u64>, TrainError> {
        let round = |path: &PathBuf| {
            let round = path.file_stem()?.to_str()?.strip_prefix("round-")?.parse().ok()?;
            (self.path(round) == *path).then_some(round)
        };
        let mut rounds: Vec<_> = entries(&self.folder)?.iter().filter_map(round).collect();
        rounds.sort_unstable();
        Ok(rounds)
    }

    pub fn retain(&self, keep: impl Fn(u64) -> bool) -> Result<(), TrainError> {
        self.rounds()?
            .into_iter()
            .filter(|&round| !keep(round))
            .try_for_each(|round| remove(&self.path(round)))
    }
}
