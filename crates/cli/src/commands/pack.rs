use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, ensure};
use crownhead_net::Model;

use super::exit;

#[derive(clap::Args)]
pub struct Arguments {
    /// A model file, or a run's folder
    model: PathBuf,
    /// The model file to write, which must not exist yet
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
}

pub fn run(Arguments { model, out }: &Arguments) -> anyhow::Result<()> {
    let shown = out.display();
    // The small form is rounded, so it must never take the place of a model that is not.
    ensure!(!out.exists(), "{shown} exists: remove it, or choose another --out");
    let bytes = Model::load(model)?.to_small_bytes();
    let written = crownhead_files::write::replace(out, &bytes);
    written.with_context(|| format!("cannot write {shown}")).map_err(exit::failure)?;
    let kilobytes = bytes.len().div_ceil(1000);
    Ok(writeln!(std::io::stdout(), "Wrote {shown}, of {kilobytes} kB.")?)
}
