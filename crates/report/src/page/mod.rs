//! The report page.

mod axis;
mod cards;
mod comparison;
mod plot;
mod strength;
mod tables;
mod text;

use std::collections::BTreeSet;

use crownhead_storage::output::FileKind;

use crate::Run;
use crate::charts::Section;
pub use comparison::{Contender, comparison};
use plot::PLOT_STYLE;
pub use strength::strength_svg;
use text::escape;

const PAGE_STYLE: &str = include_str!("page.css");
const FOOTER: &str = "Every chart runs along training time. Rounds that are close in time are \
                      averaged into one point.";

/// The kind of file that holds a report or a comparison.
pub const PAGE_FILE: FileKind =
    FileKind { name: "report", signature: Some(" · Crownhead</title>") };
/// The kind of file that holds the strength chart alone.
pub const CHART_FILE: FileKind =
    FileKind { name: "chart", signature: Some("<title>Strength against training time</title>") };

/// One HTML page with the runs overlaid. It has no script, and loads nothing.
pub fn page(runs: &[Run]) -> String {
    let title = match runs {
        [run] => escape(&run.name_among(runs)),
        [one, other] => escape(&[one, other].map(|run| run.name_among(runs)).join(" and ")),
        _ => format!("{} runs", runs.len()),
    };
    let totals = tables::totals(runs);
    let sections = sections(runs, &cards::openings(runs));
    let main = format!("{totals}\n{sections}");
    document(&format!("Crownhead training report{}", games_of(runs)), &title, &main, FOOTER)
}

/// The charts and the settings. `openings` is markup, which ends the section on self-play.
fn sections(runs: &[Run], openings: &str) -> String {
    let strength = cards::strength(runs);
    let [learning, self_play, throughput] =
        [Section::Learning, Section::SelfPlay, Section::Throughput]
            .map(|section| cards::charts(runs, section));
    let settings = tables::settings(runs);
    format!(
        r#"{strength}
<h2>Learning</h2>
<div class="cards">{learning}</div>
<h2>Self-play</h2>
<div class="cards">{self_play}{openings}</div>
<h2>Throughput</h2>
<div class="cards">{throughput}</div>
<h2>Settings</h2>
{settings}"#
    )
}

/// The runs' games, each after a dot.
fn games_of(runs: &[Run]) -> String {
    let games: BTreeSet<_> =
        runs.iter().filter_map(|run| run.settings.values.get("game")).collect();
    games.iter().map(|game| format!(" · {}", escape(game))).collect()
}

/// All four parts are markup.
fn document(kind: &str, title: &str, main: &str, footer: &str) -> String {
    format!(
        r#"<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{title} · Crownhead</title>
<style>
{PAGE_STYLE}{PLOT_STYLE}</style>
</head>
<body>
<header><p>{kind}</p><h1>{title}</h1></header>
<main>
{main}
</main>
<footer>{footer}</footer>
</body>
</html>
"#
    )
}
