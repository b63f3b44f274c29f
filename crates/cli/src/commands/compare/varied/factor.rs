//! A setting that is varied: the values that it takes, and its terms in the regression.

use anyhow::{Context, bail, ensure};
use crownhead_rules::Random;
use rand::seq::SliceRandom;

use crate::commands::compare::runs::{LoadConfig, digest};

/// Runs are trained at this many values of a range, evenly spread from end to end.
const TRAINED_VALUES: usize = 5;
/// The fit is read at this many values of a range.
const FITTED_VALUES: usize = 41;
const MAX_CHOICES: usize = 8;
/// A range of positive numbers is logarithmic if its top is at least this many times its bottom.
const LOGARITHMIC_RATIO: f64 = 3.0;

pub struct Factor {
    pub key: &'static str,
    /// The values that runs are trained with.
    pub levels: Vec<FactorLevel>,
    /// The values among which the best is sought.
    pub candidates: Vec<FactorLevel>,
    /// The value against which the others are measured: the config's own, or the end of the range
    /// that is nearest to it.
    pub reference: FactorLevel,
    pub is_range: bool,
    /// Whether the config's own value lies outside the range.
    pub leaves_out_config: bool,
}

/// One value of a setting.
#[derive(Clone, Debug, PartialEq)]
pub struct FactorLevel {
    /// The value as `--set` takes it.
    pub value: String,
    /// Its place among the values, from −1 to 1.
    pub place: f64,
    /// A range's effect is a parabola, with the terms `place` and `place²`. A list has a term for
    /// each value but its first, which is 1 for that value and 0 for the others.
    pub terms: Vec<f64>,
}

impl Factor {
    /// Reads `KEY=LOW..HIGH` or `KEY=A,B,C`.
    pub fn parse(text: &str, load: LoadConfig) -> anyhow::Result<Factor> {
        let (key, values) = text.split_once('=').context("give KEY=LOW..HIGH or KEY=A,B,C")?;
        // The config reads each value, so that it means what it does everywhere else.
        let read = |value: &str| {
            let config = load(&[format!("{key}={}", value.trim())])?;
            config.settings().get(key).context("that setting cannot be varied")
        };
        let ends = values.split_once("..").filter(|_| !values.contains([',', '/', '\\']));
        ensure!(ends.is_none() || !values.contains("..."), "a range has two dots: LOW..HIGH");
        let given = ends.map_or_else(|| values.split(',').collect(), |(low, high)| vec![low, high]);
        ensure!(given.len() < MAX_CHOICES, "a list has at most {} values", MAX_CHOICES - 1);
        let given = given.into_iter().map(read).collect::<anyhow::Result<Vec<_>>>()?;
        ensure!(given[0].0 != "run.seed", "every run has a seed of its own already");
        let Some((key, own)) = load(&[])?.settings().get(key) else {
            bail!("the config has no value to measure against: give it one with --set");
        };
        let given: Vec<_> = given.into_iter().map(|(_, value)| value).collect();
        if ends.is_none() {
            return Factor::from_list(key, &own, given);
        }
        let factor = Factor::from_range(key, &own, [&given[0], &given[1]])?;
        for level in &factor.candidates {
            read(&level.value)
                .context("not every value in the range works, so list them: A,B,C")?;
        }
        Ok(factor)
    }

    fn from_range(key: &'static str, own: &str, [low, high]: [&str; 2]) -> anyhow::Result<Factor> {
        let is_whole = own.parse::<u64>().is_ok();
        let (Ok(own), Ok(low), Ok(high)) = (own.parse::<f64>(), low.parse(), high.parse()) else {
            bail!("only numbers make a range, so list the values: A,B,C");
        };
        ensure!(low < high, "a range goes from a lower number to a higher one");
        let range = NumberRange { low, high, is_whole };
        let levels = range.spread(TRAINED_VALUES);
        ensure!(levels.len() > 2, "the range has only two values, so list them: A,B");
        let reference = range.level(own.clamp(low, high));
        let mut candidates = range.spread(FITTED_VALUES);
        candidates.retain(|level| level.value != reference.value);
        candidates.push(reference.clone());
        candidates.sort_by(|one, other| one.place.total_cmp(&other.place));
        Ok(Factor {
            key,
            levels,
            candidates,
            reference,
            is_range: true,
            leaves_out_config: !(low..=high).contains(&own),
        })
    }

