//! The page of a comparison: each variant's Elo, and its learning curves over all its seeds.

use maud::{Markup, html};

use super::format::signed;
use super::plot::{LineStyle, percentage};
use super::{cards, document, games, sections};
use crate::RunLog;

const FOOTER: &str = "Every chart runs along training time, and each curve is the mean of a \
                      variant's runs. The Elo's interval takes in the spread between seeds.";
const CAPTION: &str = "The dashed line is the unchanged config. A bar is a 95% interval: if it \
                       crosses the line, these runs do not show a difference.";

/// A variant of a config, and how its runs did against the runs of the unchanged config.
pub struct Contender {
    /// The variant's name on the page.
    pub name: String,
    /// The variant's runs, one for each seed.
    pub runs: Vec<RunLog>,
    /// The Elo difference as `[low, estimate, high]` of its 95% interval. Any may be infinite.
    pub elo: [f64; 3],
    /// The conclusion, in a few words.
    pub verdict: &'static str,
}

/// One HTML page that compares variants of a config. `method` says how the Elo was measured.
pub fn comparison(unchanged: &[RunLog], contenders: &[Contender], method: &str) -> String {
    let variants = contenders.iter().map(|it| RunLog::pooled(&it.name, &it.runs));
    let runs: Vec<_> =
        RunLog::pooled("unchanged", unchanged).into_iter().chain(variants.flatten()).collect();
    let main = html! { (ratings(contenders, method)) (sections(&runs, html! {})) };
    document("Crownhead comparison", games(&runs), "Did the change help?", main, FOOTER)
}

/// A card with each variant's Elo interval as a bar. All bars share one scale, centred on 0 Elo.
fn ratings(contenders: &[Contender], method: &str) -> Markup {
    let finite = contenders.iter().flat_map(|it| it.elo).filter(|elo| elo.is_finite());
    let max_elo = 1.05 * finite.map(f64::abs).fold(1.0, f64::max);
    let x = |elo: f64| percentage(50.0 + 50.0 * (elo / max_elo).clamp(-1.0, 1.0));
    let body = html! {
        p.subtitle { (method) }
        ul.ratings {
            // The unchanged config is run 0, and has that run's colour in the other charts.
            @for (contender, run) in contenders.iter().zip(1..) {
                @let [low, elo, high] = contender.elo;
                li {
                    p {
                        code { (contender.name) }
                        b { (signed(elo)) " Elo" }
                        span { (signed(low)) " to " (signed(high)) ": " (contender.verdict) }
                    }
                    svg class=(LineStyle::solid(run).classes()) width="100%" height="24" {
                        line.level x1="50%" x2="50%" y2="24" {}
                        line.curve x1=(x(low)) x2=(x(high)) y1="12" y2="12" {}
                        circle.dot cx=(x(elo)) cy="12" r="5" {}
                    }
                }
            }
        }
    };
    cards::card("headline", "Strength against the unchanged config", body, CAPTION)
}
