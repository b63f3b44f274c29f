//! Lets a long command shut down cleanly on a signal.

use std::io;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use signal_hook::{consts, flag};

/// Returns a flag that the first Ctrl-C or SIGTERM sets. A second one ends the program at once.
pub fn stop_on_signal() -> io::Result<Arc<AtomicBool>> {
    let stop = Arc::new(AtomicBool::new(false));
    let is_repeat = Arc::new(AtomicBool::new(false));
    for &signal in consts::TERM_SIGNALS {
        flag::register_conditional_shutdown(signal, 128 + signal, is_repeat.clone())?;
        flag::register(signal, is_repeat.clone())?;
        flag::register(signal, stop.clone())?;
    }
    #[cfg(unix)]
    {
        // A logout may send several signals, so SIGHUP sets the flag but is not counted.
        if !is_ignored(consts::SIGHUP) {
            flag::register(consts::SIGHUP, stop.clone())?;
        }
        // By default SIGXFSZ kills. With a handler, a write past the file-size limit just fails.
        flag::register(consts::SIGXFSZ, Arc::default())?;
    }
    Ok(stop)
}

/// Whether the program was started with this signal ignored, as `nohup` does for SIGHUP.
#[cfg(unix)]
#[allow(unsafe_code)]
fn is_ignored(signal: libc::c_int) -> bool {
    // SAFETY: all zeros is a valid `sigaction`, and with no new action the call only fills it in.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}