    /// The config's own value is always one of the list's.
    fn from_list(key: &'static str, own: &str, mut values: Vec<String>) -> anyhow::Result<Factor> {
        values.push(own.to_owned());
        values.sort_by(|one, other| match (one.parse::<f64>(), other.parse()) {
            (Ok(one), Ok(other)) => one.total_cmp(&other),
            _ => one.cmp(other),
        });
        values.dedup();
        let last = values.len() - 1;
        ensure!(last > 0, "{own} is the config's value already, so give another");
        let level = |(index, value): (usize, String)| FactorLevel {
            value,
            place: 2.0 * index as f64 / last as f64 - 1.0,
            terms: (1..=last).map(|term| f64::from(term == index)).collect(),
        };
        let levels: Vec<_> = values.into_iter().enumerate().map(level).collect();
        let reference = levels.iter().find(|it| it.value == own).expect("it was added").clone();
        Ok(Factor {
            key,
            candidates: levels.clone(),
            levels,
            reference,
            is_range: false,
            leaves_out_config: false,
        })
    }

    /// The value in the run with this index. Each block of runs takes every value once, in an order
    /// of its own. No draw depends on the number of runs, so more can be added later.
    pub fn draw(&self, seed: u64, run: usize) -> &FactorLevel {
        let count = self.levels.len();
        let mut order: Vec<_> = self.levels.iter().collect();
        order.shuffle(&mut Random::stream(seed, &[digest(self.key), (run / count) as u64]));
        order[run % count]
    }

    pub fn change(&self, level: &FactorLevel) -> String {
        format!("{}={}", self.key, level.value)
    }
}

struct NumberRange {
    low: f64,
    high: f64,
    is_whole: bool,
}

impl NumberRange {
    fn is_logarithmic(&self) -> bool {
        self.low > 0.0 && self.high >= LOGARITHMIC_RATIO * self.low
    }

    fn level(&self, number: f64) -> FactorLevel {
        let NumberRange { low, high, .. } = *self;
        let share = match self.is_logarithmic() {
            true => (number / low).ln() / (high / low).ln(),
            false => (number - low) / (high - low),
        };
        let place = 2.0 * share - 1.0;
        FactorLevel { value: number.to_string(), place, terms: vec![place, place * place] }
    }

    /// Up to `count` round numbers, evenly spread from end to end.
    fn spread(&self, count: usize) -> Vec<FactorLevel> {
        let NumberRange { low, high, .. } = *self;
        let inner = (1..count - 1).map(|index| {
            let share = index as f64 / (count - 1) as f64;
            let (number, scale) = match self.is_logarithmic() {
                true => (low * (high / low).powf(share), low * (high / low).powf(share)),
                false => (low + (high - low) * share, high - low),
            };
            // Two significant digits of the scale are finer than any fit can tell apart.
            let decimals = 1 - scale.log10().floor() as i32;
            let decimals = if self.is_whole { decimals.min(0) } else { decimals };
            let rounded = format!("{}e{}", (number * 10f64.powi(decimals)).round(), -decimals);
            rounded.parse().unwrap_or(number).clamp(low, high)
        });
        let mut numbers: Vec<f64> = [low].into_iter().chain(inner).chain([high]).collect();
        numbers.dedup();
        numbers.into_iter().map(|number| self.level(number)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn values(factor: &Factor) -> String {
        factor.levels.iter().map(|level| &*level.value).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn a_range_has_round_values_on_the_scale_that_suits_it() {
        let range = |own, ends| values(&Factor::from_range("a.b", own, ends).unwrap());
        assert_eq!(range("0.003", ["0.001", "0.01"]), "0.001 0.0018 0.0032 0.0056 0.01");
        assert_eq!(range("0.85", ["0.0", "1.0"]), "0 0.3 0.5 0.8 1");
        assert_eq!(range("0.99", ["0.99", "0.998"]), "0.99 0.992 0.994 0.996 0.998");
        assert_eq!(range("48", ["16", "256"]), "16 32 64 130 256");
        assert_eq!(range("1", ["0", "2"]), "0 1 2");
    }

    #[test]
    fn the_reference_is_the_configs_value_or_the_nearest_end() {
        let reference = |own| Factor::from_range("a.b", own, ["10", "20"]).unwrap().reference;
        assert_eq!((&*reference("15").value, reference("15").place), ("15", 0.0));
        assert_eq!((&*reference("48").value, reference("48").place), ("20", 1.0));
        let list = Factor::from_list("a.b", "256", vec!["1024".into(), "128".into()]).unwrap();
        assert_eq!((&*values(&list), &list.reference.terms[..]), ("128 256 1024", &[1.0, 0.0][..]));
    }

    #[test]
    fn every_value_is_drawn_equally_often_and_in_another_order_for_each_key() {
        let drawn = |key| {
            let factor = Factor::from_range(key, "1", ["0", "4"]).unwrap();
            (0..20).map(|run| factor.draw(1, run).value.clone()).collect::<String>()
        };
        assert!("01234".chars().all(|value| drawn("a.b").matches(value).count() == 4));
        assert_ne!(drawn("a.b"), drawn("a.c"));
    }
}
