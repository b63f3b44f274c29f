//! Draws a chart in SVG. Everything is placed in percent, so that a chart takes any width while
//! its text and strokes keep their size.

use super::axis::Axis;

pub const PLOT_STYLE: &str = include_str!("plot.css");
/// The colours that `plot.css` has for runs.
const COLOURS: usize = 10;
const DASHES: [&str; 3] = ["solid", "dashed", "dotted"];

/// How a curve is drawn: its run's colour, and a dash that tells it from the run's other curves.
#[derive(Clone, Copy)]
pub struct Pen {
    pub run: usize,
    pub dash: usize,
}

impl Pen {
    pub fn classes(self) -> String {
        format!("run{} {}", self.run % COLOURS, DASHES[self.dash % DASHES.len()])
    }

    /// A short stroke for a legend, 20 wide and 10 high.
    pub fn sample(self) -> String {
        let classes = self.classes();
        format!(r#"<svg width="20" height="10"><path class="curve {classes}" d="M1 5h18"/></svg>"#)
    }
}

pub struct Plot {
    time: Axis,
    values: Axis,
    markup: String,
}

impl Plot {
    /// An empty grid.
    pub fn new(time: Axis, values: Axis) -> Plot {
        let mut markup = String::new();
        for (value, label) in &values.ticks {
            let y = 100.0 - values.place(*value);
            markup += &format!(r#"<line class="grid" x2="100%" y1="{y:.2}%" y2="{y:.2}%"/>"#);
            markup += &format!(r#"<text class="value" x="-8" y="{y:.2}%" dy="4">{label}</text>"#);
        }
        for (seconds, label) in &time.ticks {
            let x = time.place(*seconds);
            markup += &format!(r#"<text class="time" x="{x:.2}%" y="100%" dy="20">{label}</text>"#);
        }
        Plot { time, values, markup }
    }

    /// A dashed line across the chart.
    pub fn level(&mut self, value: f64) {
        let (_, y) = self.place((0.0, value));
        self.markup += &format!(r#"<line class="level" x2="100%" y1="{y:.2}%" y2="{y:.2}%"/>"#);
    }

    /// A line through points of seconds and value, with a dot on the last.
    pub fn curve(&mut self, pen: Pen, points: &[(f64, f64)]) {
        let Some(&last) = points.last() else { return };
        self.stretch("polyline", &format!("curve {}", pen.classes()), points);
        let (x, y) = self.place(last);
        let classes = pen.classes();
        self.markup +=
            &format!(r#"<circle class="dot {classes}" cx="{x:.2}%" cy="{y:.2}%" r="3.5"/>"#);
    }

    /// A faint area within an outline.
    pub fn band(&mut self, pen: Pen, outline: &[(f64, f64)]) {
        self.stretch("polygon", &format!("band {}", pen.classes()), outline);
    }

    /// A dot on an error bar, which tells more when it is pointed at.
    pub fn measurement(&mut self, pen: Pen, seconds: f64, [low, value, high]: [f64; 3], tip: &str) {
        let [(x, bottom), (_, y), (_, top)] =
            [low, value, high].map(|at| self.place((seconds, at)));
        self.markup += &format!(
            r#"<g class="measurement {}"><title>{tip}</title><line x1="{x:.2}%" x2="{x:.2}%" y1="{bottom:.2}%" y2="{top:.2}%"/><circle class="dot" cx="{x:.2}%" cy="{y:.2}%" r="3.5"/></g>"#,
            pen.classes(),
        );
    }

    /// The chart as an element with these attributes. Its labels stand outside its box.
    pub fn finish(self, attributes: &str) -> String {
        format!(r#"<svg class="plot" overflow="visible" {attributes}>{}</svg>"#, self.markup)
    }

    fn place(&self, (seconds, value): (f64, f64)) -> (f64, f64) {
        (self.time.place(seconds), 100.0 - self.values.place(value))
    }

    /// Shapes take no percentages, so they go in a square of side 100 that is stretched to fit.
    fn stretch(&mut self, shape: &str, classes: &str, points: &[(f64, f64)]) {
        let placed = points.iter().map(|&point| self.place(point));
        let points: Vec<_> = placed.map(|(x, y)| format!("{x:.2},{y:.2}")).collect();
        self.markup += &format!(
            r#"<svg viewBox="0 0 100 100" preserveAspectRatio="none" overflow="visible"><{shape} class="{classes}" points="{}"/></svg>"#,
            points.join(" "),
        );
    }
}
