//! How an error is shown, and how it ends the program.

use std::io::{self, Write};
use std::process::ExitCode;

pub fn complain(error: &anyhow::Error) {
    let _ = writeln!(io::stderr(), "{} {error:#}", console::style("error:").for_stderr().red());
}

pub fn status(outcome: anyhow::Result<ExitCode>) -> ExitCode {
    outcome.unwrap_or_else(|error| exit_with(&error))
}

fn exit_with(error: &anyhow::Error) -> ExitCode {
    // Errors about the user's files carry the file's name; a bare one is from our own streams.
    let stream = error.chain().next().and_then(|error| error.downcast_ref::<io::Error>());
    match stream.map(io::Error::kind) {
        Some(io::ErrorKind::BrokenPipe) => ExitCode::SUCCESS,
        kind => {
            complain(error);
            ExitCode::from(if kind.is_some() { 1 } else { 2 })
        }
    }
}
