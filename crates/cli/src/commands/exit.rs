//! How an error ends the program: status 2 for wrong input, 1 for a failure.

use std::io::{self, Write};
use std::process::ExitCode;

use crownhead_storage::output::OutputError;
use crownhead_train::TrainError;

/// Marks an error that is not the fault of the user's input, such as a full disk.
#[derive(Debug, thiserror::Error)]
#[error("{0:#}")]
struct Failure(anyhow::Error);

pub fn failure(error: impl Into<anyhow::Error>) -> anyhow::Error {
    Failure(error.into()).into()
}

pub fn training(error: TrainError) -> anyhow::Error {
    if error.is_input() { error.into() } else { failure(error) }
}

pub fn output(error: OutputError) -> anyhow::Error {
    if error.is_input() { error.into() } else { failure(error) }
}

pub fn status(outcome: anyhow::Result<()>) -> ExitCode {
    outcome.map_or_else(|error| report(&error), |()| ExitCode::SUCCESS)
}

/// Prints the error, and chooses the status. An I/O error with no context comes from writing the
/// results to standard output.
fn report(error: &anyhow::Error) -> ExitCode {
    let output = error.chain().next().and_then(|error| error.downcast_ref::<io::Error>());
    if output.is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe) {
        return ExitCode::SUCCESS;
    }
    let label = console::style("error:").for_stderr().red().bold();
    // If this fails too, there is nobody left to tell.
    let _ = writeln!(io::stderr(), "{label} {error:#}");
    ExitCode::from(if output.is_some() || error.is::<Failure>() { 1 } else { 2 })
}
