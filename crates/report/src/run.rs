//! Loads a run folder into the curves and totals that a report shows.

use std::path::{Path, PathBuf};

use crate::charts::CHARTS;
use crate::config_file::RunConfigFile;
use crate::curve::Curve;
use crate::matches::{MatchScore, Pairing, Sides};
use crate::{Change, FavouriteOpening, LoadError, Metrics, Strength, reader};

/// Larger values are not drawn, since their sums could overflow. Only a diverged run has any.
const MAX_MAGNITUDE: f64 = 1e100;
/// The log records times to a millisecond, so a shorter run would have a length of zero.
const MIN_RUN_SECONDS: f64 = 0.001;

/// What a report shows of a run folder.
#[derive(Clone, Debug)]
pub struct RunLog {
    folder: PathBuf,
    name: String,
    pub(crate) config: RunConfigFile,
    pub(crate) changes: Vec<Change>,
    /// The newest round, for its counters.
    pub(crate) latest: Metrics,
    /// For each of the [`CHARTS`], one curve for each of its lines.
    pub(crate) curves: Vec<Vec<Curve>>,
    pub(crate) pairings: Vec<Pairing>,
    /// The newest match, and the training time at which it was played.
    pub(crate) strength: Option<(Strength, f64)>,
    /// The newest favourite openings, each with the training time at which it became a favourite.
    pub(crate) openings: Vec<(FavouriteOpening, f64)>,
}

impl RunLog {
    /// Reads a run folder's `metrics.jsonl`, `config.toml` and `changes.jsonl`. The run may still
    /// be training.
    pub fn load(folder: impl AsRef<Path>) -> Result<RunLog, LoadError> {
        let folder = folder.as_ref();
        let metrics = folder.join("metrics.jsonl");
        let config = folder.join("config.toml");
        if !folder.is_dir() || matches!(metrics.try_exists(), Ok(false)) {
            return Err(LoadError::NoRun(folder.to_owned()));
        }
        let mut run = RunLog {
            folder: folder.to_owned(),
            name: folder_name(folder),
            config: RunConfigFile::load(&config)
                .map_err(|cause| LoadError::Unreadable { path: config, cause })?,
            changes: Change::load(folder)?,
            latest: Metrics::default(),
            curves: CHARTS.iter().map(|chart| vec![Curve::new(); chart.lines.len()]).collect(),
            pairings: Vec::new(),
            strength: None,
            openings: Vec::new(),
        };
        reader::for_each_round(&metrics, |round| run.add(round))?;
        Ok(run)
    }

    /// Merges the runs of one config on several seeds, by averaging their curves and their scores
    /// in each pairing. Each run's times are scaled so that it ends at the runs' mean duration.
    pub(crate) fn pooled(name: &str, runs: &[RunLog]) -> Option<RunLog> {
        let mut pooled = RunLog { name: name.to_owned(), ..runs.first()?.clone() };
        pooled.config.values.remove("run.seed");
        let seconds = runs.iter().map(|run| run.latest.seconds).sum::<f64>() / runs.len() as f64;
        pooled.latest.seconds = seconds;
        let time_scale = |run: &RunLog| seconds / run.latest.seconds.max(MIN_RUN_SECONDS);
        for (chart, curves) in pooled.curves.iter_mut().enumerate() {
            for (line, curve) in curves.iter_mut().enumerate() {
                *curve =
                    Curve::mean(runs.iter().map(|run| (&run.curves[chart][line], time_scale(run))));
            }
        }
        pooled.changes.clear();
        pooled.pairings.clear();
        for run in runs {
            for pairing in &run.pairings {
                // A match's interval says nothing of how seeds differ, so their mean has none.
                let scaled = |it: &MatchScore| MatchScore {
                    seconds: time_scale(run) * it.seconds,
                    interval: None,
                    ..*it
                };
                pooled.matches_of(&pairing.sides).extend(pairing.matches.iter().map(scaled));
            }
        }
        for pairing in &mut pooled.pairings {
            pairing.matches.sort_by(|one, other| one.seconds.total_cmp(&other.seconds));
        }
        Some(pooled)
    }

    /// The run's folder name, or its whole path if another of `runs` has the same name.
    pub(crate) fn display_name(&self, runs: &[RunLog]) -> String {
        let shared = runs.iter().filter(|other| other.name == self.name).count() > 1;
        if shared { self.folder.display().to_string() } else { self.name.clone() }
    }

    fn add(&mut self, mut round: Metrics) {
        // The time axis must not turn back, even if the clock of a resumed run did.
        round.seconds = round.seconds.clamp(self.latest.seconds, MAX_MAGNITUDE);
        let lines = CHARTS.iter().flat_map(|chart| chart.lines);
        for (line, curve) in lines.zip(self.curves.iter_mut().flatten()) {
            if let Some(value) = (line.value)(&round).filter(|value| value.abs() < MAX_MAGNITUDE) {
                curve.add(round.seconds, value);
            }
        }
        if let Some(strength) = round.strength.take() {
            self.add_match(strength, round.seconds);
        }
        if !round.openings.is_empty() {
            let with_since = |opening: FavouriteOpening| {
                let known = self.openings.iter().find(|(known, _)| known.moves == opening.moves);
                (opening, known.map_or(round.seconds, |&(_, since)| since))
            };
            self.openings = round.openings.drain(..).map(with_since).collect();
        }
        self.latest = round;
    }

    fn add_match(&mut self, strength: Strength, seconds: f64) {
        let Some(played) = MatchScore::from_strength(&strength, seconds) else { return };
        self.matches_of(&Sides::from_strength(&strength)).push(played);
        self.strength = Some((strength, seconds));
    }

    fn matches_of(&mut self, sides: &Sides) -> &mut Vec<MatchScore> {
        let index = self.pairings.iter().position(|known| known.sides == *sides);
        let index = index.unwrap_or_else(|| {
            self.pairings.push(Pairing { sides: sides.clone(), matches: Vec::new() });
            self.pairings.len() - 1
        });
        &mut self.pairings[index].matches
    }
}

/// The folder's own name, also where the path is `.` or ends in `..`.
fn folder_name(folder: &Path) -> String {
    let resolved = folder.canonicalize().unwrap_or_default();
    let name = folder.file_name().or(resolved.file_name()).unwrap_or(folder.as_os_str());
    name.to_string_lossy().into_owned()
}
