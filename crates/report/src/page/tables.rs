//! The parts of the page that are not charts: the totals and the settings.

use std::collections::BTreeSet;

use maud::{Markup, html};

use super::format::{count, duration, number, percent};
use super::plot::LineStyle;
use crate::{RunLog, Strength};

/// Stands for a value that a run does not have.
const ABSENT: &str = "–";
/// The names of the values that [`total_cells`] returns.
const TOTALS: [&str; 4] = ["Latest score", "Training time", "Games", "Optimiser steps"];

/// The totals, as tiles for one run or as a table for several.
pub fn totals(runs: &[RunLog]) -> Markup {
    if let [run] = runs {
        return html! {
            dl.tiles {
                @for (name, cell) in TOTALS.iter().zip(total_cells(run)) {
                    div.card { dt { (name) } dd { (cell) } }
                }
            }
        };
    }
    let names = if runs.is_empty() { &[][..] } else { &TOTALS };
    let head = html! { th { "Run" } @for name in names { th { (name) } } };
    let rows = html! {
        @for (index, run) in runs.iter().enumerate() {
            tr { (run_heading(runs, index)) @for cell in total_cells(run) { td { (cell) } } }
        }
    };
    table(head, rows)
}

/// Each of a run's [`TOTALS`], as a value in bold and a line of detail.
fn total_cells(run: &RunLog) -> [Markup; 4] {
    let latest = &run.latest;
    let window = number(latest.window as f64);
    let score = match &run.strength {
        Some((strength, seconds)) => {
            let Strength { wins, draws, losses, .. } = strength;
            // U+00A0 is a no-break space, and U+2002 is an en space.
            html! {
                b { (percent(strength.score)) }
                (percent(strength.score_low)) "\u{a0}to\u{a0}" (percent(strength.score_high))
                "\u{2002} +" (wins) "\u{a0}=" (draws) "\u{a0}−" (losses)
                br;
                "at " (duration(*seconds)) " against " (strength.opponent)
            }
        }
        None => html! { b { (ABSENT) } "no match yet" },
    };
    [
        score,
        html! { b { (duration(latest.seconds)) } (count(latest.round)) " rounds" },
        html! { b { (count(latest.games)) } (number(latest.samples as f64)) " samples" },
        html! { b { (count(latest.steps)) } (window) " samples in the window" },
    ]
}

/// The settings in which the runs differ, those that were changed, and then each config in full.
pub fn settings(runs: &[RunLog]) -> Markup {
    html! {
        (differences(runs))
        @for run in runs.iter().filter(|run| !run.changes.is_empty()) { (changes(run, runs)) }
        @for run in runs {
            details.card {
                summary { "config.toml of " (run.display_name(runs)) }
                @match run.config.text.trim() {
                    "" => { p.empty { "The folder has no config.toml." } }
                    text => { pre { (text) } }
                }
            }
        }
    }
}

/// A table of the settings in which the runs differ, or nothing if they all agree.
fn differences(runs: &[RunLog]) -> Markup {
    if runs.len() > 1 && runs.iter().any(|run| run.config.values.is_empty()) {
        return html! { p { "They cannot be compared: a config.toml is missing, or is not TOML." } };
    }
    let mut keys: BTreeSet<_> = runs.iter().flat_map(|run| run.config.values.keys()).collect();
    keys.retain(|key| runs.iter().any(|run| setting(run, key) != setting(&runs[0], key)));
    let head = html! {
        th { "Where they differ" } @for index in 0..runs.len() { (run_heading(runs, index)) }
    };
    let rows = html! {
        @for key in &keys {
            tr { th { code { (key) } } @for run in runs { td { (setting(run, key)) } } }
        }
    };
    if keys.is_empty() {
        html! {}
    } else {
        table(head, rows)
    }
}

fn setting<'a>(run: &'a RunLog, key: &str) -> &'a str {
    run.config.values.get(key).map_or(ABSENT, String::as_str)
}

/// A table of the settings that were changed when a run was resumed.
fn changes(run: &RunLog, runs: &[RunLog]) -> Markup {
    let head = html! {
        th { "Changed in " (run.display_name(runs)) } th { "After round" } th { "From" } th { "To" }
    };
    let rows = html! {
        @for change in &run.changes {
            tr {
                th { code { (change.key) } }
                td { (count(change.round)) }
                td { (change.from.as_deref().unwrap_or(ABSENT)) }
                td { (change.to.as_deref().unwrap_or(ABSENT)) }
            }
        }
    };
    table(head, rows)
}

/// A heading cell with a run's name, after a stroke of its colour.
fn run_heading(runs: &[RunLog], index: usize) -> Markup {
    html! { th { (LineStyle::solid(index).swatch()) " " (runs[index].display_name(runs)) } }
}

fn table(head: Markup, rows: Markup) -> Markup {
    html! { div.card.table { table { thead { tr { (head) } } tbody { (rows) } } } }
}
