//! Ending a long command in good order.

use std::io;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use signal_hook::{consts, flag};

/// The first Ctrl-C or SIGTERM sets the flag, and a second ends the program at once.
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
        // A logout may send several signals, so a hang-up does not count as a first one.
        if !is_ignored(consts::SIGHUP) {
            flag::register(consts::SIGHUP, stop.clone())?;
        }
        // Left to itself this signal kills. Handled, a write past the file-size limit just fails.
        flag::register(consts::SIGXFSZ, Arc::default())?;
    }
    Ok(stop)
}

/// Whether the program was started deaf to this signal, as `nohup` starts it.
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
