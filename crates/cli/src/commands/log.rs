//! Progress lines, notes and warnings on standard error.

use std::fmt::Display;
use std::io::{self, Write};

/// Writes a line. A closed standard error is no reason to end a match or a run, so it is ignored.
pub fn line(text: impl Display) {
    let _ = writeln!(io::stderr(), "{text}");
}

pub fn note(text: impl Display) {
    line(format_args!("{} {text}", console::style("note:").for_stderr().yellow().bold()));
}

pub fn warning(text: impl Display) {
    line(format_args!("{} {text}", console::style("warning:").for_stderr().yellow().bold()));
}
