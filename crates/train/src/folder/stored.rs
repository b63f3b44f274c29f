//! The envelope of everything that a run stores for itself. Only this module knows bincode.
//!
//! A file is eight bytes that name its kind, its version, its contents, and a CRC-32 of all that.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::TrainError;
use crate::error::at;

/// The most bytes that a file, or what it decodes to, may have.
const LARGEST: usize = 1 << 31;

pub trait Stored: Serialize + DeserializeOwned {
    const KIND: &[u8; 8];
    const VERSION: u32;
}

pub enum Unreadable {
    /// The run may go on without the file. This names it and says what is wrong.
    Damaged(String),
    /// The file may well be sound, so the run must not go on and remove it.
    Fatal(TrainError),
}

impl Unreadable {
    pub fn damaged(path: &Path, cause: &dyn std::fmt::Display) -> Unreadable {
        Unreadable::Damaged(format!("{} is damaged ({cause})", path.display()))
    }
}

pub fn encode<T: Stored>(value: &T) -> Vec<u8> {
    let mut bytes = [&T::KIND[..], &T::VERSION.to_le_bytes()].concat();
    bincode::serde::encode_into_std_write(value, &mut bytes, bincode::config::standard())
        .expect("plain data");
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    bytes
}

pub fn read<T: Stored>(path: &Path) -> Result<T, Unreadable> {
    let damaged = |cause: &dyn std::fmt::Display| Unreadable::damaged(path, cause);
    let mut bytes = Vec::new();
    let file = File::open(path).map_err(|error| match error.kind() {
        io::ErrorKind::NotFound => Unreadable::Damaged(format!("{} is missing", path.display())),
        _ => Unreadable::Fatal(at("read", path)(error)),
    })?;
    (&file).take(8).read_to_end(&mut bytes).map_err(|error| damaged(&error))?;
    if bytes != T::KIND {
        return Err(damaged(&"it is not the kind of file that its name says"));
    }
    (&file).take(LARGEST as u64).read_to_end(&mut bytes).map_err(|error| damaged(&error))?;
    let checked =
        bytes.split_last_chunk().filter(|(body, sum)| crc32fast::hash(body).to_le_bytes() == **sum);
    let parts = checked.and_then(|(body, _)| body.get(8..)?.split_first_chunk());
    let (version, contents) = parts.ok_or_else(|| damaged(&"its checksum does not match"))?;
    let version = u32::from_le_bytes(*version);
    if version > T::VERSION {
        return Err(Unreadable::Fatal(TrainError::Refused(format!(
            "{} has format {version}, which is newer than this Crownhead: update Crownhead",
            path.display()
        ))));
    }
    let config = bincode::config::standard().with_limit::<LARGEST>();
    // The checksum holds, so whatever does not fit now was written that way.
    match bincode::serde::decode_from_slice(contents, config) {
        Ok((value, used)) if used == contents.len() => Ok(value),
        _ => Err(Unreadable::Fatal(TrainError::Refused(format!(
            "{} is whole, but not laid out as format {version}: use the Crownhead that wrote it",
            path.display()
        )))),
    }
}
