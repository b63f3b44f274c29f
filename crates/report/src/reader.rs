//! Reads `metrics.jsonl` a line at a time.

use std::fs::File;
use std::io::{self, BufRead, Read};
use std::path::{Path, PathBuf};

use crownhead_storage::text::Stream;

use crate::Metrics;

const MAX_LINE_BYTES: usize = 64 << 10;

/// Why a folder could not be read as a run.
#[derive(Debug, thiserror::Error)]
pub enum LoadError {
    /// There is no such folder, or it has no metrics.
    #[error("{} is not a run folder: give one that `crownhead train` wrote, with metrics.jsonl in it", .0.display())]
    NoRun(PathBuf),
    /// The system refused to read a file.
    #[error("cannot read {}: {cause}", path.display())]
    Unreadable {
        /// The file.
        path: PathBuf,
        /// The system's reason.
        cause: io::Error,
    },
    /// A line is not what its file should hold.
    #[error("{}, line {line}: {reason}", path.display())]
    Damaged {
        /// The file.
        path: PathBuf,
        /// The line's number, from 1.
        line: u64,
        /// What is wrong, and what to do.
        reason: String,
    },
}

/// Visits the rounds in order. A last line that a trainer is still writing is left out.
pub fn for_each_round(path: &Path, mut visit: impl FnMut(Metrics)) -> Result<(), LoadError> {
    let unreadable = |cause| LoadError::Unreadable { path: path.to_owned(), cause };
    let mut file = Stream::new(File::open(path).map_err(unreadable)?, None);
    let mut bytes = Vec::new();
    let mut latest_round = 0;
    for line in 1.. {
        let damaged = |reason| LoadError::Damaged { path: path.to_owned(), line, reason };
        bytes.clear();
        let mut limited = file.by_ref().take(MAX_LINE_BYTES as u64 + 1);
        if limited.read_until(b'\n', &mut bytes).map_err(unreadable)? == 0 {
            break;
        }
        let Some(metrics) = parse(&bytes).map_err(damaged)? else { continue };
        if metrics.round < latest_round {
            let round = metrics.round;
            return Err(damaged(format!(
                "round {round} comes after round {latest_round}: keep one run to a file, in order"
            )));
        }
        latest_round = metrics.round;
        visit(metrics);
    }
    Ok(())
}

/// The metrics in a line, or `None` if the line is blank or unfinished.
fn parse(line: &[u8]) -> Result<Option<Metrics>, String> {
    let refuse = |cause: &str| Err(format!("{cause}: mend or delete the line"));
    if line.len() > MAX_LINE_BYTES {
        return refuse(&format!("it has more than {MAX_LINE_BYTES} bytes"));
    }
    let text = line.trim_ascii();
    if text.is_empty() {
        return Ok(None);
    }
    if !text.starts_with(b"{") {
        return refuse("each line must be one whole JSON object");
    }
    match serde_json::from_slice::<Metrics>(text) {
        Ok(metrics) if metrics.round == 0 => refuse("it has no `round`, counted from 1"),
        Ok(metrics) if metrics.seconds < 0.0 => refuse("`seconds` is negative"),
        Ok(metrics) => Ok(Some(metrics)),
        Err(error) if error.is_eof() && !line.ends_with(b"\n") => Ok(None),
        Err(error) => refuse(&error.to_string().replace("at line 1 column", "at column")),
    }
}
