//! Keeps tables on disk, in one folder of the cache for each set of rules.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use crownhead_storage::write;
use memmap2::Mmap;

use super::index::TableLayout;
use super::table::{MaterialTable, TableBytes, VERSION};

/// Where this user's tables are kept: in the folder that the environment variable `CROWNHEAD_CACHE`
/// names, or else in the system's cache folder, if it has one.
pub fn cache_folder() -> Option<PathBuf> {
    let chosen = std::env::var_os("CROWNHEAD_CACHE").filter(|folder| !folder.is_empty());
    chosen.map(PathBuf::from).or_else(|| Some(dirs::cache_dir()?.join("crownhead")))
}

/// The folder of the tables for one set of rules.
pub struct TableStore {
    pub folder: PathBuf,
    rules: u64,
}

impl TableStore {
    /// `rules` is the hash of the rules. The folder's path includes the format's version, so that
    /// different releases can share a cache.
    pub fn new(cache: &Path, rules: u64) -> TableStore {
        TableStore { folder: cache.join(format!("endgames-v{VERSION}/{rules:016x}")), rules }
    }

    /// Memory-maps a table, if the folder has a valid one.
    #[allow(unsafe_code)]
    pub fn load(&self, layout: TableLayout) -> Option<MaterialTable> {
        let file = File::open(self.path(&layout)).ok()?;
        #[cfg(unix)]
        super::mmap_guard::protect(&file);
        // SAFETY: a table's file is read-only, and is only ever replaced by another under its name.
        let bytes = unsafe { Mmap::map(&file) }.ok()?;
        MaterialTable::open(self.rules, layout, TableBytes::Mapped(bytes))
    }

    /// Creates the folder and takes a shared lock on it, which lasts until the result is dropped.
    /// If no other process holds the lock, unfinished files from a killed solver are removed first.
    pub fn create_and_lock(&self) -> io::Result<Option<File>> {
        fs::create_dir_all(&self.folder)?;
        let Ok(folder) = File::open(&self.folder) else { return Ok(None) };
        if folder.try_lock().is_ok() {
            let files = fs::read_dir(&self.folder)?.flatten().map(|file| file.path());
            for unfinished in files.filter(|path| write::is_unfinished(path)) {
                write::remove(&unfinished)?;
            }
            folder.unlock()?;
        }
        Ok(folder.lock_shared().ok().map(|()| folder))
    }

    /// Saves the table, and returns it memory-mapped, which frees its memory.
    pub fn save(&self, table: MaterialTable) -> io::Result<MaterialTable> {
        write::replace_shared(&self.path(&table.layout), &table.bytes)?;
        Ok(self.load(table.layout).unwrap_or(table))
    }

    fn path(&self, layout: &TableLayout) -> PathBuf {
        self.folder.join(format!("{}.table", layout.material))
    }
}
