//! Guards a memory-mapped table against changes to its file. Windows does that by itself.

use std::fs::{File, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::sync::Once;

use signal_hook::low_level;

const ANYONE_WRITES: u32 = 0o222;
const LOST_FILE: &[u8] = b"error: a file that was in use, most likely an endgame table, has been \
    overwritten or cut short, or its disk has gone. Run the command again\n";

/// Makes the file read-only. Root can still truncate it, and a read past its new end raises SIGBUS,
/// so this also installs a handler that ends the program with a message.
#[allow(unsafe_code)]
pub fn protect(file: &File) {
    let mode = file.metadata().map_or(0, |found| found.permissions().mode());
    if mode & ANYONE_WRITES != 0 {
        // This fails for another user's file, which can be used all the same.
        let _ = file.set_permissions(Permissions::from_mode(mode & !ANYONE_WRITES));
    }
    static HANDLER: Once = Once::new();
    // SAFETY: the handler calls only `write` and `_exit`, which are async-signal-safe.
    HANDLER.call_once(|| unsafe {
        let _ = low_level::register(libc::SIGBUS, || {
            libc::write(libc::STDERR_FILENO, LOST_FILE.as_ptr().cast(), LOST_FILE.len());
            low_level::exit(1)
        });
    });
}
