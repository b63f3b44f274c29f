//! How an error is shown, and how it ends the program.

use std::io::{self, Write};
use std::process::ExitCode;

pub fn print_error(error: &anyhow::Error) {
    let _ = writeln!(io::stderr(), "{} {error:#}", console::style("error:").for_stderr().red());
}

/// Prints any error, and returns the program's exit code.
pub fn exit_code(outcome: anyhow::Result<ExitCode>) -> ExitCode {
    outcome.unwrap_or_else(|error| exit_with(&error))
}

fn exit_with(error: &anyhow::Error) -> ExitCode {
    // An error about a file has the file's name as its context, so a bare I/O error comes from the
    // standard streams.
    let stream = error.chain().next().and_then(|error| error.downcast_ref::<io::Error>());
    match stream.map(io::Error::kind) {
        Some(io::ErrorKind::BrokenPipe) => ExitCode::SUCCESS,
        kind => {
            print_error(error);
            ExitCode::from(if kind.is_some() { 1 } else { 2 })
        }
    }
}
