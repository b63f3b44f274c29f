//! Frames stored or sent bytes with a magic number, a version and a checksum.
//!
//! An envelope is eight bytes that name its kind, a version, the contents, and a CRC-32 of all
//! that. This layout never changes, so any release can read the version that another wrote.

use std::io::{self, Read};

/// The magic number with which an envelope begins, and which names its kind.
pub type Magic = [u8; 8];

/// What a valid envelope holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Opened<'a> {
    /// The version of the contents' layout, which the caller must check.
    pub version: u32,
    /// The contents.
    pub contents: &'a [u8],
}

/// Why bytes are not a valid envelope.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Damage {
    /// The bytes do not begin with the expected magic number.
    OtherKind,
    /// The bytes are corrupted or truncated.
    Checksum,
}

/// Puts the contents in an envelope. It reuses their buffer, since they may be large.
pub fn seal(kind: &Magic, version: u32, contents: Vec<u8>) -> Vec<u8> {
    let front = [kind, &version.to_le_bytes()[..]].concat();
    let mut bytes = contents;
    bytes.reserve_exact(front.len() + size_of::<u32>());
    bytes.splice(..0, front);
    bytes.extend(checksum(&bytes));
    bytes
}

/// Checks an envelope of this kind, and returns its version and contents.
pub fn open<'a>(kind: &Magic, bytes: &'a [u8]) -> Result<Opened<'a>, Damage> {
    let rest = bytes.strip_prefix(kind).ok_or(Damage::OtherKind)?;
    let (version, rest) = rest.split_first_chunk().ok_or(Damage::Checksum)?;
    let (contents, sum) = rest.split_last_chunk().ok_or(Damage::Checksum)?;
    if checksum(&bytes[..bytes.len() - sum.len()]) != *sum {
        return Err(Damage::Checksum);
    }
    Ok(Opened { version: u32::from_le_bytes(*version), contents })
}

/// Reads a file for [`open`]: its magic number and, only if that is right, up to `max_bytes` more.
pub fn read(kind: &Magic, mut file: impl Read, max_bytes: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.by_ref().take(kind.len() as u64).read_to_end(&mut bytes)?;
    if bytes == kind {
        file.take(max_bytes).read_to_end(&mut bytes)?;
    }
    Ok(bytes)
}

/// A header for contents that are used in place, such as an endgame table: the magic number, the
/// version and a CRC-32 of the contents alone. To check a header, compute it again and compare.
pub fn header(kind: &Magic, version: u32, contents: &[u8]) -> Vec<u8> {
    [kind, &version.to_le_bytes()[..], &checksum(contents)].concat()
}

fn checksum(bytes: &[u8]) -> [u8; 4] {
    crc32fast::hash(bytes).to_le_bytes()
}

#[cfg(test)]
mod tests {
    use super::*;

    const KIND: &Magic = b"CRWNTEST";

    /// The expected checksums were computed with zlib.
    #[test]
    fn the_layouts_are_as_documented() {
        assert_eq!(seal(KIND, 2, b"men".into()), b"CRWNTEST\x02\0\0\0men\x3e\x30\xcc\x28");
        assert_eq!(header(KIND, 2, b"men"), b"CRWNTEST\x02\0\0\0\xdc\x52\xce\x0d");
    }

    #[test]
    fn contents_come_back_whole_or_not_at_all() {
        let sealed = seal(KIND, 7, b"kings".into());
        assert_eq!(open(KIND, &sealed), Ok(Opened { version: 7, contents: b"kings" }));
        for index in 0..sealed.len() {
            let mut flipped = sealed.clone();
            flipped[index] ^= 1;
            let damage = if index < KIND.len() { Damage::OtherKind } else { Damage::Checksum };
            assert_eq!(open(KIND, &flipped), Err(damage), "{index}");
            assert_eq!(open(KIND, &sealed[..index]), Err(damage), "{index}");
        }
    }

    #[test]
    fn an_endless_file_is_not_read_to_its_end() {
        assert_eq!(read(KIND, io::repeat(0), 100).unwrap().len(), 8);
        assert_eq!(read(KIND, KIND.chain(io::repeat(0)), 100).unwrap().len(), 108);
    }
}
