use std::io::Write;
use std::path::PathBuf;

use super::exit;

#[derive(clap::Args)]
pub struct Arguments {
    /// The run's folder
    #[arg(value_name = "RUN_DIR")]
    run: PathBuf,
    /// The safetensors file to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
}

pub fn run(arguments: &Arguments) -> anyhow::Result<()> {
    let mut warn = |warning| drop(writeln!(std::io::stderr(), "warning: {warning}"));
    let count = crownhead_train::export_samples(&arguments.run, &arguments.out, &mut warn)
        .map_err(exit::training)?;
    Ok(writeln!(std::io::stdout(), "Wrote {count} samples to {}.", arguments.out.display())?)
}
