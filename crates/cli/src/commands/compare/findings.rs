//! What a comparison found: as text, as JSON and as a page.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crownhead_report::{Contender, Run};
use crownhead_storage::output;
use serde::Serialize;

use super::matches::Rating;
use super::variant::Variant;
use crate::commands::eval::signed;
use crate::commands::exit;

/// JSON has no infinity, so an unbounded Elo is `null`.
#[derive(Serialize)]
pub struct Findings<'a> {
    game: &'a str,
    player: &'a str,
    unchanged: Vec<&'a Path>,
    variants: Vec<Finding<'a>>,
    page: PathBuf,
}

#[derive(Serialize)]
struct Finding<'a> {
    changes: &'a [String],
    runs: Vec<&'a Path>,
    games: u64,
    elo: f64,
    elo_low: f64,
    elo_high: f64,
    #[serde(skip)]
    name: String,
}

impl<'a> Findings<'a> {
    /// The first variant is the unchanged config, and has no rating.
    pub fn new(
        game: &'a str,
        player: &'a str,
        folder: &Path,
        variants: &'a [Variant],
        ratings: Vec<Rating>,
    ) -> Findings<'a> {
        let folders = |variant: &'a Variant| variant.runs.iter().map(|run| &*run.folder).collect();
        let finding = |(variant, Rating { elo, games }): (&'a Variant, Rating)| Finding {
            changes: &variant.changes,
            runs: folders(variant),
            games,
            elo: elo.value,
            elo_low: elo.low,
            elo_high: elo.high,
            name: variant.name(),
        };
        Findings {
            game,
            player,
            unchanged: folders(&variants[0]),
            variants: variants[1..].iter().zip(ratings).map(finding).collect(),
            page: folder.join("comparison.html"),
        }
    }

    fn method(&self) -> String {
        let Findings { player, unchanged, variants, .. } = self;
        format!("{} runs each, {} games with {player}", unchanged.len(), variants[0].games)
    }

    pub fn write_page(&self) -> anyhow::Result<()> {
        let load = |folders: &[&Path]| folders.iter().map(Run::load).collect::<Result<Vec<_>, _>>();
        let contender = |finding: &Finding| {
            anyhow::Ok(Contender {
                name: finding.name.clone(),
                runs: load(&finding.runs)?,
                elo: [finding.elo_low, finding.elo, finding.elo_high],
                verdict: finding.verdict(),
            })
        };
        let contenders = self.variants.iter().map(contender).collect::<Result<Vec<_>, _>>()?;
        let page =
            crownhead_report::comparison(&load(&self.unchanged)?, &contenders, &self.method());
        output::replace(&self.page, crownhead_report::PAGE_FILE, page.as_bytes())
            .map_err(exit::output)
    }

    pub fn print(&self, json: bool) -> anyhow::Result<()> {
        let mut out = io::stdout().lock();
        if json {
            return Ok(writeln!(out, "{}", serde_json::to_string(self)?)?);
        }
        writeln!(out, "Against the unchanged config of {}: {}", self.game, self.method())?;
        let width = self.variants.iter().map(|it| it.name.chars().count()).max().unwrap_or(0);
        for finding in &self.variants {
            let [elo, low, high] = [finding.elo, finding.elo_low, finding.elo_high].map(signed);
            let interval = format!("(95%: {low} to {high})");
            let Finding { name, .. } = finding;
            writeln!(out, "  {name:width$}  {elo:>5} Elo {interval:19}  {}", finding.verdict())?;
        }
        Ok(writeln!(out, "See the learning curves: {}", self.page.display())?)
    }
}

impl Finding<'_> {
    fn verdict(&self) -> &'static str {
        if self.elo_low > 0.0 {
            "better"
        } else if self.elo_high < 0.0 {
            "worse"
        } else {
            "no difference shown"
        }
    }
}
