//! Writes the fitted effects as text, as JSON and as an HTML page, and the best config as a file.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crownhead_arena::statistics::Estimate;
use crownhead_report::{EffectChart, EffectPoint};
use crownhead_storage::output::{self, FileKind};
use crownhead_train::Config;
use serde::Serialize;
use serde_json::Value;

use super::design::Effect;
use super::factor::FactorLevel;
use crate::commands::compare::results::{self, PAGE_NAME};
use crate::commands::exit;

const BEST_CONFIG_NAME: &str = "best.toml";
const BEST_CONFIG_HEADING: &str = "# The best settings that `crownhead compare --vary` found.";
const BEST_CONFIG: FileKind =
    FileKind { name: "best config", signature: Some(BEST_CONFIG_HEADING) };

/// The results, as `--json` prints them.
#[derive(Serialize)]
pub struct EffectsSummary<'a> {
    game: &'a str,
    player: &'a str,
    runs: usize,
    /// The standard deviation of the runs' Elo around the fit.
    noise: f64,
    effects: Vec<EffectSummary<'a>>,
    config: PathBuf,
    page: PathBuf,
}

#[derive(Serialize)]
struct EffectSummary<'a> {
    key: &'a str,
    best: Value,
    against: Value,
    elo: f64,
    elo_low: f64,
    elo_high: f64,
    #[serde(skip)]
    effect: &'a Effect<'a>,
}

/// Refuses a folder in which the results could not be written, before any training.
pub fn check_files(folder: &Path) -> anyhow::Result<()> {
    output::check(&folder.join(BEST_CONFIG_NAME), BEST_CONFIG).map_err(exit::output)?;
    output::check(&folder.join(PAGE_NAME), crownhead_report::PAGE_FILE).map_err(exit::output)
}

impl<'a> EffectsSummary<'a> {
    pub fn new(
        game: &'a str,
        player: &'a str,
        folder: &Path,
        effects: &'a [Effect<'a>],
        noise: f64,
    ) -> EffectsSummary<'a> {
        // A number or a truth value is given as one, and anything else as text.
        let to_json = |level: &FactorLevel| {
            level.value.parse().unwrap_or_else(|_| level.value.as_str().into())
        };
        let summarize = |effect: &'a Effect<'a>| {
            let (best, elo) = effect.best();
            EffectSummary {
                key: effect.factor.key,
                best: to_json(best),
                against: to_json(&effect.factor.reference),
                elo: elo.value,
                elo_low: elo.low,
                elo_high: elo.high,
                effect,
            }
        };
        EffectsSummary {
            game,
            player,
            runs: effects[0].runs.len(),
            noise,
            effects: effects.iter().map(summarize).collect(),
            config: folder.join(BEST_CONFIG_NAME),
            page: folder.join(PAGE_NAME),
        }
    }

    fn method(&self) -> String {
        let EffectsSummary { runs, player, noise, .. } = self;
        format!("{runs} runs, rated with {player}, which scatter by {noise:.0} Elo around the fit")
    }

    pub fn write_config(&self, best: &Config) -> anyhow::Result<()> {
        let text = format!("{BEST_CONFIG_HEADING}\n{best}");
        output::replace(&self.config, BEST_CONFIG, text.as_bytes()).map_err(exit::output)
    }

    pub fn write_page(&self) -> anyhow::Result<()> {
        let charts: Vec<_> = self.effects.iter().map(|it| chart(it.effect)).collect();
        results::write_page(
            &self.page,
            &crownhead_report::effects(self.game, &charts, &self.method()),
        )
    }

    pub fn print(&self, json: bool) -> anyhow::Result<()> {
        let mut out = io::stdout().lock();
        if json {
            return Ok(writeln!(out, "{}", serde_json::to_string(self)?)?);
        }
        writeln!(out, "The best value of each setting in {}: {}", self.game, self.method())?;
        let row = |EffectSummary { key, effect, .. }: &EffectSummary| {
            let ((best, elo), reference) = (effect.best(), &effect.factor.reference);
            match best == reference {
                true => (format!("{key}: {} stays", best.value), elo),
                false => (format!("{key}: {} -> {}", reference.value, best.value), elo),
            }
        };
        results::print_rows(&mut out, &self.effects.iter().map(row).collect::<Vec<_>>())?;
        writeln!(out, "See each effect: {}", self.page.display())?;
        let (config, run) = (self.config.display(), self.config.with_extension(""));
        Ok(writeln!(out, "Train with them: crownhead train {config} --out {}", run.display())?)
    }
}

fn chart(effect: &Effect) -> EffectChart {
    let point = |(level, elo): (&FactorLevel, Estimate)| EffectPoint {
        value: level.value.clone(),
        place: level.place,
        elo: [elo.low, elo.value, elo.high],
    };
    let factor = effect.factor;
    EffectChart {
        key: factor.key.to_owned(),
        reference: factor.reference.value.clone(),
        is_range: factor.is_range,
        ticks: factor.levels.iter().map(|level| (level.place, level.value.clone())).collect(),
        fit: effect.fit.iter().copied().map(point).collect(),
        best: point(effect.best()),
        runs: effect.runs.iter().map(|&(level, elo)| (level.place, elo)).collect(),
    }
}
