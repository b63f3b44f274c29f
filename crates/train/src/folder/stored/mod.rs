//! The file formats of states and shards, with a module for each version.

mod v1;
mod v2;
mod v3;

use std::fmt::Display;
use std::fs::File;
use std::io;
use std::path::Path;

use crownhead_net::Encoding;
use crownhead_storage::binary;
use crownhead_storage::envelope::{self, Damage, Magic};
use serde::de::DeserializeOwned;

use super::state::{RunState, Shard};
use crate::error::{TrainError, io_error};

const STATE: &Magic = b"CRWNSTAT";
const SHARD: &Magic = b"CRWNGAME";
/// The most bytes that a file, or what it decodes to, may have.
const MAX_FILE_BYTES: usize = 1 << 31;

/// Why a state or a shard cannot be read.
pub enum ReadFailure {
    /// The run may go on without the file. The text names the file and says what is wrong.
    Damaged(String),
    /// The file may be valid, so the run must stop rather than go on and remove it.
    Fatal(TrainError),
}

impl ReadFailure {
    pub fn damaged(path: &Path, cause: impl Display) -> ReadFailure {
        ReadFailure::Damaged(format!("{} is damaged ({cause})", path.display()))
    }

    pub fn refused(path: &Path, reason: String) -> ReadFailure {
        ReadFailure::Fatal(TrainError::Refused(format!("{} {reason}", path.display())))
    }

    /// The message, for a caller that removes no files and so treats both cases alike.
    pub fn reason(self) -> String {
        match self {
            ReadFailure::Damaged(fault) => fault,
            ReadFailure::Fatal(error) => error.to_string(),
        }
    }

    fn newer(path: &Path, version: u32) -> ReadFailure {
        let advice = "which is newer than this Crownhead: update Crownhead";
        ReadFailure::refused(path, format!("has format {version}, {advice}"))
    }
}

pub fn state_bytes(state: &RunState, game: &impl Encoding) -> Vec<u8> {
    envelope::seal(STATE, 3, binary::encode(&v3::StateV3::from_current(state, game)))
}

pub fn shard_bytes(shard: &Shard) -> Vec<u8> {
    envelope::seal(SHARD, 3, binary::encode(&v3::ShardV3::from_current(shard)))
}

pub fn read_state(path: &Path) -> Result<RunState, ReadFailure> {
    let bytes = read(path, STATE)?;
    let file = open(path, STATE, &bytes)?;
    let too_new = |error| ReadFailure::refused(path, format!("cannot be resumed: {error}"));
    match file.version {
        1 => decode(path, file).map(v1::StateV1::into_current),
        2 => decode::<v2::StateV2>(path, file)?.into_current().map_err(too_new),
        3 => decode::<v3::StateV3>(path, file)?.into_current().map_err(too_new),
        later => Err(ReadFailure::newer(path, later)),
    }
}

pub fn read_shard(path: &Path) -> Result<Shard, ReadFailure> {
    let bytes = read(path, SHARD)?;
    let file = open(path, SHARD, &bytes)?;
    match file.version {
        1 => decode(path, file).map(v1::ShardV1::into_current),
        2 => decode(path, file).map(v2::ShardV2::into_current),
        3 => decode(path, file).map(v3::ShardV3::into_current),
        later => Err(ReadFailure::newer(path, later)),
    }
}

fn read(path: &Path, kind: &Magic) -> Result<Vec<u8>, ReadFailure> {
    let file = File::open(path).map_err(|error| match error.kind() {
        io::ErrorKind::NotFound => ReadFailure::Damaged(format!("{} is missing", path.display())),
        _ => ReadFailure::Fatal(io_error("read", path)(error)),
    })?;
    envelope::read(kind, file, MAX_FILE_BYTES as u64)
        .map_err(|error| ReadFailure::damaged(path, error))
}

fn open<'a>(
    path: &Path,
    kind: &Magic,
    bytes: &'a [u8],
) -> Result<envelope::Opened<'a>, ReadFailure> {
    let cause = |damage| match damage {
        Damage::OtherKind => "it is not the kind of file that its name says",
        Damage::Checksum => "its checksum does not match",
    };
    envelope::open(kind, bytes).map_err(|damage| ReadFailure::damaged(path, cause(damage)))
}

/// The checksum was right, so a file that does not decode was written that way, and is not damaged.
fn decode<T: DeserializeOwned>(path: &Path, file: envelope::Opened) -> Result<T, ReadFailure> {
    binary::decode::<T, MAX_FILE_BYTES>(file.contents).ok_or_else(|| {
        let advice = "use the Crownhead that wrote it";
        let reason = format!("is whole, but not laid out as format {}: {advice}", file.version);
        ReadFailure::refused(path, reason)
    })
}

#[cfg(test)]
mod tests;
