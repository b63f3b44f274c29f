use std::fmt::Display;
use std::io::{self, Write};

/// Writes a note or a warning. A closed standard error is no reason to end a match.
pub fn remark(label: &str, text: impl Display) {
    let label = console::style(format!("{label}:")).for_stderr().yellow().bold();
    let _ = writeln!(io::stderr(), "{label} {text}");
}
