//! The `crownhead` command.

use std::process::ExitCode;

// The learner makes and drops large tensors all the time, which the system's allocator turns into
// page faults.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    crownhead::commands::run(std::env::args_os().collect())
}
