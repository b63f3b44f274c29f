//! Bytes that say what they are and show any damage.
//!
//! An envelope is eight bytes that name its kind, a version, the contents, and a CRC-32 of all that.
//! It is the same in every version, so that any two releases can tell that they differ.

use std::io::{self, Read};

/// The bytes with which an envelope begins.
pub type Magic = [u8; 8];

/// What a sound envelope holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Opened<'a> {
    /// The version of the contents' layout, which the caller must check.
    pub version: u32,
    /// The contents.
    pub contents: &'a [u8],
}

/// Why bytes are not a sound envelope.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Damage {
    /// They do not begin with the kind.
    OtherKind,
    /// They are changed or cut short.
    Checksum,
}

/// Puts the contents in an envelope, in their own buffer, since they may be large.
pub fn seal(kind: &Magic, version: u32, contents: Vec<u8>) -> Vec<u8> {
    let front = [kind, &version.to_le_bytes()[..]].concat();
    let mut bytes = contents;
    bytes.reserve_exact(front.len() + size_of::<u32>());
    bytes.splice(..0, front);
    bytes.extend(checksum(&bytes));
    bytes
}

/// Checks an envelope of this kind.
pub fn open<'a>(kind: &Magic, bytes: &'a [u8]) -> Result<Opened<'a>, Damage> {
    let rest = bytes.strip_prefix(kind).ok_or(Damage::OtherKind)?;
    let (version, rest) = rest.split_first_chunk().ok_or(Damage::Checksum)?;
    let (contents, sum) = rest.split_last_chunk().ok_or(Damage::Checksum)?;
    if checksum(&bytes[..bytes.len() - sum.len()]) != *sum {
        return Err(Damage::Checksum);
    }
    Ok(Opened { version: u32::from_le_bytes(*version), contents })
}

/// A file's bytes, for [`open`]: its kind, and only if that is right, at most `largest` more.
pub fn read(kind: &Magic, mut file: impl Read, largest: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.by_ref().take(kind.len() as u64).read_to_end(&mut bytes)?;
    if bytes == kind {
        file.take(largest).read_to_end(&mut bytes)?;
    }
    Ok(bytes)
}

/// The envelope of a table that is used just as it is read: the kind, the version and a CRC-32 of
/// the contents alone, all in front of them. To check it, make it again and compare.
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

    /// The checksums are zlib's.
    #[test]
    fn the_layouts_are_as_documented() {
        assert_eq!(seal(KIND, 2, b"men".into()), b"CRWNTEST\x02\0\0\0men\x3e\x30\xcc\x28");
        assert_eq!(header(KIND, 2, b"men"), b"CRWNTEST\x02\0\0\0\xdc\x52\xce\x0d");
    }

    #[test]
    fn contents_come_back_whole_or_not_at_all() {
        let sealed = seal(KIND, 7, b"kings".into());
        assert_eq!(open(KIND, &sealed), Ok(Opened { version: 7, contents: b"kings" }));
        for place in 0..sealed.len() {
            let mut flipped = sealed.clone();
            flipped[place] ^= 1;
            let damage = if place < KIND.len() { Damage::OtherKind } else { Damage::Checksum };
            assert_eq!(open(KIND, &flipped), Err(damage), "{place}");
            assert_eq!(open(KIND, &sealed[..place]), Err(damage), "{place}");
        }
    }

    #[test]
    fn an_endless_file_is_not_read_to_its_end() {
        assert_eq!(read(KIND, io::repeat(0), 100).unwrap().len(), 8);
        assert_eq!(read(KIND, KIND.chain(io::repeat(0)), 100).unwrap().len(), 108);
    }
}
