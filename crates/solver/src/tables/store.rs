//! The folder in which one set of rules has its tables.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use crownhead_storage::write;
use memmap2::Mmap;

use super::index::Layout;
use super::table::{Bytes, Table, VERSION};

/// Where this user's tables are kept: in the folder that the environment variable `CROWNHEAD_CACHE`
/// names, or else in the system's cache folder, if it has one.
pub fn cache_folder() -> Option<PathBuf> {
    let chosen = std::env::var_os("CROWNHEAD_CACHE").filter(|folder| !folder.is_empty());
    chosen.map(PathBuf::from).or_else(|| Some(dirs::cache_dir()?.join("crownhead")))
}

pub struct Store {
    pub folder: PathBuf,
    rules: u64,
}

impl Store {
    /// The name holds the version, so that two releases can share a cache.
    pub fn new(cache: &Path, rules: u64) -> Store {
        Store { folder: cache.join(format!("endgames-v{VERSION}/{rules:016x}")), rules }
    }

    /// The table, if the folder has a sound one.
    #[allow(unsafe_code)]
    pub fn load(&self, layout: Layout) -> Option<Table> {
        let file = File::open(self.path(&layout)).ok()?;
        #[cfg(unix)]
        super::mapping::protect(&file);
        // SAFETY: a table's file is read-only, and is only ever replaced by another under its name.
        let bytes = unsafe { Mmap::map(&file) }.ok()?;
        Table::open(self.rules, layout, Bytes::Mapped(bytes))
    }

    /// Makes the folder ready. While the answer is kept, other solvers leave this one's files alone.
    pub fn enter(&self) -> io::Result<Option<File>> {
        fs::create_dir_all(&self.folder)?;
        let Ok(folder) = File::open(&self.folder) else { return Ok(None) };
        if folder.try_lock().is_ok() {
            let files = fs::read_dir(&self.folder)?.flatten().map(|file| file.path());
            for left_by_a_kill in files.filter(|path| write::is_unfinished(path)) {
                write::remove(&left_by_a_kill)?;
            }
            folder.unlock()?;
        }
        Ok(folder.lock_shared().ok().map(|()| folder))
    }

    /// Saves the table, and gives it back mapped, so that it holds no memory.
    pub fn save(&self, table: Table) -> io::Result<Table> {
        write::replace_shared(&self.path(&table.layout), &table.bytes)?;
        Ok(self.load(table.layout).unwrap_or(table))
    }

    fn path(&self, layout: &Layout) -> PathBuf {
        self.folder.join(format!("{}.table", layout.material))
    }
}
