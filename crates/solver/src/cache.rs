//! Keeps a solved table on disk: a signature, a version, a checksum, and the table's bytes.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

const SIGNATURE: &[u8; 8] = b"CROWNEND";
/// Goes up with any change to the tables' layout or values.
const VERSION: u32 = 1;
const HEADER_BYTES: usize = 16;

/// Where this user's tables are kept, if anywhere.
pub fn folder() -> Option<PathBuf> {
    let chosen = std::env::var_os("CROWNHEAD_CACHE").filter(|folder| !folder.is_empty());
    chosen.map(PathBuf::from).or_else(|| Some(dirs::cache_dir()?.join("crownhead")))
}

/// The table, if the folder has a sound one of this length.
pub fn load(folder: &Path, length: usize) -> Option<Vec<u8>> {
    let mut file = File::open(path(folder)).ok()?;
    let (mut stored, mut table) = ([0; HEADER_BYTES], vec![0; length]);
    file.read_exact(&mut stored).ok()?;
    file.read_exact(&mut table).ok()?;
    (header(&table) == stored).then_some(table)
}

/// Writes beside the file's place and renames, so that no reader sees half a table.
pub fn store(folder: &Path, table: &[u8]) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    let mut file = tempfile::NamedTempFile::new_in(folder)?;
    file.write_all(&header(table))?;
    file.write_all(table)?;
    file.as_file().sync_all()?;
    file.persist(path(folder))?;
    Ok(())
}

/// The name holds the version, so that two releases can share a folder.
fn path(folder: &Path) -> PathBuf {
    folder.join(format!("english-endgames-v{VERSION}.bin"))
}

fn header(table: &[u8]) -> Vec<u8> {
    [&SIGNATURE[..], &VERSION.to_le_bytes(), &crc32fast::hash(table).to_le_bytes()].concat()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_flipped_bit_or_missing_tail_is_noticed() {
        let folder = tempfile::tempdir().unwrap();
        let (folder, table) = (&folder.path().join("not/there yet"), b"a small table".to_vec());
        assert_eq!(load(folder, table.len()), None);
        store(folder, &table).unwrap();
        assert_eq!(load(folder, table.len()).as_ref(), Some(&table));

        let sound = fs::read(path(folder)).unwrap();
        for place in 0..sound.len() {
            let mut flipped = sound.clone();
            flipped[place] ^= 1 << (place % 8);
            for damaged in [&flipped, &sound[..place]] {
                fs::write(path(folder), damaged).unwrap();
                assert_eq!(load(folder, table.len()), None, "at byte {place}");
            }
        }
    }
}
