//! Simultaneous perturbation stochastic approximation (Spall, 1992), from the results of games.
//!
//! Each pair of games is played between θ + Δ and θ − Δ, where Δ moves every constant up or down by
//! its step, at random. Then `θ += gain × (wins − losses) × Δ`. The gain falls with the number of
//! pairs k, as `FIRST_GAIN / (1 + k / GAIN_PAIRS)^0.6`. Neither it nor the average depends on the
//! budget, so a tuning can be stopped or extended at any point.

use crownhead_net::NamedParams;
use crownhead_rules::Random;
use crownhead_search::{Param, SearchParams};
use rand::RngExt;
use serde::{Deserialize, Serialize};

const FIRST_GAIN: f32 = 0.04;
const GAIN_PAIRS: f32 = 1000.0;
const GAIN_DECAY: f32 = 0.6;
/// The result is an average of θ, in which pair k has the weight k to this power.
/// That evens out the noise, and forgets the start.
const AVERAGING_POWER: f32 = 3.0;
/// This many pairs are played from the same θ, so that they can be played at once, with the same
/// result on any number of threads.
pub const BATCH_PAIRS: u64 = 64;

/// The constants that are being tuned. Files depend on the names of the fields.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Spsa {
    /// The pairs of games that have been learnt from.
    pub pairs: u64,
    /// θ at the start of this batch.
    batch: NamedParams,
    current: NamedParams,
    pub average: NamedParams,
}

/// Δ: each constant, and how far it is moved.
pub struct Perturbation(Vec<(&'static Param, f32)>);

impl Spsa {
    pub fn new(start: NamedParams) -> Spsa {
        Spsa { pairs: 0, batch: start.clone(), current: start.clone(), average: start }
    }

    /// Whether every set has the constants of `start`, within their ranges.
    pub fn is_like(&self, start: &NamedParams) -> bool {
        let is_in_range = |(name, value): (&String, &f32)| {
            SearchParams::find(name).is_some_and(|param| param.range.contains(value))
        };
        let sets = [&self.batch, &self.current, &self.average];
        sets.iter().all(|set| set.keys().eq(start.keys()) && set.iter().all(is_in_range))
    }

    pub fn perturbation(&self, random: &mut Random) -> Perturbation {
        let params = self.batch.keys().filter_map(|name| SearchParams::find(name));
        let moved =
            |param: &'static Param| (param, if random.random() { param.step } else { -param.step });
        Perturbation(params.map(moved).collect())
    }

    /// θ + Δ and θ − Δ.
    pub fn rivals(&self, delta: &Perturbation) -> [NamedParams; 2] {
        [1.0, -1.0].map(|sign| delta.added_to(&self.batch, sign))
    }

    /// Learns from the next pair, in which θ + Δ won `lead` more games than it lost.
    pub fn learn(&mut self, delta: &Perturbation, lead: f32) {
        let pairs = self.pairs as f32;
        let gain = FIRST_GAIN / libm::powf(1.0 + pairs / GAIN_PAIRS, GAIN_DECAY);
        self.current = delta.added_to(&self.current, gain * lead);
        let share = (AVERAGING_POWER + 1.0) / (pairs + AVERAGING_POWER + 1.0);
        let values = self.average.values_mut().zip(self.current.values());
        for ((average, current), (param, _)) in values.zip(&delta.0) {
            *average = param.clamp(*average + share * (current - *average));
        }
        self.pairs += 1;
        if self.pairs.is_multiple_of(BATCH_PAIRS) {
            self.batch = self.current.clone();
        }
    }
}

impl Perturbation {
    fn added_to(&self, values: &NamedParams, factor: f32) -> NamedParams {
        let moved = |&(param, step): &(&Param, f32)| {
            (param.name.to_owned(), param.clamp(values[param.name] + factor * step))
        };
        self.0.iter().map(moved).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::statistics::score_of_elo;

    #[test]
    fn it_finds_the_best_values_from_noisy_games() {
        let best = [("rise_margin", 200.0), ("lmr_move", 0.2), ("rfp_depth", 1.0)];
        let start = [("rise_margin", 80.0), ("lmr_move", 0.5), ("rfp_depth", 1.0)];
        let steps_off = |values: &NamedParams| {
            best.map(|(name, best)| (values[name] - best) / SearchParams::find(name).unwrap().step)
        };
        let elo = |values| steps_off(&values).iter().map(|off| -3.0 * off * off).sum::<f32>();
        let mut spsa = Spsa::new(start.map(|(name, value)| (name.to_owned(), value)).into());
        let mut random = Random::new(1);
        for _ in 0..6000 {
            let delta = spsa.perturbation(&mut random);
            let [plus, minus] = spsa.rivals(&delta).map(elo);
            let chance = score_of_elo(f64::from(plus - minus));
            let mut game = || if random.random_bool(chance) { 1.0 } else { -1.0 };
            spsa.learn(&delta, game() + game());
        }
        let off = steps_off(&spsa.average);
        assert!(off.iter().all(|off| off.abs() < 1.0), "{off:?}");
    }
}
