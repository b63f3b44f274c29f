//! File operations for the run folder, with errors that name the file.

use std::ffi::OsStr;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use crownhead_storage::write;

use crate::TrainError;
use crate::error::io_error;

/// Writes a file atomically: a crash leaves either the old file or the new.
pub fn replace(path: &Path, bytes: &[u8]) -> Result<(), TrainError> {
    write::replace(path, bytes).map_err(io_error("write", path))
}

pub fn remove(path: &Path) -> Result<(), TrainError> {
    match write::remove(path) {
        Err(error) if error.kind() != io::ErrorKind::NotFound => {
            Err(io_error("remove", path)(error))
        }
        _ => Ok(()),
    }
}

/// The paths in a folder. A folder that does not exist has none.
pub fn entries(folder: &Path) -> Result<Vec<PathBuf>, TrainError> {
    let list = || fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<io::Result<_>>();
    match list() {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Vec::new()),
        listed => listed.map_err(io_error("read", folder)),
    }
}

/// Removes the temporary files that a killed trainer left, if `is_own` accepts their names.
pub fn clear_unfinished(folder: &Path, is_own: fn(&OsStr) -> bool) -> Result<(), TrainError> {
    let is_left =
        |path: &&PathBuf| write::is_unfinished(path) && path.file_stem().is_some_and(is_own);
    entries(folder)?.iter().filter(is_left).try_for_each(|path| remove(path))
}

/// Moves a file that may hold its user's work to the first free name such as `games.1.pdn`, and
/// returns a notice of that.
pub fn set_aside(path: &Path) -> Result<String, TrainError> {
    let extension = path.extension().unwrap_or_default();
    let numbered =
        |number: u64| path.with_extension(number.to_string()).with_added_extension(extension);
    let free = (1..).map(numbered).find(|it| it.symlink_metadata().is_err()).unwrap_or_default();
    fs::rename(path, &free).map_err(io_error("move", path))?;
    Ok(format!("{} may hold work of yours, so it is kept as {}.", path.display(), free.display()))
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
pub struct RoundFiles {
    pub folder: PathBuf,
    pub extension: &'static str,
}

impl RoundFiles {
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

    /// Removes the file of every round that `keep` rejects.
    pub fn retain(&self, keep: impl Fn(u64) -> bool) -> Result<(), TrainError> {
        let mut unwanted = self.rounds()?.into_iter().filter(|&round| !keep(round));
        unwanted.try_for_each(|round| remove(&self.path(round)))
    }
}
