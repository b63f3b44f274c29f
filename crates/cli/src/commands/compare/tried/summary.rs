//! Writes the results of a comparison as text, as JSON and as an HTML page.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crownhead_arena::statistics::Estimate;
use crownhead_report::{Contender, RunLog};
use serde::Serialize;

use super::matches::VariantRating;
use super::variant::ConfigVariant;
use crate::commands::compare::results::{self, PAGE_NAME};

/// Each variant's Elo against the unchanged config. In JSON an unbounded Elo is `null`.
#[derive(Serialize)]
pub struct ComparisonSummary<'a> {
    game: &'a str,
    player: &'a str,
    unchanged: Vec<&'a Path>,
    variants: Vec<VariantSummary<'a>>,
    page: PathBuf,
}

#[derive(Serialize)]
struct VariantSummary<'a> {
    changes: &'a [String],
    runs: Vec<&'a Path>,
    games: u64,
    elo: f64,
    elo_low: f64,
    elo_high: f64,
    #[serde(skip)]
    name: String,
    #[serde(skip)]
    estimate: Estimate,
}

impl<'a> ComparisonSummary<'a> {
    /// The first variant is the unchanged config, and has no rating.
    pub fn new(
        game: &'a str,
        player: &'a str,
        folder: &Path,
        variants: &'a [ConfigVariant],
        ratings: Vec<VariantRating>,
    ) -> ComparisonSummary<'a> {
        let folders =
            |variant: &'a ConfigVariant| variant.runs.iter().map(|run| &*run.folder).collect();
        let summarize = |(variant, rating): (&'a ConfigVariant, VariantRating)| VariantSummary {
            changes: &variant.changes,
            runs: folders(variant),
            games: rating.games,
            elo: rating.elo.value,
            elo_low: rating.elo.low,
            elo_high: rating.elo.high,
            name: variant.name(),
            estimate: rating.elo,
        };
        ComparisonSummary {
            game,
            player,
            unchanged: folders(&variants[0]),
            variants: variants[1..].iter().zip(ratings).map(summarize).collect(),
            page: folder.join(PAGE_NAME),
        }
    }

    fn method(&self) -> String {
        let ComparisonSummary { player, unchanged, variants, .. } = self;
        format!("{} runs each, {} games with {player}", unchanged.len(), variants[0].games)
    }

    pub fn write_page(&self) -> anyhow::Result<()> {
        let load =
            |folders: &[&Path]| folders.iter().map(RunLog::load).collect::<Result<Vec<_>, _>>();
        let contender = |variant: &VariantSummary| {
            anyhow::Ok(Contender {
                name: variant.name.clone(),
                runs: load(&variant.runs)?,
                elo: [variant.elo_low, variant.elo, variant.elo_high],
                verdict: results::verdict(variant.estimate),
            })
        };
        let contenders = self.variants.iter().map(contender).collect::<Result<Vec<_>, _>>()?;
        let page =
            crownhead_report::comparison(&load(&self.unchanged)?, &contenders, &self.method());
        results::write_page(&self.page, &page)
    }

    pub fn print(&self, json: bool) -> anyhow::Result<()> {
        let mut out = io::stdout().lock();
        if json {
            return Ok(writeln!(out, "{}", serde_json::to_string(self)?)?);
        }
        writeln!(out, "Against the unchanged config of {}: {}", self.game, self.method())?;
        let rows = self.variants.iter().map(|variant| (variant.name.clone(), variant.estimate));
        results::print_rows(&mut out, &rows.collect::<Vec<_>>())?;
        Ok(writeln!(out, "See the learning curves: {}", self.page.display())?)
    }
}
