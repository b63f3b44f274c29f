//! Runs `crownhead` and `crownhead-play`. The wheel installs them as scripts that call this
//! library, so that it holds their code only once.

use std::ffi::OsString;
use std::io::{self, Write};
use std::process::ExitCode;

use pyo3::prelude::*;

#[pyfunction]
pub fn run_trainer(py: Python<'_>, words: Vec<OsString>) -> u8 {
    status(py.detach(|| crownhead::commands::run(words)))
}

#[pyfunction]
pub fn run_player(py: Python<'_>, words: Vec<OsString>) -> u8 {
    status(py.detach(|| crownhead_play::run(words)))
}

fn status(code: ExitCode) -> u8 {
    // Rust flushes standard output by itself only when its own `main` returns.
    let _ = io::stdout().flush();
    (0..=u8::MAX).find(|&status| ExitCode::from(status) == code).unwrap_or(1)
}
