//! The page of a comparison that varies settings at once: a chart of each setting's effect.

use maud::{Markup, html};

use super::axis::Axis;
use super::cards::{card, legend_entry, plot_with_legend};
use super::document;
use super::format::signed;
use super::plot::{LineStyle, Plot};
use crate::charts::Scale;

const FOOTER: &str = "Every chart shows Elo. A dot is one run, less the fitted effects of its other \
                      settings. The intervals are 95%, and hold for all of a setting's values at once.";
const FIT: LineStyle = LineStyle { run: 0, dash: 0 };
const RUNS: LineStyle = LineStyle { run: 5, dash: 0 };

/// What the values of one setting are worth. Places along the chart run from −1 to 1.
pub struct EffectChart {
    /// The setting, as `table.key`.
    pub key: String,
    /// The value against which the others are measured.
    pub reference: String,
    /// Whether the values are numbers in a range, and not separate choices.
    pub is_range: bool,
    /// The place and the text of each value that was trained with.
    pub ticks: Vec<(f64, String)>,
    /// The fitted effect, from left to right.
    pub fit: Vec<EffectPoint>,
    /// The point of the fit with the highest Elo.
    pub best: EffectPoint,
    /// The place and the Elo of each run, less the effects of its other settings.
    pub runs: Vec<(f64, f64)>,
}

/// The fitted effect of one value of a setting.
#[derive(Clone)]
pub struct EffectPoint {
    /// The value, as `--set` takes it.
    pub value: String,
    /// Its place along the chart.
    pub place: f64,
    /// The Elo difference as `[low, estimate, high]` of its 95% interval.
    pub elo: [f64; 3],
}

/// One HTML page with the effects of some settings. `method` says how they were measured.
pub fn effects(game: &str, charts: &[EffectChart], method: &str) -> String {
    // All charts share one scale, so that the settings that matter stand out.
    let fitted = charts.iter().flat_map(|chart| &chart.fit).flat_map(|point| point.elo);
    let elos = fitted.chain(charts.iter().flat_map(|chart| &chart.runs).map(|&(_, elo)| elo));
    let main = html! {
        p.subtitle { (method) }
        div.cards {
            @for chart in charts { (effect_card(chart, Axis::values(Scale::FromZero, elos.clone()))) }
        }
    };
    document("Crownhead comparison", [game].into(), "What is each setting worth?", main, FOOTER)
}

fn effect_card(chart: &EffectChart, elo_axis: Axis) -> Markup {
    let mut plot = Plot::new(Axis::labelled(chart.ticks.clone()), elo_axis);
    plot.reference_line(0.0);
    chart.runs.iter().for_each(|&run| plot.dot(RUNS, run));
    if chart.is_range {
        let [low, middle, high] =
            [0, 1, 2].map(|end| chart.fit.iter().map(move |point| (point.place, point.elo[end])));
        plot.band(FIT, &low.chain(high.rev()).collect::<Vec<_>>());
        plot.line(FIT, &middle.collect::<Vec<_>>());
    }
    let marked = if chart.is_range { std::slice::from_ref(&chart.best) } else { &chart.fit };
    for point in marked {
        plot.error_bar(FIT, point.place, point.elo, &format!("{}: {}", point.value, gain(point)));
    }
    let EffectChart { key, reference, best, .. } = chart;
    let legend = legend_entry(FIT, &format!("best at {}", best.value), &gain(best));
    let caption = format!("The dashed line is {key}={reference}.");
    card("", key, plot_with_legend(key, &plot, &[legend], ""), &caption)
}

fn gain(point: &EffectPoint) -> String {
    let [low, elo, high] = point.elo.map(signed);
    format!("{elo} Elo ({low} to {high})")
}
