//! The cards that hold the page's charts.

use super::axis::{Axis, span};
use super::plot::{Pen, Plot};
use super::strength::{self, Series, StrengthChart};
use super::text::{duration, escape, percent};
use crate::charts::{CHARTS, Chart, Section};
use crate::{Opening, Run};

/// The most openings that a card lists.
const MAX_OPENINGS: usize = 8;

pub fn strength(runs: &[Run]) -> String {
    let chart = StrengthChart::of(runs);
    let entry = |series: &Series| {
        let last = series.points.last()?;
        let score = format!("{} at {}", percent(last.score), duration(last.seconds));
        Some(legend_entry(series.pen, &series.label, &score))
    };
    let legend: String = chart.series.iter().filter_map(entry).collect();
    let subtitle = format!(r#"<p class="subtitle">{}</p>"#, escape(&chart.subtitle));
    let title = "Strength against training time";
    let body = subtitle + &framed(title, chart.plot(), &legend, "No match has been played yet.");
    let are_means = chart.series.iter().flat_map(|it| &it.points).any(|it| it.interval.is_none());
    card(
        "headline",
        title,
        &body,
        if are_means { strength::READING_OF_MEANS } else { strength::READING },
    )
}

/// The charts of a section.
pub fn charts(runs: &[Run], section: Section) -> String {
    let within = CHARTS.iter().enumerate().filter(|(_, chart)| chart.section == section);
    within.map(|(number, chart)| curves(runs, number, chart)).collect()
}

fn curves(runs: &[Run], number: usize, chart: &Chart) -> String {
    let mut curves = Vec::new();
    for (place, run) in runs.iter().enumerate() {
        let name = if runs.len() > 1 { run.name_among(runs) } else { String::new() };
        for (dash, (figure, curve)) in chart.figures.iter().zip(&run.curves[number]).enumerate() {
            let label = match (&name[..], figure.label) {
                ("", "") => "latest".to_owned(),
                (label, "") | ("", label) => label.to_owned(),
                (name, label) => format!("{name}, {label}"),
            };
            curves.push((Pen { run: place, dash }, label, curve.points()));
        }
    }
    let values = curves.iter().flat_map(|(_, _, points)| points).map(|&(_, value)| value);
    let mut plot = Plot::new(Axis::time(span(runs)), Axis::values(chart.scale, values));
    let mut legend = String::new();
    for (pen, label, points) in &curves {
        plot.curve(*pen, points);
        if let Some(&(_, latest)) = points.last() {
            legend += &legend_entry(*pen, label, &chart.scale.write(latest));
        }
    }
    let body = framed(chart.title, plot, &legend, "No round has this figure yet.");
    card("", chart.title, &body, chart.reading)
}

/// A card for each run, with its favourite openings as bars.
pub fn openings(runs: &[Run]) -> String {
    let card = |(place, run): (usize, &Run)| {
        let mut favourites: Vec<_> = run.openings.iter().collect();
        favourites.sort_by(|(one, _), (other, _)| other.probability.total_cmp(&one.probability));
        let bar = |(Opening { moves, probability }, since): &(Opening, f64)| {
            let width = 100.0 * probability / favourites[0].0.probability.max(f64::MIN_POSITIVE);
            format!(
                r#"<li><i style="width:{width:.1}%"></i><p><code>{}</code></p><span>since {}</span><b>{}</b></li>"#,
                escape(moves).replace(' ', "</code> <code>"),
                duration(*since),
                percent(*probability),
            )
        };
        let bars: String = favourites.iter().copied().take(MAX_OPENINGS).map(bar).collect();
        let colour = Pen { run: place, dash: 0 }.classes();
        let body = match &bars[..] {
            "" => empty("No openings have been recorded yet."),
            _ => format!(r#"<ol class="openings {colour}">{bars}</ol>"#),
        };
        let title = match runs {
            [_] => "Favourite openings".to_owned(),
            _ => format!("Favourite openings of {}", escape(&run.name_among(runs))),
        };
        let reading = "The chance that the newest network opens this way against itself without a \
                       search, and since when the line has been a favourite.";
        card("", &title, &body, reading)
    };
    runs.iter().enumerate().map(card).collect()
}

pub fn card(class: &str, title: &str, body: &str, reading: &str) -> String {
    format!(
        "<figure class=\"card {class}\"><h3>{title}</h3>{body}<figcaption>{reading}</figcaption></figure>\n"
    )
}

/// A plot under its legend, or an excuse if there is nothing in them.
fn framed(title: &str, plot: Plot, legend: &str, excuse: &str) -> String {
    if legend.is_empty() {
        return empty(excuse);
    }
    let plot = plot.finish(&format!(r#"role="img" aria-label="{title}""#));
    format!(r#"<ul class="legend">{legend}</ul><div class="frame">{plot}</div>"#)
}

fn legend_entry(pen: Pen, label: &str, latest: &str) -> String {
    format!("<li>{}<span>{}</span><b>{latest}</b></li>", pen.sample(), escape(label))
}

fn empty(excuse: &str) -> String {
    format!(r#"<p class="empty">{excuse}</p>"#)
}
