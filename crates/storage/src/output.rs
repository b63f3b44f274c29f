//! Safely writes a file that a user has named.
//!
//! A file has one writer at a time, and a write happens completely or not at all. [`replace`]
//! overwrites only an earlier file of the same [`FileKind`], so a mistyped name never destroys an
//! input or other work. An [`Appender`] adds to a file. A symbolic link is followed, and a pipe or
//! a device is simply written to.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use same_file::Handle;

use crate::write;

/// A kind's signature is looked for in this many of a file's first bytes.
const SIGNATURE_WINDOW_BYTES: u64 = 4096;
/// A locked file is retried for two seconds in all, since most writers need it only for a moment.
const LOCK_RETRY_DELAY: Duration = Duration::from_millis(20);
const MAX_LOCK_ATTEMPTS: u32 = 100;

/// A kind of file that a command writes whole.
#[derive(Clone, Copy, Debug)]
pub struct FileKind {
    /// What error messages call this kind, such as `report`.
    pub name: &'static str,
    /// Text that every file of this kind has near its start, and no other file does. If there is
    /// none, only an empty file is ever replaced.
    pub signature: Option<&'static str>,
}

/// Why a file was not written. Its contents are unchanged.
#[derive(Debug, thiserror::Error)]
#[error("cannot write {}: {cause}", path.display())]
pub struct OutputError {
    path: PathBuf,
    cause: Cause,
}

#[derive(Debug, thiserror::Error)]
enum Cause {
    #[error("{0}")]
    Refused(String),
    #[error(transparent)]
    Io(#[from] io::Error),
}

impl OutputError {
    /// Whether the user's choice of file caused the error, rather than an I/O failure.
    pub fn is_input(&self) -> bool {
        matches!(self.cause, Cause::Refused(_))
    }
}

fn refused<T>(reason: impl Into<String>) -> Result<T, Cause> {
    Err(Cause::Refused(reason.into()))
}

/// Runs `work`, and adds the path to its error.
fn with_path<T>(path: &Path, work: impl FnOnce() -> Result<T, Cause>) -> Result<T, OutputError> {
    work().map_err(|cause| OutputError { path: path.to_owned(), cause })
}

/// Refuses a path that [`replace`] would refuse, so that a command can fail before it does its
/// work.
pub fn check(path: &Path, kind: FileKind) -> Result<(), OutputError> {
    with_path(path, || regular_file(path)?.map_or(Ok(()), |file| check_kind(&file, kind)))
}

/// Writes a new file, or atomically replaces an earlier file of the same kind.
pub fn replace(path: &Path, kind: FileKind, bytes: &[u8]) -> Result<(), OutputError> {
    with_path(path, || {
        let Some(file) = regular_file(path)? else { return Ok(fs::write(path, bytes)?) };
        let lock = Lock::take(&file)?;
        check_kind(&file, kind)?;
        let unfinished = lock.handle.as_file();
        unfinished.set_len(0)?;
        if let Ok(earlier) = file.metadata() {
            unfinished.set_permissions(earlier.permissions())?;
        }
        Ok(write::commit(unfinished, &lock.path, &file, bytes)?)
    })
}

/// Whether the program's standard output goes into this file, as with `>> FILE`. A program that
/// also reads the file would then read its own output, and one that writes it would garble it.
pub fn is_standard_output(path: &Path) -> bool {
    path.is_file() && Handle::stdout().is_ok_and(|output| is_same_file(&output, path))
}

/// A file that is open for appending. It has no other writer until this is dropped.
#[derive(Debug)]
pub struct Appender {
    path: PathBuf,
    file: File,
    /// A pipe or a device has no lock.
    lock: Option<Lock>,
}

impl Appender {
    /// Opens or creates the file, and keeps its contents. The caller must read them, and refuse a
    /// file of another kind.
    pub fn open(path: &Path) -> Result<Appender, OutputError> {
        with_path(path, || {
            if is_standard_output(path) {
                return refused("the standard output goes there too, so name another file");
            }
            let lock = regular_file(path)?.map(|file| Lock::take(&file)).transpose()?;
            // Windows cannot shorten a file that is open only for appending.
            let mut options = File::options();
            options.read(lock.is_some()).write(true).create(true).truncate(false);
            Ok(Appender { path: path.to_owned(), file: options.open(path)?, lock })
        })
    }

