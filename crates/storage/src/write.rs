//! Atomic writes: after a crash, a file has either its old contents or its new ones.
//!
//! The bytes go to a temporary file in the same folder, which is synced and then renamed. This is
//! for the files of a run or a cache. A file that a user names goes through
//! [`output`](crate::output).

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

const UNFINISHED_EXTENSION: &str = "unfinished";
/// Windows' "access is denied" and "used by another process", which a virus scanner or an indexer
/// causes for a moment after a file is written.
const FILE_IN_USE_ERRORS: &[i32] = if cfg!(windows) { &[5, 32] } else { &[] };
/// The delay before a file in use is retried. It doubles each time, to ten seconds in all.
const FIRST_RETRY_DELAY: Duration = Duration::from_millis(10);
const MAX_RETRIES: u32 = 10;

/// Replaces a file that has one writer, by way of `NAME.unfinished`.
pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let temp = unfinished_path(path);
    commit(&File::create(&temp)?, &temp, path, bytes)
}

/// The temporary path at which a file is written before it is renamed.
pub(crate) fn unfinished_path(path: &Path) -> PathBuf {
    path.with_added_extension(UNFINISHED_EXTENSION)
}

/// Replaces a file that several processes may write at once. Each takes the first
/// `NAME.NUMBER.unfinished` that is free, and the last to finish wins.
pub fn replace_shared(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut number = 0u64;
    loop {
        let temp = path.with_added_extension(format!("{number}.{UNFINISHED_EXTENSION}"));
        match File::create_new(&temp) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => number += 1,
            file => return commit(&file?, &temp, path, bytes),
        }
    }
}

/// Whether this is a file that is being written, or that a killed writer left behind.
pub fn is_unfinished(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == UNFINISHED_EXTENSION)
}

/// Flushes a folder's renames to disk. Errors are ignored, since not every system can sync a
/// folder.
pub fn sync_folder(folder: &Path) {
    let _ = File::open(folder).and_then(|folder| folder.sync_all());
}

/// Removes a file, and retries while another program has it in use.
pub fn remove(path: &Path) -> io::Result<()> {
    retry_on(FILE_IN_USE_ERRORS, || fs::remove_file(path))
}

/// Flushes a file's contents to disk.
pub fn sync(file: &File) -> io::Result<()> {
    match file.sync_all() {
        // On macOS `sync_all` asks for `F_FULLFSYNC`, which network shares refuse.
        #[cfg(target_vendor = "apple")]
        Err(_) => Ok(rustix::fs::fsync(file)?),
        synced => synced,
    }
}

/// Retries with exponential backoff while the operating system's error is one of `error_codes`.
fn retry_on(error_codes: &[i32], mut attempt: impl FnMut() -> io::Result<()>) -> io::Result<()> {
    for retry in 0..MAX_RETRIES {
        match attempt() {
            Err(error) if error.raw_os_error().is_some_and(|code| error_codes.contains(&code)) => {
                std::thread::sleep(FIRST_RETRY_DELAY * (1 << retry));
            }
            outcome => return outcome,
        }
    }
    attempt()
}

/// Writes `bytes` to `file`, which is open at the path `temp`, and renames it to `path`.
pub(crate) fn commit(mut file: &File, temp: &Path, path: &Path, bytes: &[u8]) -> io::Result<()> {
    let written = file.write_all(bytes).and_then(|()| sync(file));
    let renamed = written.and_then(|()| retry_on(FILE_IN_USE_ERRORS, || fs::rename(temp, path)));
    // The disk may be full, so a partial file must not stay.
    renamed.inspect_err(|_| drop(fs::remove_file(temp)))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn count(folder: &Path) -> usize {
        fs::read_dir(folder).unwrap().count()
    }

    #[test]
    fn nothing_is_left_beside_a_file_whether_or_not_it_could_be_written() {
        for write in [replace, replace_shared] {
            let folder = tempfile::tempdir().unwrap();
            let file = folder.path().join("model");
            write(&file, b"the older").unwrap();
            write(&file, b"newer").unwrap();
            assert_eq!(fs::read(&file).unwrap(), b"newer");

            let taken = folder.path().join("a folder");
            fs::create_dir(&taken).unwrap();
            assert!(write(&taken, b"anything").is_err());
            assert_eq!(count(folder.path()), 2);
        }
    }

    #[test]
    fn only_a_file_in_use_is_retried() {
        let outcome = |codes: &[i32]| {
            let mut errors = codes.iter().copied().map(io::Error::from_raw_os_error);
            let outcome = retry_on(&[5, 32], || errors.next().map_or(Ok(()), Err));
            outcome.map_err(|error| error.raw_os_error())
        };
        assert_eq!(outcome(&[32, 5]), Ok(()));
        assert_eq!(outcome(&[32, 2]), Err(Some(2)));
    }

    #[test]
    fn writers_of_a_shared_file_leave_each_other_alone() {
        let folder = tempfile::tempdir().unwrap();
        let file = &folder.path().join("table");
        let of_another = folder.path().join("table.0.unfinished");
        fs::write(&of_another, b"half").unwrap();
        std::thread::scope(|scope| {
            for writer in 0..4 {
                scope.spawn(move || {
                    replace_shared(file, &[writer; 100_000]).unwrap();
                    let seen = fs::read(file).unwrap();
                    assert!(seen == [seen[0]; 100_000]);
                });
            }
        });
        assert_eq!(fs::read(&of_another).unwrap(), b"half");
        assert!(is_unfinished(&of_another) && !is_unfinished(file));
        assert_eq!(count(folder.path()), 2);
    }
}
