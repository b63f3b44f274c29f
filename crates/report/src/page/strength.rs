//! The headline: the score against the baseline over training time.

use super::axis::{Axis, span};
use super::plot::{PLOT_STYLE, Pen, Plot};
use super::text::{count, duration, escape, percent};
use crate::Run;
use crate::charts::Scale;
use crate::matches::{Match, Pairing};

pub const READING: &str = "Above the dashed line the network outplays the baseline; bars are 95% \
                           intervals, and matches close in time are pooled into one point.";

/// Between fewer points than this, a band would claim to know too much.
const FEWEST_FOR_A_BAND: usize = 8;
/// So would a line across more than this share of the time axis.
const WIDEST_GAP: f64 = 1.0 / 3.0;

/// One run's matches against one opponent.
pub struct Series {
    pub pen: Pen,
    /// Not yet escaped.
    pub label: String,
    pub points: Vec<Match>,
}

pub struct StrengthChart {
    /// Who played whom, if that is the same for all series. Not yet escaped.
    pub subtitle: String,
    pub series: Vec<Series>,
    span: f64,
}

impl StrengthChart {
    pub fn of(runs: &[Run]) -> StrengthChart {
        let describe =
            |pairing: &Pairing| format!("{} against {}", pairing.player, pairing.opponent);
        let mut kinds: Vec<_> = runs.iter().flat_map(|run| &run.pairings).map(describe).collect();
        kinds.dedup();
        let span = span(runs);
        let mut series = Vec::new();
        for (number, run) in runs.iter().enumerate() {
            for (dash, pairing) in run.pairings.iter().enumerate() {
                let label = match (runs.len(), kinds.len()) {
                    (_, 1) => run.name_among(runs),
                    (1, _) => describe(pairing),
                    _ => format!("{}: {}", run.name_among(runs), describe(pairing)),
                };
                series.push(Series {
                    pen: Pen { run: number, dash },
                    label,
                    points: pairing.points(span),
                });
            }
        }
        let subtitle = if kinds.len() == 1 { kinds.remove(0) } else { String::new() };
        StrengthChart { subtitle, series, span }
    }

    pub fn plot(&self) -> Plot {
        let mut plot = Plot::new(Axis::time(self.span), Axis::values(Scale::Share, [].into_iter()));
        plot.level(0.5);
        for &Series { pen, ref points, .. } in &self.series {
            let is_near =
                |one: &Match, next: &Match| next.seconds - one.seconds <= WIDEST_GAP * self.span;
            for stretch in points.chunk_by(is_near).filter(|stretch| stretch.len() > 1) {
                join(&mut plot, pen, stretch);
            }
            for point in points {
                let when = duration(point.seconds);
                let games = count(point.games);
                let tip = format!("{when}: {} in {games} games", interval(point));
                plot.measurement(pen, point.seconds, [point.low, point.score, point.high], &tip);
            }
        }
        plot
    }
}

fn join(plot: &mut Plot, pen: Pen, points: &[Match]) {
    if points.len() >= FEWEST_FOR_A_BAND {
        let lows = points.iter().map(|point| (point.seconds, point.low));
        let highs = points.iter().rev().map(|point| (point.seconds, point.high));
        plot.band(pen, &lows.chain(highs).collect::<Vec<_>>());
    }
    let scores: Vec<_> = points.iter().map(|point| (point.seconds, point.score)).collect();
    plot.curve(pen, &scores);
}

/// `65.6% (61.2% to 70%)`.
fn interval(point: &Match) -> String {
    format!("{} ({} to {})", percent(point.score), percent(point.low), percent(point.high))
}

/// The chart of the runs' strength alone, as an SVG file. It follows the reader's light or dark
/// theme.
pub fn strength_svg(runs: &[Run]) -> String {
    const LEGEND_TOP: usize = 388;
    const LEGEND_ROW: usize = 22;
    let chart = StrengthChart::of(runs);
    let entry = |(row, series): (usize, &Series)| {
        let y = LEGEND_TOP + row * LEGEND_ROW;
        let label = escape(&series.label);
        let dated = |last: &Match| format!("{} at {}", interval(last), duration(last.seconds));
        let last = series.points.last().map(dated).unwrap_or_default();
        format!(
            r#"<g transform="translate(24 {y})">{}<text class="entry" x="28" y="10">{label}<tspan class="muted" dx="10">{last}</tspan></text></g>"#,
            series.pen.sample(),
        )
    };
    let legend: String = chart.series.iter().enumerate().map(entry).collect();
    let height = LEGEND_TOP + chart.series.len() * LEGEND_ROW + 12;
    let subtitle = match &chart.subtitle[..] {
        _ if chart.series.is_empty() => "No match has been played yet".to_owned(),
        "" => "Score against the baseline, with 95% intervals".to_owned(),
        pairing => format!("Score of {}, with 95% intervals", escape(pairing)),
    };
    let plot = chart.plot().finish(r#"x="64" y="80" width="700" height="264""#);
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" class="picture" width="800" height="{height}" viewBox="0 0 800 {height}" role="img">
<title>Strength against training time</title>
<style>{PLOT_STYLE}</style>
<rect class="paper" width="800" height="{height}" rx="12"/>
<text class="heading" x="24" y="34">Strength against training time</text>
<text class="muted" x="24" y="55">{subtitle}</text>
{plot}
{legend}
</svg>
"#
    )
}
