//! The report page: one self-contained HTML file.
//!
//! All markup is written with `maud::html!`, which escapes every string that is spliced into it.

mod axis;
mod cards;
mod comparison;
mod effects;
mod format;
mod plot;
mod strength;
mod tables;

use std::collections::BTreeSet;

use crownhead_storage::output::FileKind;
use maud::{DOCTYPE, Markup, PreEscaped, html};

use crate::RunLog;
use crate::charts::Section;
pub use comparison::{Contender, comparison};
pub use effects::{EffectChart, EffectPoint, effects};
use plot::PLOT_STYLE;
pub use strength::strength_svg;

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
pub fn page(runs: &[RunLog]) -> String {
    let title = match runs {
        [run] => run.display_name(runs),
        [one, other] => [one, other].map(|run| run.display_name(runs)).join(" and "),
        _ => format!("{} runs", runs.len()),
    };
    let main = html! { (tables::totals(runs)) (sections(runs, cards::openings(runs))) };
    document("Crownhead training report", games(runs), &title, main, FOOTER)
}

/// The charts and the settings. The `openings` cards go at the end of the self-play section.
fn sections(runs: &[RunLog], openings: Markup) -> Markup {
    html! {
        (cards::strength(runs))
        h2 { "Learning" }
        div.cards { (cards::charts(runs, Section::Learning)) }
        h2 { "Self-play" }
        div.cards { (cards::charts(runs, Section::SelfPlay)) (openings) }
        h2 { "Throughput" }
        div.cards { (cards::charts(runs, Section::Throughput)) }
        h2 { "Settings" }
        (tables::settings(runs))
    }
}

fn games(runs: &[RunLog]) -> BTreeSet<&str> {
    runs.iter().filter_map(|run| run.config.values.get("game")).map(String::as_str).collect()
}

/// A whole page. The line above its title names the `kind` of page and its games.
fn document(kind: &str, games: BTreeSet<&str>, title: &str, main: Markup, footer: &str) -> String {
    file_contents(html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy"
                    content="default-src 'none'; style-src 'unsafe-inline'";
                title { (title) " · Crownhead" }
                style { (PreEscaped(PAGE_STYLE)) (PreEscaped(PLOT_STYLE)) }
            }
            body {
                header { p { (kind) @for game in games { " · " (game) } } h1 { (title) } }
                main { (main) }
                footer { (footer) }
            }
        }
    })
}

/// The markup as the text of a file. XML forbids most control characters even when they are
/// escaped, and `maud` lets them through, so they are replaced here.
fn file_contents(markup: Markup) -> String {
    let is_forbidden =
        |c| matches!(c, '\0'..' ' | '\u{fffe}' | '\u{ffff}') && !"\t\n\r".contains(c);
    markup.into_string().replace(is_forbidden, "\u{fffd}") + "\n"
}
