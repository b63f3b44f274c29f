//! `crownhead samples`: exports a run's replay window.

use std::io::Write;
use std::path::{Path, PathBuf};

use crownhead_train::TrainError;

use super::{exit, log};

#[derive(clap::Args)]
pub struct SamplesArgs {
    /// The run's folder
    #[arg(value_name = "RUN_DIR")]
    run: PathBuf,
    /// The safetensors file to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
}

pub fn run(SamplesArgs { run, out }: &SamplesArgs) -> anyhow::Result<()> {
    print_result(crownhead_train::export_samples(run, out, &mut warn), out)
}

#[cfg(feature = "program")]
pub fn run_on<G: crownhead_net::Encoding>(
    game: &G,
    SamplesArgs { run, out }: &SamplesArgs,
) -> anyhow::Result<()> {
    print_result(crownhead_train::export_samples_of(game, run, out, &mut warn), out)
}

fn warn(warning: String) {
    log::line(format_args!("warning: {warning}"));
}

fn print_result(exported: Result<usize, TrainError>, out: &Path) -> anyhow::Result<()> {
    let count = exported.map_err(exit::training)?;
    Ok(writeln!(std::io::stdout(), "Wrote {count} samples to {}.", out.display())?)
}
