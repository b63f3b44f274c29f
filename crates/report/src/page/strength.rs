//! The headline: the score against the baseline over training time.

use super::axis::{Axis, span};
use super::plot::{PLOT_STYLE, Pen, Plot};
use super::text::{count, duration, escape, percent};
use crate::Run;
use crate::charts::Scale;
use crate::matches::{Match, Sides};

pub const READING: &str = "Above the dashed line the network outplays the baseline. Matches close \
                           in time are averaged into one point, and a bar is a match's 95% interval.";
pub const READING_OF_MEANS: &str = "Above the dashed line the networks outplay the baseline.";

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
        let game = |run: &Run| {
            run.settings.values.get("game").or(run.settings.values.get("rules.name")).cloned()
        };
        let has_one_game = runs.iter().all(|run| game(run) == game(&runs[0]));
        let describe = |run: &Run, Sides { player, opponent, opponent_weights }: &Sides| {
            let weights = opponent_weights.as_ref().map(|it| format!(" (weights {it})"));
            let game = game(run).filter(|_| !has_one_game).map(|game| format!(" at {game}"));
            format!(
                "{player} against {opponent}{}{}",
                weights.unwrap_or_default(),
                game.unwrap_or_default()
            )
        };
        let of_run =
            |run: &Run| run.pairings.iter().map(|it| describe(run, &it.sides)).collect::<Vec<_>>();
        let mut kinds: Vec<_> = runs.iter().flat_map(of_run).collect();
        kinds.dedup();
        let span = span(runs);
        let mut series = Vec::new();
        for (number, run) in runs.iter().enumerate() {
            for (dash, pairing) in run.pairings.iter().enumerate() {
                let label = match (runs.len(), kinds.len()) {
                    (_, 1) => run.name_among(runs),
                    (1, _) => describe(run, &pairing.sides),
                    _ => format!("{}: {}", run.name_among(runs), describe(run, &pairing.sides)),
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
                let [low, high] = point.interval.unwrap_or([point.score; 2]);
                plot.measurement(pen, point.seconds, [low, point.score, high], &tip);
            }
        }
        plot
    }
}

fn join(plot: &mut Plot, pen: Pen, points: &[Match]) {
    let bars: Vec<_> = points.iter().filter_map(|it| Some((it.seconds, it.interval?))).collect();
    if bars.len() >= FEWEST_FOR_A_BAND {
        let lows = bars.iter().map(|&(seconds, [low, _])| (seconds, low));
        let highs = bars.iter().rev().map(|&(seconds, [_, high])| (seconds, high));
        plot.band(pen, &lows.chain(highs).collect::<Vec<_>>());
    }
    let scores: Vec<_> = points.iter().map(|point| (point.seconds, point.score)).collect();
    plot.curve(pen, &scores);
}

/// `65.6% (61.2% to 70%)`.
fn interval(point: &Match) -> String {
    let ends =
        point.interval.map(|[low, high]| format!(" ({} to {})", percent(low), percent(high)));
    percent(point.score) + &ends.unwrap_or_default()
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
