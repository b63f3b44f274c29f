//! Writing a file so that a crash leaves either the old one or the new: it is written beside its
//! place, synced and renamed. This is for the files of a run or a cache; one that a user names goes
//! through [`output`](crate::output).

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

const UNFINISHED: &str = "unfinished";
/// Windows' "access is denied" and "used by another process", which a virus scanner or an indexer
/// causes for a moment after a file is written.
const HELD: &[i32] = if cfg!(windows) { &[5, 32] } else { &[] };
/// Each wait for such a file is twice the last, which comes to ten seconds.
const FIRST_WAIT: Duration = Duration::from_millis(10);
const WAITS: u32 = 10;

/// Replaces a file that has one writer, by way of `NAME.unfinished`.
pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let beside = unfinished(path);
    finish(&File::create(&beside)?, &beside, path, bytes)
}

/// Where a file lies while it is being written.
pub(crate) fn unfinished(path: &Path) -> PathBuf {
    path.with_added_extension(UNFINISHED)
}

/// Replaces a file that several processes may write at once. Each takes the first
/// `NAME.NUMBER.unfinished` that is free, and the last to finish wins.
pub fn replace_shared(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut number = 0u64;
    loop {
        let beside = path.with_added_extension(format!("{number}.{UNFINISHED}"));
        match File::create_new(&beside) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => number += 1,
            file => return finish(&file?, &beside, path, bytes),
        }
    }
}

/// Whether this is a file that is being written, or that a killed writer left behind.
pub fn is_unfinished(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == UNFINISHED)
}

/// Makes the renames in a folder last. Not every system can, and on those they last already.
pub fn sync_folder(folder: &Path) {
    let _ = File::open(folder).and_then(|folder| folder.sync_all());
}

/// Removes a file, even if another program holds it for a moment.
pub fn remove(path: &Path) -> io::Result<()> {
    outlasting(HELD, || fs::remove_file(path))
}

/// Makes what was written to a file last.
pub fn sync(file: &File) -> io::Result<()> {
    match file.sync_all() {
        // There it asks for `F_FULLFSYNC`, which network shares refuse.
        #[cfg(target_vendor = "apple")]
        Err(_) => Ok(rustix::fs::fsync(file)?),
        synced => synced,
    }
}

/// Tries again for as long as the system's error is one of these.
fn outlasting(passing: &[i32], mut attempt: impl FnMut() -> io::Result<()>) -> io::Result<()> {
    for wait in 0..WAITS {
        match attempt() {
            Err(error) if error.raw_os_error().is_some_and(|code| passing.contains(&code)) => {
                std::thread::sleep(FIRST_WAIT * (1 << wait));
            }
            outcome => return outcome,
        }
    }
    attempt()
}

/// Fills the file that is open at `beside`, and renames it to `path`.
pub(crate) fn finish(mut file: &File, beside: &Path, path: &Path, bytes: &[u8]) -> io::Result<()> {
    let written = file.write_all(bytes).and_then(|()| sync(file));
    written.and_then(|()| outlasting(HELD, || fs::rename(beside, path))).inspect_err(|_| {
        // On a full disk, the room matters.
        let _ = fs::remove_file(beside);
    })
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
    fn a_held_file_is_waited_for_and_no_other_error_is() {
        let outcome = |codes: &[i32]| {
            let mut errors = codes.iter().copied().map(io::Error::from_raw_os_error);
            let outcome = outlasting(&[5, 32], || errors.next().map_or(Ok(()), Err));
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