    /// The path that was given to [`Appender::open`].
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Adds the bytes at the end.
    pub fn append(&mut self, bytes: &[u8]) -> Result<(), OutputError> {
        self.replace_from(u64::MAX, bytes)
    }

    /// Keeps at most the first `kept` bytes of the file, and writes `bytes` after them. If the
    /// write fails, the replaced bytes are restored from memory.
    pub fn replace_from(&mut self, kept: u64, bytes: &[u8]) -> Result<(), OutputError> {
        let mut file = &self.file;
        with_path(&self.path, || {
            if self.lock.is_none() {
                return Ok(file.write_all(bytes)?);
            }
            let start = file.seek(SeekFrom::Start(kept.min(file.metadata()?.len())))?;
            let mut replaced = Vec::new();
            file.read_to_end(&mut replaced)?;
            let mut write_tail = |tail: &[u8]| {
                file.seek(SeekFrom::Start(start))?;
                file.write_all(tail)?;
                file.set_len(start + tail.len() as u64)
            };
            // The earlier bytes need no new space, so they can be restored even on a full disk.
            Ok(write_tail(bytes).inspect_err(|_| drop(write_tail(&replaced)))?)
        })
    }
}

/// The regular file that a path leads to or will make, or `None` for a pipe or a device.
fn regular_file(path: &Path) -> Result<Option<PathBuf>, Cause> {
    match path.metadata() {
        Ok(found) if found.is_dir() => refused("it is a folder, so give the name of a file"),
        Ok(found) if !found.is_file() => Ok(None),
        Ok(found) if found.permissions().readonly() => refused("it is read-only"),
        Ok(_) => Ok(Some(path.canonicalize()?)),
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
            let file = std::path::absolute(path)?;
            let has_folder = file.parent().is_some_and(Path::is_dir);
            if has_folder { Ok(Some(file)) } else { refused("its folder does not exist") }
        }
        Err(error) => Err(error.into()),
    }
}

fn check_kind(file: &Path, FileKind { name, signature }: FileKind) -> Result<(), Cause> {
    let mut start = Vec::new();
    if file.exists() {
        File::open(file)?.take(SIGNATURE_WINDOW_BYTES).read_to_end(&mut start)?;
    }
    match signature {
        _ if start.is_empty() => Ok(()),
        Some(signature) if String::from_utf8_lossy(&start).contains(signature) => Ok(()),
        Some(_) => refused(format!("it exists and is not an earlier {name}, so name another file")),
        None => refused("it exists, so remove it or name another file"),
    }
}

/// Whether `path` leads to the file that `handle` has open.
fn is_same_file(handle: &Handle, path: &Path) -> bool {
    Handle::from_path(path).is_ok_and(|found| found == *handle)
}

/// The sole right to write a file, held as a lock on `NAME.unfinished`. The file itself is not
/// locked, since that would shut out its readers on Windows.
#[derive(Debug)]
struct Lock {
    path: PathBuf,
    handle: Handle,
}

impl Lock {
    fn take(file: &Path) -> Result<Lock, Cause> {
        let path = write::unfinished_path(file);
        for _ in 0..MAX_LOCK_ATTEMPTS {
            let opened =
                File::options().read(true).write(true).create(true).truncate(false).open(&path);
            let handle = Handle::from_file(opened?)?;
            match handle.as_file().try_lock() {
                // The last holder may have renamed or removed the lock file since it was opened.
                Ok(()) if is_same_file(&handle, &path) => return Ok(Lock { path, handle }),
                Ok(()) | Err(TryLockError::WouldBlock) => std::thread::sleep(LOCK_RETRY_DELAY),
                Err(TryLockError::Error(error)) => return Err(error.into()),
            }
        }
        refused("another program is writing it, so wait for that or name another file")
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        // If the lock file has been renamed into place, a file at its path is the next writer's.
        if is_same_file(&self.handle, &self.path) {
            let _ = fs::remove_file(&self.path);
        }
    }
}
