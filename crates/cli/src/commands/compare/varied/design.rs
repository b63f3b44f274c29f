//! Which values each run is trained with, and the effects that are fitted to the runs' ratings.

use anyhow::{Context, ensure};
use crownhead_arena::statistics::{Estimate, Regression};

use super::factor::{Factor, FactorLevel};
use crate::commands::compare::runs::{LoadConfig, base_seed, seed_change};

const MAX_FACTORS: usize = 20;
const MAX_RUNS: usize = 500;
/// By default there are this many runs for each term of the regression, and `SPARE_RUNS` more.
const RUNS_PER_TERM: usize = 5;
const SPARE_RUNS: usize = 10;
/// The noise is estimated from the runs beyond one for each term. With fewer than this many, the
/// intervals would be too wide to say anything.
const MIN_SPARE_RUNS: usize = 3;

pub struct Design {
    pub factors: Vec<Factor>,
    seed: u64,
    pub runs: usize,
}

/// What the values of one setting are worth, against its reference.
pub struct Effect<'a> {
    pub factor: &'a Factor,
    /// The Elo of each of the factor's candidates.
    pub fit: Vec<(&'a FactorLevel, Estimate)>,
    /// Each run's value, and its Elo less the effects of its other settings.
    pub runs: Vec<(&'a FactorLevel, f64)>,
}

impl Design {
    /// The design for the texts of `--vary`. It is refused if its runs could not give a fit.
    pub fn new(varied: &[String], runs: Option<u16>, load: LoadConfig) -> anyhow::Result<Design> {
        ensure!(varied.len() <= MAX_FACTORS, "give --vary at most {MAX_FACTORS} times");
        let seed = base_seed(&load(&[])?);
        let mut factors: Vec<Factor> = Vec::new();
        for text in varied {
            let factor = Factor::parse(text, load).with_context(|| format!("--vary {text}"))?;
            ensure!(
                factors.iter().all(|it| it.key != factor.key),
                "{} is varied twice",
                factor.key
            );
            factors.push(factor);
        }
        let terms: usize = factors.iter().map(|factor| factor.reference.terms.len()).sum();
        let usual_runs = (RUNS_PER_TERM * terms + SPARE_RUNS).min(MAX_RUNS);
        let design = Design { factors, seed, runs: runs.map_or(usual_runs, usize::from) };
        ensure!(
            design.runs > terms + MIN_SPARE_RUNS
                && design.regression(&vec![0.0; design.runs]).is_some(),
            "{} runs are too few to tell these settings' effects apart: give more --runs, such as {}",
            design.runs,
            usual_runs.max(design.runs + SPARE_RUNS)
        );
        Ok(design)
    }

    /// The varied settings of the run with this index, each as `table.key=value`.
    pub fn changes(&self, run: usize) -> Vec<String> {
        self.factors.iter().map(|factor| factor.change(factor.draw(self.seed, run))).collect()
    }

    pub fn seed_change(&self, run: usize) -> String {
        seed_change(self.seed, run)
    }

    /// The effects that explain these ratings, which are one for each run, and the standard
    /// deviation of what they leave unexplained.
    pub fn fit(&self, ratings: &[f64]) -> (Vec<Effect<'_>>, f64) {
        let regression = self.regression(ratings).expect("the design was checked");
        let mut effects = Vec::new();
        let mut first_term = 1;
        for factor in &self.factors {
            let elo = |level: &FactorLevel| {
                let pairs = level.terms.iter().zip(&factor.reference.terms);
                let changes: Vec<_> = pairs.map(|(term, reference)| term - reference).collect();
                regression.effect(first_term, &changes)
            };
            let partial_residual = |(run, residual)| {
                let level = factor.draw(self.seed, run);
                (level, elo(level).value + residual)
            };
            let runs = regression.residuals().iter().enumerate().map(partial_residual).collect();
            let fit = factor.candidates.iter().map(|level| (level, elo(level))).collect();
            effects.push(Effect { factor, fit, runs });
            first_term += factor.reference.terms.len();
        }
        (effects, regression.noise())
    }

    /// A rating is modelled as a constant plus the effect of each setting, with no interactions.
    fn regression(&self, ratings: &[f64]) -> Option<Regression> {
        let row = |run| {
            let terms = self.factors.iter().flat_map(|factor| &factor.draw(self.seed, run).terms);
            [1.0].iter().chain(terms).copied().collect()
        };
        Regression::fit(&(0..self.runs).map(row).collect::<Vec<_>>(), ratings)
    }
}

impl<'a> Effect<'a> {
    /// The value with the highest fitted Elo. If that is the reference, its Elo is 0, and its interval
    /// reaches to the most that any other value may gain.
    pub fn best(&self) -> (&'a FactorLevel, Estimate) {
        let high = self.fit.iter().map(|(_, elo)| elo.high).fold(0.0, f64::max);
        let unchanged = (&self.factor.reference, Estimate { value: 0.0, low: 0.0, high });
        self.fit
            .iter()
            .fold(unchanged, |best, &it| if it.1.value > best.1.value { it } else { best })
    }
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use crownhead_train::Config;

    use super::*;

    #[test]
    fn effects_that_were_planted_in_the_ratings_are_found() {
        let load = |changes: &[String]| Ok(Config::load(Path::new("english"), changes)?.0);
        let varied = ["learner.lambda=0..1", "network.patterns=0,4", "learner.uses=1..16"];
        let design = Design::new(&varied.map(String::from), None, &load).unwrap();
        let rating = |run| {
            let config = load(&design.changes(run)).unwrap();
            let (lambda, patterns) =
                (config.settings().learner.lambda, config.settings().network.patterns);
            let noise = (run % 3) as f64;
            noise - 400.0 * f64::from(lambda - 0.4).powi(2) + 50.0 * f64::from(patterns == 4)
        };
        let ratings: Vec<_> = (0..design.runs).map(rating).collect();
        let (effects, noise) = design.fit(&ratings);
        let [lambda, patterns, uses] = [0, 1, 2].map(|index| effects[index].best());
        let own_lambda = f64::from(load(&[]).unwrap().settings().learner.lambda);
        assert!(lambda.0.value == "0.4" && lambda.1.covers(400.0 * (own_lambda - 0.4).powi(2)));
        assert!(patterns.0.value == "4" && patterns.1.covers(50.0) && patterns.1.margin() < 2.0);
        assert!(uses.1.covers(0.0) && noise < 1.0);
    }
}
