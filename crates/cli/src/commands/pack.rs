//! `crownhead pack`: writes a model in its small form, for play.

use std::io::Write;
use std::path::PathBuf;

use crownhead_net::Model;
use crownhead_storage::output::{self, FileKind};

use super::exit;

/// Packing rounds the weights, so it must not overwrite a model. With no signature, only an empty
/// file is ever replaced.
const SMALL_MODEL: FileKind = FileKind { name: "model", signature: None };

#[derive(clap::Args)]
pub struct PackArgs {
    /// A model file, or a run's folder
    model: PathBuf,
    /// The model file to write, which must not exist yet
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
}

pub fn run(PackArgs { model, out }: &PackArgs) -> anyhow::Result<()> {
    let bytes = Model::load(model)?.to_small_bytes();
    output::replace(out, SMALL_MODEL, &bytes).map_err(exit::output)?;
    let kilobytes = bytes.len().div_ceil(1000);
    Ok(writeln!(std::io::stdout(), "Wrote {}, of {kilobytes} kB.", out.display())?)
}
