//! What the results of both kinds of comparison share: their rows of Elo, and their page's file.

use std::io::{self, Write};
use std::path::Path;

use crownhead_arena::statistics::Estimate;
use crownhead_storage::output;

use crate::commands::eval::signed_elo;
use crate::commands::exit;

pub const PAGE_NAME: &str = "comparison.html";

pub fn write_page(path: &Path, page: &str) -> anyhow::Result<()> {
    output::replace(path, crownhead_report::PAGE_FILE, page.as_bytes()).map_err(exit::output)
}

/// Prints each name with its Elo, its interval and its verdict.
pub fn print_rows(out: &mut impl Write, rows: &[(String, Estimate)]) -> io::Result<()> {
    let width = rows.iter().map(|(name, _)| name.chars().count()).max().unwrap_or(0);
    for &(ref name, estimate) in rows {
        let [elo, low, high] = [estimate.value, estimate.low, estimate.high].map(signed_elo);
        let interval = format!("(95%: {low} to {high})");
        writeln!(out, "  {name:width$}  {elo:>5} Elo {interval:19}  {}", verdict(estimate))?;
    }
    Ok(())
}

pub fn verdict(elo: Estimate) -> &'static str {
    if elo.low > 0.0 {
        "better"
    } else if elo.high < 0.0 {
        "worse"
    } else {
        "no difference shown"
    }
}
