//! The page of a comparison: each variant's Elo, and its learning curves over all its seeds.

use super::plot::Pen;
use super::text::escape;
use super::{cards, document, games_of, sections};
use crate::Run;

const FOOTER: &str = "Every chart runs along training time, and each curve is the mean of a \
                      variant's runs. The Elo's interval takes in the spread between seeds.";

/// A variant of a config, and how its runs fared against those of the unchanged one.
pub struct Contender {
    pub name: String,
    pub runs: Vec<Run>,
    /// The interval's lower end, the figure and the upper end. Any may be infinite.
    pub elo: [f64; 3],
    pub verdict: &'static str,
}

/// One HTML page, with no script. `method` says how the Elo was measured.
pub fn comparison(unchanged: &[Run], contenders: &[Contender], method: &str) -> String {
    let variants = contenders.iter().map(|it| Run::pooled(&it.name, &it.runs));
    let runs: Vec<_> =
        Run::pooled("unchanged", unchanged).into_iter().chain(variants.flatten()).collect();
    let ratings = ratings(contenders, &escape(method));
    let main = format!("{ratings}\n{}", sections(&runs, ""));
    let kind = format!("Crownhead comparison{}", games_of(&runs));
    document(&kind, "Did the change help?", &main, FOOTER)
}

fn ratings(contenders: &[Contender], method: &str) -> String {
    let figures = contenders.iter().flat_map(|it| it.elo).filter(|elo| elo.is_finite());
    let reach = 1.05 * figures.map(f64::abs).fold(1.0, f64::max);
    let row = |(contender, run): (&Contender, usize)| {
        let pen = Pen { run, dash: 0 };
        let [left, middle, right] =
            contender.elo.map(|elo| 50.0 + 50.0 * (elo / reach).clamp(-1.0, 1.0));
        let [low, elo, high] = contender.elo.map(signed);
        format!(
            r#"<li><p><code>{}</code><b>{elo} Elo</b><span>{low} to {high}: {}</span></p><svg class="{}" width="100%" height="24"><line class="level" x1="50%" x2="50%" y2="24"/><line class="curve" x1="{left:.2}%" x2="{right:.2}%" y1="12" y2="12"/><circle class="dot" cx="{middle:.2}%" cy="12" r="5"/></svg></li>"#,
            escape(&contender.name),
            contender.verdict,
            pen.classes(),
        )
    };
    let rows: String = contenders.iter().zip(1..).map(row).collect();
    let body = format!(r#"<p class="subtitle">{method}</p><ul class="ratings">{rows}</ul>"#);
    let reading = "The dashed line is the unchanged config. A bar is a 95% interval: if it crosses \
                   the line, these runs do not show a difference.";
    cards::card("headline", "Strength against the unchanged config", &body, reading)
}

fn signed(elo: f64) -> String {
    match elo.round() {
        0.0 => "0".to_owned(),
        whole => format!("{whole:+}").replace('-', "−").replace("inf", "∞"),
    }
}
