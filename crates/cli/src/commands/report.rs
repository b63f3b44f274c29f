use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use crownhead_report::Run;

use super::exit;

#[derive(clap::Args)]
pub struct Arguments {
    /// Run folders; several are overlaid
    #[arg(required = true, value_name = "RUN_DIR")]
    runs: Vec<PathBuf>,
    /// Where to write the page [default: report.html, in the run folder if there is only one]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Write the strength chart alone, as SVG; the page is then written only with --out
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
}

pub fn run(arguments: &Arguments) -> anyhow::Result<()> {
    let runs = arguments.runs.iter().map(Run::load).collect::<Result<Vec<_>, _>>()?;
    let page = match (&arguments.out, &arguments.svg, &arguments.runs[..]) {
        (Some(path), _, _) => Some(path.clone()),
        (None, Some(_), _) => None,
        (None, None, [folder]) => Some(folder.join("report.html")),
        (None, None, _) => Some("report.html".into()),
    };
    if let Some(path) = &page {
        save(path, &crownhead_report::page(&runs))?;
    }
    if let Some(path) = &arguments.svg {
        save(path, &crownhead_report::strength_svg(&runs))?;
    }
    Ok(())
}

/// Writes the file, and prints its path.
fn save(path: &Path, text: &str) -> anyhow::Result<()> {
    let shown = path.display();
    anyhow::ensure!(!path.is_dir(), "{shown} is a folder: give the name of a file to write");
    match std::fs::write(path, text) {
        Ok(()) => Ok(writeln!(io::stdout(), "{shown}")?),
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
            anyhow::bail!("cannot write {shown}: its folder does not exist")
        }
        Err(error) => Err(exit::failure(anyhow::anyhow!("cannot write {shown}: {error}"))),
    }
}
