//! `crownhead report`: draws the progress of runs as an HTML page or an SVG chart.

use std::io::{self, Write};
use std::path::PathBuf;

use crownhead_report::{CHART_FILE, PAGE_FILE, RunLog};
use crownhead_storage::output;

use super::exit;

#[derive(clap::Args)]
pub struct ReportArgs {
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

pub fn run(arguments: &ReportArgs) -> anyhow::Result<()> {
    let runs = arguments.runs.iter().map(RunLog::load).collect::<Result<Vec<_>, _>>()?;
    let page = match (&arguments.out, &arguments.svg, &arguments.runs[..]) {
        (Some(path), _, _) => Some(path.clone()),
        (None, Some(_), _) => None,
        (None, None, [folder]) => Some(folder.join("report.html")),
        (None, None, _) => Some("report.html".into()),
    };
    let page = page.map(|path| (path, PAGE_FILE, crownhead_report::page(&runs)));
    let chart = arguments.svg.clone();
    let chart = chart.map(|path| (path, CHART_FILE, crownhead_report::strength_svg(&runs)));
    for (path, kind, _) in page.iter().chain(&chart) {
        output::check(path, *kind).map_err(exit::output)?;
    }
    for (path, kind, text) in page.iter().chain(&chart) {
        output::replace(path, *kind, text.as_bytes()).map_err(exit::output)?;
        writeln!(io::stdout(), "{}", path.display())?;
    }
    Ok(())
}
