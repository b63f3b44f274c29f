//! A run's files, with errors that name them.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use crownhead_files::write;

use crate::TrainError;
use crate::error::at;

/// A crash leaves either the old file or the new.
pub fn replace(path: &Path, bytes: &[u8]) -> Result<(), TrainError> {
    write::replace(path, bytes).map_err(at("write", path))
}

pub fn remove(path: &Path) -> Result<(), TrainError> {
    match write::remove(path) {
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
    entries(folder)?
        .iter()
        .filter(|path| write::is_unfinished(path))
        .try_for_each(|path| remove(path))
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
