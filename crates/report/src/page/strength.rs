//! The strength chart: the score against the baseline over training time.

use maud::{Markup, PreEscaped, html};

use super::axis::{Axis, span};
use super::file_contents;
use super::format::{count, duration, percent};
use super::plot::{LineStyle, PLOT_STYLE, Plot};
use crate::RunLog;
use crate::charts::Scale;
use crate::matches::{MatchScore, Sides};

pub const TITLE: &str = "Strength against training time";
pub const CAPTION: &str = "Above the dashed line the network outplays the baseline. Matches close \
                           in time are averaged into one point, and a bar is a match's 95% interval.";
pub const CAPTION_FOR_MEANS: &str = "Above the dashed line the networks outplay the baseline.";

/// A confidence band is drawn only through at least this many points. Fewer would mislead.
const MIN_BAND_POINTS: usize = 8;
/// No line joins two points that are further apart than this share of the time axis.
const MAX_GAP_SHARE: f64 = 1.0 / 3.0;

/// One run's matches against one opponent.
pub struct StrengthSeries {
    pub style: LineStyle,
    pub label: String,
    pub points: Vec<MatchScore>,
}

pub struct StrengthChart {
    /// Who played whom, if that is the same for all series. Otherwise it is empty.
    pub subtitle: String,
    pub series: Vec<StrengthSeries>,
    /// The length of the time axis, in seconds.
    span: f64,
}

impl StrengthChart {
    pub fn new(runs: &[RunLog]) -> StrengthChart {
        let game = |run: &RunLog| {
            run.config.values.get("game").or(run.config.values.get("rules.name")).cloned()
        };
        let has_one_game = runs.iter().all(|run| game(run) == game(&runs[0]));
        let describe = |run: &RunLog, Sides { player, opponent, opponent_weights }: &Sides| {
            let weights = opponent_weights.as_ref().map(|it| format!(" (weights {it})"));
            let game = game(run).filter(|_| !has_one_game).map(|game| format!(" at {game}"));
            let details: String = weights.into_iter().chain(game).collect();
            format!("{player} against {opponent}{details}")
        };
        let describe_all = |run: &RunLog| {
            run.pairings.iter().map(|it| describe(run, &it.sides)).collect::<Vec<_>>()
        };
        let mut descriptions: Vec<_> = runs.iter().flat_map(describe_all).collect();
        descriptions.dedup();
        let span = span(runs);
        let mut series = Vec::new();
        for (index, run) in runs.iter().enumerate() {
            for (dash, pairing) in run.pairings.iter().enumerate() {
                let label = match (runs.len(), descriptions.len()) {
                    (_, 1) => run.display_name(runs),
                    (1, _) => describe(run, &pairing.sides),
                    _ => format!("{}: {}", run.display_name(runs), describe(run, &pairing.sides)),
                };
                let style = LineStyle { run: index, dash };
                series.push(StrengthSeries { style, label, points: pairing.points(span) });
            }
        }
        let subtitle = if descriptions.len() == 1 { descriptions.remove(0) } else { String::new() };
        StrengthChart { subtitle, series, span }
    }

    pub fn plot(&self) -> Plot {
        let mut plot = Plot::new(Axis::time(self.span), Axis::values(Scale::Share, [].into_iter()));
        plot.reference_line(0.5);
        let max_gap = MAX_GAP_SHARE * self.span;
        for &StrengthSeries { style, ref points, .. } in &self.series {
            let groups = points.chunk_by(|one, next| next.seconds - one.seconds <= max_gap);
            for group in groups.filter(|group| group.len() > 1) {
                connect(&mut plot, style, group);
            }
            for point in points {
                let when = duration(point.seconds);
                let games = count(point.games);
                let tooltip = format!("{when}: {} in {games} games", score_with_interval(point));
                let [low, high] = point.interval.unwrap_or([point.score; 2]);
                plot.error_bar(style, point.seconds, [low, point.score, high], &tooltip);
            }
        }
        plot
    }
}

/// Draws a line through the scores, and a band through their intervals if there are enough.
fn connect(plot: &mut Plot, style: LineStyle, points: &[MatchScore]) {
    let bars: Vec<_> = points.iter().filter_map(|it| Some((it.seconds, it.interval?))).collect();
    if bars.len() >= MIN_BAND_POINTS {
        let lows = bars.iter().map(|&(seconds, [low, _])| (seconds, low));
        let highs = bars.iter().rev().map(|&(seconds, [_, high])| (seconds, high));
        plot.band(style, &lows.chain(highs).collect::<Vec<_>>());
    }
    let scores: Vec<_> = points.iter().map(|point| (point.seconds, point.score)).collect();
    plot.curve(style, &scores);
}

/// A score as text, such as `65.6% (61.2% to 70%)`.
fn score_with_interval(point: &MatchScore) -> String {
    let ends =
        point.interval.map(|[low, high]| format!(" ({} to {})", percent(low), percent(high)));
    percent(point.score) + &ends.unwrap_or_default()
}

/// The chart of the runs' strength alone, as an SVG file. It follows the reader's light or dark
/// theme.
pub fn strength_svg(runs: &[RunLog]) -> String {
    const LEGEND_TOP: usize = 388;
    const LEGEND_ROW_HEIGHT: usize = 22;
    let chart = StrengthChart::new(runs);
    let row_y = |row: usize| LEGEND_TOP + row * LEGEND_ROW_HEIGHT;
    let height = row_y(chart.series.len()) + 12;
    let subtitle = match &chart.subtitle[..] {
        _ if chart.series.is_empty() => "No match has been played yet".to_owned(),
        "" => "Score against the baseline, with 95% intervals".to_owned(),
        pairing => format!("Score of {pairing}, with 95% intervals"),
    };
    file_contents(html! {
        svg xmlns="http://www.w3.org/2000/svg" class="picture" width="800" height=(height)
            viewBox={ "0 0 800 " (height) } role="img"
        {
            title { (TITLE) }
            style { (PreEscaped(PLOT_STYLE)) }
            rect.paper width="800" height=(height) rx="12" {}
            text.heading x="24" y="34" { (TITLE) }
            text.muted x="24" y="55" { (subtitle) }
            svg.plot overflow="visible" x="64" y="80" width="700" height="264" {
                (chart.plot().contents())
            }
            @for (row, series) in chart.series.iter().enumerate() {
                g transform={ "translate(24 " (row_y(row)) ")" } { (legend_row(series)) }
            }
        }
    })
}

fn legend_row(series: &StrengthSeries) -> Markup {
    let describe =
        |last: &MatchScore| format!("{} at {}", score_with_interval(last), duration(last.seconds));
    let latest = series.points.last().map(describe).unwrap_or_default();
    html! {
        (series.style.swatch())
        text.entry x="28" y="10" { (series.label) tspan.muted dx="10" { (latest) } }
    }
}
