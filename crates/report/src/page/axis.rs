//! Axes, with ticks at round numbers.

use super::format;
use crate::RunLog;
use crate::charts::Scale;

/// An axis has about this many steps between ticks at most, so that its labels fit on a phone.
const MAX_STEPS: f64 = 5.0;
const MINUTE: f64 = 60.0;
const HOUR: f64 = 60.0 * MINUTE;

pub struct Axis {
    low: f64,
    high: f64,
    /// Each tick's value and label.
    pub ticks: Vec<(f64, String)>,
}

impl Axis {
    /// Training time, from the start to `seconds`.
    pub fn time(seconds: f64) -> Axis {
        let high = seconds.max(0.1);
        let (unit, name) = match high / MINUTE {
            ..=2.5 => (1.0, "s"),
            ..=150.0 => (MINUTE, "min"),
            _ => (HOUR, "h"),
        };
        // A run overshoots its budget a little. The extra half step keeps that from changing the
        // ticks.
        let min_step = high / unit / (MAX_STEPS + 0.5);
        let step = if (20.0..=30.0).contains(&min_step) { 30.0 } else { round_step(min_step) };
        let label = |value: f64| match value {
            0.0 => "0".to_owned(),
            _ => format!("{} {name}", format::number(value)),
        };
        let ticks = multiples(step, 0.0, high / unit).map(|value| (value * unit, label(value)));
        Axis { low: 0.0, high, ticks: ticks.collect() }
    }

    /// An axis from a little below −1 to a little above 1, with these ticks.
    pub fn labelled(ticks: Vec<(f64, String)>) -> Axis {
        Axis { low: -1.1, high: 1.1, ticks }
    }

    /// An axis whose range covers these values.
    pub fn values(scale: Scale, values: impl Iterator<Item = f64> + Clone) -> Axis {
        let min = values.clone().reduce(f64::min).unwrap_or(0.0);
        let max = values.reduce(f64::max).unwrap_or(1.0);
        let (min, max) = match scale {
            Scale::Share => (0.0, 1.0),
            Scale::FromZero => (min.min(0.0), max),
            // A nearly flat curve should look flat, and its labels should differ.
            Scale::Fitted | Scale::FittedShare => (min.min(max - max.abs() / 10.0), max),
        };
        let max = if max - min > 1e-100 { max } else { min + 1.0 };
        let step = if scale == Scale::Share { 0.25 } else { round_step((max - min) / MAX_STEPS) };
        let low = (min / step).floor() * step;
        let high = (max / step).ceil() * step;
        let ticks = multiples(step, low, high).map(|value| (value, scale.format(value)));
        Axis { low, high, ticks: ticks.collect() }
    }

    /// How far along the axis a value lies, from 0 to 100.
    pub fn percent_along(&self, value: f64) -> f64 {
        (100.0 * (value - self.low) / (self.high - self.low)).clamp(0.0, 100.0)
    }
}

impl Scale {
    pub fn format(self, value: f64) -> String {
        match self {
            Scale::Share | Scale::FittedShare => format::percent(value),
            Scale::Fitted | Scale::FromZero => format::number(value),
        }
    }
}

/// The smallest of 1, 2 or 5 times a power of ten that is at least `min`.
fn round_step(min: f64) -> f64 {
    let power = 10_f64.powf(min.log10().floor());
    let mut steps = [1.0, 2.0, 5.0].into_iter().map(|factor| factor * power);
    steps.find(|&step| step >= min).unwrap_or(10.0 * power)
}

fn multiples(step: f64, low: f64, high: f64) -> impl Iterator<Item = f64> {
    let first = (low / step).round();
    let all = (0..10).map(move |nth| (first + f64::from(nth)) * step);
    all.take_while(move |&value| value <= high + step / 100.0)
}

/// The training time of the longest run, which is the length of every time axis.
pub fn span(runs: &[RunLog]) -> f64 {
    runs.iter().map(|run| run.latest.seconds).fold(0.0, f64::max)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn labels(axis: Axis) -> String {
        axis.ticks.into_iter().map(|(_, label)| label).collect::<Vec<_>>().join(", ")
    }

    #[test]
    fn time_is_told_in_the_unit_that_suits_it() {
        assert_eq!(labels(Axis::time(20.3)), "0, 5 s, 10 s, 15 s, 20 s");
        assert_eq!(labels(Axis::time(120.2)), "0, 30 s, 60 s, 90 s, 120 s");
        assert_eq!(labels(Axis::time(600.4)), "0, 2 min, 4 min, 6 min, 8 min, 10 min");
        assert_eq!(labels(Axis::time(8.0 * HOUR)), "0, 2 h, 4 h, 6 h, 8 h");
    }

    #[test]
    fn values_get_round_ticks_even_when_they_are_all_the_same() {
        let axis = |scale, values: [f64; 2]| labels(Axis::values(scale, values.into_iter()));
        assert_eq!(axis(Scale::Fitted, [0.62, 1.09]), "0.6, 0.7, 0.8, 0.9, 1, 1.1");
        assert_eq!(axis(Scale::FromZero, [5e5, 7.3e5]), "0, 200k, 400k, 600k, 800k");
        assert_eq!(axis(Scale::FittedShare, [1.0, 1.0]), "90%, 92%, 94%, 96%, 98%, 100%");
        assert_eq!(axis(Scale::FromZero, [0.0, 0.0]), "0, 0.2, 0.4, 0.6, 0.8, 1");
    }
}
