//! The cards that hold the page's charts: each has a title, a body and a caption.

use maud::{Markup, html};

use super::axis::{Axis, span};
use super::format::{duration, percent};
use super::plot::{LineStyle, Plot};
use super::strength::{self, StrengthChart, StrengthSeries};
use crate::RunLog;
use crate::charts::{CHARTS, Chart, Section};

/// The most openings that a card lists.
const MAX_OPENINGS: usize = 8;
const OPENINGS_CAPTION: &str = "The chance that the newest network opens this way against itself \
                                without a search, and since when the line has been a favourite.";

/// The large card at the top of the page, with the scores against the baseline.
pub fn strength(runs: &[RunLog]) -> Markup {
    let chart = StrengthChart::new(runs);
    let entry = |series: &StrengthSeries| {
        let last = series.points.last()?;
        let score = format!("{} at {}", percent(last.score), duration(last.seconds));
        Some(legend_entry(series.style, &series.label, &score))
    };
    let legend: Vec<_> = chart.series.iter().filter_map(entry).collect();
    let body = html! {
        p.subtitle { (chart.subtitle) }
        (plot_with_legend(strength::TITLE, &chart.plot(), &legend, "No match has been played yet."))
    };
    let are_means = chart.series.iter().flat_map(|it| &it.points).any(|it| it.interval.is_none());
    let caption = if are_means { strength::CAPTION_FOR_MEANS } else { strength::CAPTION };
    card("headline", strength::TITLE, body, caption)
}

/// A card for each chart of a section.
pub fn charts(runs: &[RunLog], section: Section) -> Markup {
    html! {
        @for (index, chart) in CHARTS.iter().enumerate() {
            @if chart.section == section { (chart_card(runs, index, chart)) }
        }
    }
}

fn chart_card(runs: &[RunLog], chart_index: usize, chart: &Chart) -> Markup {
    let mut curves = Vec::new();
    for (index, run) in runs.iter().enumerate() {
        let name = if runs.len() > 1 { run.display_name(runs) } else { String::new() };
        for (dash, (line, curve)) in chart.lines.iter().zip(&run.curves[chart_index]).enumerate() {
            let label = match (&name[..], line.label) {
                ("", "") => "latest".to_owned(),
                (label, "") | ("", label) => label.to_owned(),
                (name, label) => format!("{name}, {label}"),
            };
            curves.push((LineStyle { run: index, dash }, label, curve.points()));
        }
    }
    let values = curves.iter().flat_map(|(_, _, points)| points).map(|&(_, value)| value);
    let mut plot = Plot::new(Axis::time(span(runs)), Axis::values(chart.scale, values));
    let mut legend = Vec::new();
    for (style, label, points) in &curves {
        plot.curve(*style, points);
        if let Some(&(_, latest)) = points.last() {
            legend.push(legend_entry(*style, label, &chart.scale.format(latest)));
        }
    }
    let body = plot_with_legend(chart.title, &plot, &legend, "No round has this figure yet.");
    card("", chart.title, body, chart.caption)
}

/// A card for each run, with its favourite openings as bars.
pub fn openings(runs: &[RunLog]) -> Markup {
    html! {
        @for (index, run) in runs.iter().enumerate() {
            @let title = match runs {
                [_] => "Favourite openings".to_owned(),
                _ => format!("Favourite openings of {}", run.display_name(runs)),
            };
            (card("", &title, opening_bars(run, LineStyle::solid(index)), OPENINGS_CAPTION))
        }
    }
}

fn opening_bars(run: &RunLog, style: LineStyle) -> Markup {
    let mut favourites: Vec<_> = run.openings.iter().collect();
    favourites.sort_by(|(one, _), (other, _)| other.probability.total_cmp(&one.probability));
    let Some((likeliest, _)) = favourites.first() else {
        return html! { p.empty { "No openings have been recorded yet." } };
    };
    let full_width = likeliest.probability.max(f64::MIN_POSITIVE);
    html! {
        ol class={ "openings " (style.classes()) } {
            @for (opening, since) in favourites.iter().take(MAX_OPENINGS) {
                li {
                    i style=(format!("width:{:.1}%", 100.0 * opening.probability / full_width)) {}
                    p { @for played in opening.moves.split(' ') { code { (played) } " " } }
                    span { "since " (duration(*since)) }
                    b { (percent(opening.probability)) }
                }
            }
        }
    }
}

pub fn card(class: &str, title: &str, body: Markup, caption: &str) -> Markup {
    html! { figure class={ "card " (class) } { h3 { (title) } (body) figcaption { (caption) } } }
}

/// A plot under its legend, or the `placeholder` text if there is nothing to show.
pub fn plot_with_legend(title: &str, plot: &Plot, legend: &[Markup], placeholder: &str) -> Markup {
    html! {
        @if legend.is_empty() {
            p.empty { (placeholder) }
        } @else {
            ul.legend { @for entry in legend { (entry) } }
            div.frame {
                svg.plot overflow="visible" role="img" aria-label=(title) { (plot.contents()) }
            }
        }
    }
}

pub fn legend_entry(style: LineStyle, label: &str, latest: &str) -> Markup {
    html! { li { (style.swatch()) span { (label) } b { (latest) } } }
}
