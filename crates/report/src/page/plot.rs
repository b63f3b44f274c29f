//! Draws a chart in SVG.
//!
//! Everything is placed in percent, so that a chart takes any width while its text and strokes keep
//! their size. Empty elements are written `line {}` and never `line;`, which would leave the tag
//! unclosed.

use maud::{Markup, html};

use super::axis::Axis;

pub const PLOT_STYLE: &str = include_str!("plot.css");
/// The number of run colours in `plot.css`.
const COLOURS: usize = 10;
const DASHES: [&str; 3] = ["solid", "dashed", "dotted"];

/// How a curve is drawn: in its run's colour, and with a dash pattern that tells it from the run's
/// other curves.
#[derive(Clone, Copy)]
pub struct LineStyle {
    pub run: usize,
    pub dash: usize,
}

impl LineStyle {
    pub fn solid(run: usize) -> LineStyle {
        LineStyle { run, dash: 0 }
    }

    pub fn classes(self) -> String {
        format!("run{} {}", self.run % COLOURS, DASHES[self.dash % DASHES.len()])
    }

    /// A short stroke for a legend.
    pub fn swatch(self) -> Markup {
        let classes = self.classes();
        html! { svg width="20" height="10" { path class={ "curve " (classes) } d="M1 5h18" {} } }
    }
}

/// A chart's axes, and the shapes drawn so far. Points are given as `(x, value)`, where `x` is
/// usually the training time in seconds.
pub struct Plot {
    across: Axis,
    values: Axis,
    shapes: Vec<Markup>,
}

impl Plot {
    pub fn new(across: Axis, values: Axis) -> Plot {
        Plot { across, values, shapes: Vec::new() }
    }

    /// Draws a dashed horizontal line across the chart.
    pub fn reference_line(&mut self, value: f64) {
        let y = percentage(self.y(value));
        self.shapes.push(html! { line.level x2="100%" y1=(y) y2=(y) {} });
    }

    /// Draws a line through the points, with a dot on the last one.
    pub fn curve(&mut self, style: LineStyle, points: &[(f64, f64)]) {
        let Some(&last) = points.last() else { return };
        self.line(style, points);
        self.dot(style, last);
    }

    pub fn line(&mut self, style: LineStyle, points: &[(f64, f64)]) {
        let (classes, points) = (style.classes(), self.coordinates(points));
        self.shapes
            .push(stretched(html! { polyline class={ "curve " (classes) } points=(points) {} }));
    }

    pub fn dot(&mut self, style: LineStyle, (x, value): (f64, f64)) {
        let (x, y) = (percentage(self.x(x)), percentage(self.y(value)));
        self.shapes
            .push(html! { circle class={ "dot " (style.classes()) } cx=(x) cy=(y) r="3.5" {} });
    }

    /// Shades the area within an outline.
    pub fn band(&mut self, style: LineStyle, outline: &[(f64, f64)]) {
        let (classes, points) = (style.classes(), self.coordinates(outline));
        self.shapes
            .push(stretched(html! { polygon class={ "band " (classes) } points=(points) {} }));
    }

    /// Draws a dot on an error bar. `values` are the lower end, the dot and the upper end.
    pub fn error_bar(&mut self, style: LineStyle, x: f64, values: [f64; 3], tooltip: &str) {
        let x = percentage(self.x(x));
        let [bottom, y, top] = values.map(|value| percentage(self.y(value)));
        self.shapes.push(html! {
            g class={ "measurement " (style.classes()) } {
                title { (tooltip) }
                line x1=(x) x2=(x) y1=(bottom) y2=(top) {}
                circle.dot cx=(x) cy=(y) r="3.5" {}
            }
        });
    }

    /// The grid, labels and shapes, as the contents of an `svg` element. The labels lie outside
    /// that element's box, so it needs `overflow="visible"`.
    pub fn contents(&self) -> Markup {
        html! {
            @for (value, label) in &self.values.ticks {
                @let y = percentage(self.y(*value));
                line.grid x2="100%" y1=(y) y2=(y) {}
                text.value x="-8" y=(y) dy="4" { (label) }
            }
            @for (x, label) in &self.across.ticks {
                text.time x=(percentage(self.x(*x))) y="100%" dy="20" { (label) }
            }
            @for shape in &self.shapes { (shape) }
        }
    }

    fn x(&self, x: f64) -> f64 {
        self.across.percent_along(x)
    }

    fn y(&self, value: f64) -> f64 {
        100.0 - self.values.percent_along(value)
    }

    /// The `points` attribute of a polyline or a polygon.
    fn coordinates(&self, points: &[(f64, f64)]) -> String {
        let pair = |&(x, value)| format!("{:.2},{:.2}", self.x(x), self.y(value));
        points.iter().map(pair).collect::<Vec<_>>().join(" ")
    }
}

/// A coordinate from 0 to 100 as an SVG length, such as `37.50%`.
pub fn percentage(coordinate: f64) -> String {
    format!("{coordinate:.2}%")
}

/// Polylines and polygons take no percentages, so each goes in a square of side 100 that is
/// stretched to fill the chart.
fn stretched(shape: Markup) -> Markup {
    html! { svg viewBox="0 0 100 100" preserveAspectRatio="none" overflow="visible" { (shape) } }
}
