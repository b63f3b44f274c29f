//! The `crownhead` command.

mod commands;

use std::process::ExitCode;

use clap::Parser;

// The learner makes and drops large tensors all the time, which the system's allocator turns into
// page faults.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Trains and evaluates players of the games on a checkerboard, by self-play.
#[derive(Parser)]
#[command(version)]
struct Arguments {
    #[command(subcommand)]
    command: commands::Command,
}

fn main() -> ExitCode {
    match commands::refuse_stray_url().and_then(|()| Arguments::parse().command.run()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => commands::exit::report(&error),
    }
}
