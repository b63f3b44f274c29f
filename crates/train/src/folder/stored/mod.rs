//! States and shards as files, with a module for each version.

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

use super::state::{Shard, State};
use crate::error::{TrainError, at};

const STATE: &Magic = b"CRWNSTAT";
const SHARD: &Magic = b"CRWNGAME";
/// The most bytes that a file, or what it decodes to, may have.
const LARGEST: usize = 1 << 31;

pub enum Unreadable {
    /// The run may go on without the file. This names it and says what is wrong.
    Damaged(String),
    /// The file may well be sound, so the run must not go on and remove it.
    Fatal(TrainError),
}

impl Unreadable {
    pub fn damaged(path: &Path, cause: impl Display) -> Unreadable {
        Unreadable::Damaged(format!("{} is damaged ({cause})", path.display()))
    }

    pub fn refused(path: &Path, reason: String) -> Unreadable {
        Unreadable::Fatal(TrainError::Refused(format!("{} {reason}", path.display())))
    }

    /// What is wrong, for a reader that removes nothing.
    pub fn reason(self) -> String {
        match self {
            Unreadable::Damaged(fault) => fault,
            Unreadable::Fatal(error) => error.to_string(),
        }
    }

    fn newer(path: &Path, version: u32) -> Unreadable {
        let advice = "which is newer than this Crownhead: update Crownhead";
        Unreadable::refused(path, format!("has format {version}, {advice}"))
    }
}

pub fn state_bytes(state: &State, game: &impl Encoding) -> Vec<u8> {
    envelope::seal(STATE, 3, binary::encode(&v3::State::of(state, game)))
}

pub fn shard_bytes(shard: &Shard) -> Vec<u8> {
    envelope::seal(SHARD, 2, binary::encode(&v2::Shard::of(shard)))
}

pub fn read_state(path: &Path) -> Result<State, Unreadable> {
    let bytes = read(path, STATE)?;
    let file = open(path, STATE, &bytes)?;
    let too_new = |error| Unreadable::refused(path, format!("cannot be resumed: {error}"));
    match file.version {
        1 => decode(path, file).map(v1::State::live),
        2 => decode::<v2::State>(path, file)?.live().map_err(too_new),
        3 => decode::<v3::State>(path, file)?.live().map_err(too_new),
        later => Err(Unreadable::newer(path, later)),
    }
}

pub fn read_shard(path: &Path) -> Result<Shard, Unreadable> {
    let bytes = read(path, SHARD)?;
    let file = open(path, SHARD, &bytes)?;
    match file.version {
        1 => decode(path, file).map(v1::Shard::live),
        2 => decode(path, file).map(v2::Shard::live),
        later => Err(Unreadable::newer(path, later)),
    }
}

fn read(path: &Path, kind: &Magic) -> Result<Vec<u8>, Unreadable> {
    let file = File::open(path).map_err(|error| match error.kind() {
        io::ErrorKind::NotFound => Unreadable::Damaged(format!("{} is missing", path.display())),
        _ => Unreadable::Fatal(at("read", path)(error)),
    })?;
    envelope::read(kind, file, LARGEST as u64).map_err(|error| Unreadable::damaged(path, error))
}

fn open<'a>(
    path: &Path,
    kind: &Magic,
    bytes: &'a [u8],
) -> Result<envelope::Opened<'a>, Unreadable> {
    let cause = |damage| match damage {
        Damage::OtherKind => "it is not the kind of file that its name says",
        Damage::Checksum => "its checksum does not match",
    };
    envelope::open(kind, bytes).map_err(|damage| Unreadable::damaged(path, cause(damage)))
}

/// The checksum holds, so whatever does not fit now was written that way.
fn decode<T: DeserializeOwned>(path: &Path, file: envelope::Opened) -> Result<T, Unreadable> {
    binary::decode::<T, LARGEST>(file.contents).ok_or_else(|| {
        let advice = "use the Crownhead that wrote it";
        let reason = format!("is whole, but not laid out as format {}: {advice}", file.version);
        Unreadable::refused(path, reason)
    })
}

#[cfg(test)]
mod tests;
