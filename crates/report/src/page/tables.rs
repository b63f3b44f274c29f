//! The parts of the page that are words and figures: the totals, and the settings.

use std::collections::BTreeSet;

use super::plot::Pen;
use super::text::{count, duration, escape, number, percent};
use crate::{Change, Run, Strength};

/// Tiles for one run, or a row for each of several.
pub fn totals(runs: &[Run]) -> String {
    if let [run] = runs {
        let tile = |(name, value, detail)| {
            format!(r#"<div class="card"><dt>{name}</dt><dd><b>{value}</b>{detail}</dd></div>"#)
        };
        return format!(r#"<dl class="tiles">{}</dl>"#, figures(run).map(tile).concat());
    }
    let row = |run| figures(run).map(|(_, value, detail)| format!("<b>{value}</b>{detail}"));
    let heads = runs.first().map(|run| figures(run).map(|(name, _, _)| name.to_owned()));
    let rows = runs.iter().map(row).zip(names(runs)).map(|(cells, name)| (name, cells.to_vec()));
    table("Run", heads.into_iter().flatten(), rows)
}

/// A run's totals: what each is, its value, and a line of detail.
fn figures(run: &Run) -> [(&'static str, String, String); 4] {
    let latest = &run.latest;
    let (score, detail) = match &run.strength {
        Some((strength, seconds)) => {
            let Strength { wins, draws, losses, score, score_low, score_high, .. } = strength;
            let low = percent(*score_low);
            let high = percent(*score_high);
            let record = format!("+{wins}&nbsp;={draws}&nbsp;−{losses}");
            let occasion =
                format!("at {} against {}", duration(*seconds), escape(&strength.opponent));
            (percent(*score), format!("{low}&nbsp;to&nbsp;{high}&ensp; {record}<br>{occasion}"))
        }
        None => ("–".to_owned(), "no match yet".to_owned()),
    };
    [
        ("Latest score", score, detail),
        ("Training time", duration(latest.seconds), format!("{} rounds", count(latest.round))),
        ("Games", count(latest.games), format!("{} samples", number(latest.samples as f64))),
        (
            "Optimiser steps",
            count(latest.steps),
            format!("{} samples in the window", number(latest.window as f64)),
        ),
    ]
}

/// The settings in which the runs differ, those that were changed, and then each config in full.
pub fn settings(runs: &[Run]) -> String {
    let keys: BTreeSet<_> = runs.iter().flat_map(|run| run.settings.values.keys()).collect();
    let row = |key: &String| {
        let value = |run: &Run| run.settings.values.get(key).map_or("–".into(), |it| escape(it));
        let values: Vec<String> = runs.iter().map(value).collect();
        let differ = values.iter().any(|value| *value != values[0]);
        differ.then(|| (format!("<code>{}</code>", escape(key)), values))
    };
    let rows: Vec<_> = keys.into_iter().filter_map(row).collect();
    let config = |run: &Run| {
        let name = escape(&run.name_among(runs));
        let body = match run.settings.text.trim() {
            "" => r#"<p class="empty">The folder has no config.toml.</p>"#.to_owned(),
            text => format!("<pre>{}</pre>", escape(text)),
        };
        format!(
            "<details class=\"card\"><summary>config.toml of {name}</summary>{body}</details>\n"
        )
    };
    let differences = if runs.len() > 1 && runs.iter().any(|run| run.settings.values.is_empty()) {
        Some("<p>They cannot be compared: a config.toml is missing, or is not TOML.</p>".to_owned())
    } else {
        (!rows.is_empty()).then(|| table("Where they differ", names(runs), rows))
    };
    let changes = runs.iter().filter_map(|run| changes(run, runs));
    differences.into_iter().chain(changes).chain(runs.iter().map(config)).collect()
}

/// The settings that were changed on resuming, if any were.
fn changes(run: &Run, runs: &[Run]) -> Option<String> {
    let row = |Change { round, key, from, to }: &Change| {
        let [from, to] = [from, to].map(|value| value.as_deref().map_or("–".into(), escape));
        (format!("<code>{}</code>", escape(key)), vec![count(*round), from, to])
    };
    let corner = format!("Changed in {}", escape(&run.name_among(runs)));
    let heads = ["After round", "From", "To"].into_iter().map(String::from);
    (!run.changes.is_empty()).then(|| table(&corner, heads, run.changes.iter().map(row)))
}

/// Each run's name after a stroke of its colour.
fn names(runs: &[Run]) -> impl Iterator<Item = String> {
    runs.iter().enumerate().map(|(place, run)| {
        format!("{} {}", Pen { run: place, dash: 0 }.sample(), escape(&run.name_among(runs)))
    })
}

fn table(
    corner: &str,
    heads: impl Iterator<Item = String>,
    rows: impl IntoIterator<Item = (String, Vec<String>)>,
) -> String {
    let heads: String = heads.map(|head| format!("<th>{head}</th>")).collect();
    let row = |(head, cells): (String, Vec<String>)| {
        format!("<tr><th>{head}</th><td>{}</td></tr>", cells.join("</td><td>"))
    };
    let rows: String = rows.into_iter().map(row).collect();
    format!(
        r#"<div class="card table"><table><thead><tr><th>{corner}</th>{heads}</tr></thead><tbody>{rows}</tbody></table></div>"#
    )
}
