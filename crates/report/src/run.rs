use std::path::{Path, PathBuf};

use crate::charts::CHARTS;
use crate::curve::Curve;
use crate::matches::{Match, Pairing, Sides};
use crate::settings::Settings;
use crate::{Change, LoadError, Metrics, Opening, Strength, reader};

/// Sums of larger figures could overflow. Only a run that has diverged has any.
const BEYOND_DRAWING: f64 = 1e100;
/// The log has times to a millisecond.
const SHORTEST_RUN: f64 = 0.001;

/// What a report shows of a run folder.
#[derive(Clone, Debug)]
pub struct Run {
    folder: PathBuf,
    name: String,
    pub(crate) settings: Settings,
    pub(crate) changes: Vec<Change>,
    /// The newest round, for its counters.
    pub(crate) latest: Metrics,
    /// For each of the [`CHARTS`], the curves of its figures.
    pub(crate) curves: Vec<Vec<Curve>>,
    pub(crate) pairings: Vec<Pairing>,
    /// The newest match, and the training time at which it was played.
    pub(crate) strength: Option<(Strength, f64)>,
    /// The newest favourite openings, each with the time since which it has been one.
    pub(crate) openings: Vec<(Opening, f64)>,
}

impl Run {
    /// Reads a run folder's `metrics.jsonl`, `config.toml` and `changes.jsonl`. The run may still
    /// be training.
    pub fn load(folder: impl AsRef<Path>) -> Result<Run, LoadError> {
        let folder = folder.as_ref();
        let metrics = folder.join("metrics.jsonl");
        let config = folder.join("config.toml");
        if !folder.is_dir() || matches!(metrics.try_exists(), Ok(false)) {
            return Err(LoadError::NoRun(folder.to_owned()));
        }
        let mut run = Run {
            folder: folder.to_owned(),
            name: last_name(folder),
            settings: Settings::load(&config)
                .map_err(|cause| LoadError::Unreadable { path: config, cause })?,
            changes: Change::load(folder)?,
            latest: Metrics::default(),
            curves: CHARTS.iter().map(|chart| vec![Curve::new(); chart.figures.len()]).collect(),
            pairings: Vec::new(),
            strength: None,
            openings: Vec::new(),
        };
        reader::for_each_round(&metrics, |round| run.add(round))?;
        Ok(run)
    }

    /// Runs of one config on several seeds, as if they were one: the mean of their curves, and of
    /// their scores in each pairing. Each is stretched to their mean time, so that all reach the end.
    pub(crate) fn pooled(name: &str, runs: &[Run]) -> Option<Run> {
        let mut pooled = Run { name: name.to_owned(), ..runs.first()?.clone() };
        pooled.settings.values.remove("run.seed");
        let seconds = runs.iter().map(|run| run.latest.seconds).sum::<f64>() / runs.len() as f64;
        pooled.latest.seconds = seconds;
        let factor = |run: &Run| seconds / run.latest.seconds.max(SHORTEST_RUN);
        for (chart, curves) in pooled.curves.iter_mut().enumerate() {
            for (figure, curve) in curves.iter_mut().enumerate() {
                *curve =
                    Curve::mean(runs.iter().map(|run| (&run.curves[chart][figure], factor(run))));
            }
        }
        pooled.changes.clear();
        pooled.pairings.clear();
        for run in runs {
            for pairing in &run.pairings {
                // A match's interval says nothing of how seeds differ, so their mean has none.
                let stretched =
                    |it: &Match| Match { seconds: factor(run) * it.seconds, interval: None, ..*it };
                pooled.matches_of(&pairing.sides).extend(pairing.matches.iter().map(stretched));
            }
        }
        for pairing in &mut pooled.pairings {
            pairing.matches.sort_by(|one, other| one.seconds.total_cmp(&other.seconds));
        }
        Some(pooled)
    }

    /// What to call the run beside others: its folder's name, or its path if another has that name.
    pub(crate) fn name_among(&self, runs: &[Run]) -> String {
        let shared = runs.iter().filter(|other| other.name == self.name).count() > 1;
        if shared { self.folder.display().to_string() } else { self.name.clone() }
    }

    fn add(&mut self, mut round: Metrics) {
        // The time axis must not turn back, even if the clock of a resumed run did.
        round.seconds = round.seconds.clamp(self.latest.seconds, BEYOND_DRAWING);
        let figures = CHARTS.iter().flat_map(|chart| chart.figures);
        for (figure, curve) in figures.zip(self.curves.iter_mut().flatten()) {
            if let Some(value) = (figure.of)(&round).filter(|value| value.abs() < BEYOND_DRAWING) {
                curve.add(round.seconds, value);
            }
        }
        if let Some(strength) = round.strength.take() {
            self.add_match(strength, round.seconds);
        }
        if !round.openings.is_empty() {
            let dated = |opening: Opening| {
                let known = self.openings.iter().find(|(known, _)| known.moves == opening.moves);
                (opening, known.map_or(round.seconds, |&(_, since)| since))
            };
            self.openings = round.openings.drain(..).map(dated).collect();
        }
        self.latest = round;
    }

    fn add_match(&mut self, strength: Strength, seconds: f64) {
        let Some(played) = Match::of(&strength, seconds) else { return };
        self.matches_of(&Sides::of(&strength)).push(played);
        self.strength = Some((strength, seconds));
    }

    fn matches_of(&mut self, sides: &Sides) -> &mut Vec<Match> {
        let place = self.pairings.iter().position(|known| known.sides == *sides);
        let place = place.unwrap_or_else(|| {
            self.pairings.push(Pairing { sides: sides.clone(), matches: Vec::new() });
            self.pairings.len() - 1
        });
        &mut self.pairings[place].matches
    }
}

/// The folder's own name, also where the path is `.` or ends in `..`.
fn last_name(folder: &Path) -> String {
    let resolved = folder.canonicalize().unwrap_or_default();
    let name = folder.file_name().or(resolved.file_name()).unwrap_or(folder.as_os_str());
    name.to_string_lossy().into_owned()
}
