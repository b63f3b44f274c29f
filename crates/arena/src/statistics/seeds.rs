//! The Elo difference between two training configurations, each trained with several seeds.

use std::f64::consts::LN_10;

use statrs::distribution::{ContinuousCDF, StudentsT};

use super::{Estimate, Pentanomial};

/// The Elo difference between two configurations, where `table[i][j]` is the match of the first
/// one's run `i` against the second one's run `j`.
///
/// The independent trials are the runs, not the games. So the interval is Welch's t-interval, from
/// the variances of the rows' and the columns' mean scores. It is never narrower than the interval
/// of all the games pooled.
pub fn elo_over_seeds(table: &[Vec<Pentanomial>]) -> Estimate {
    let rows: Vec<_> = table.iter().map(|row| sum(row.iter())).collect();
    let column = |index| sum(table.iter().map(|row| &row[index]));
    let columns: Vec<_> = (0..table[0].len()).map(column).collect();
    let pooled = sum(rows.iter()).score();

    let groups = [&rows, &columns].map(|runs| MeanVariance::new(runs));
    let variance: f64 = groups.iter().map(|group| group.variance).sum();
    // The Welch–Satterthwaite equation: ν = (Σ vᵢ)² / Σ (vᵢ² / νᵢ).
    let parts = groups.iter().map(|group| group.variance.powi(2) / group.freedom);
    let freedom = variance.powi(2) / parts.sum::<f64>();
    // The delta method: this is the slope of Elo against score.
    let elo_per_score = 400.0 / (LN_10 * pooled.value * (1.0 - pooled.value));
    // With no variance at all the margin is NaN, which `min` and `max` ignore.
    let margin = student_95(freedom) * variance.sqrt() * elo_per_score;

    let Estimate { value, low, high } = pooled.to_elo();
    Estimate { value, low: low.min(value - margin), high: high.max(value + margin) }
}

fn sum<'a>(matches: impl Iterator<Item = &'a Pentanomial>) -> Pentanomial {
    matches.fold(Pentanomial::default(), |sum, &one| sum + one)
}

/// The variance of the mean of some runs' scores, and its degrees of freedom.
struct MeanVariance {
    variance: f64,
    freedom: f64,
}

impl MeanVariance {
    fn new(runs: &[Pentanomial]) -> MeanVariance {
        let count = runs.len() as f64;
        let scores = runs.iter().map(|run| run.score().value);
        let mean = scores.clone().sum::<f64>() / count;
        let squares: f64 = scores.map(|score| (score - mean).powi(2)).sum();
        MeanVariance { variance: squares / (count - 1.0) / count, freedom: count - 1.0 }
    }
}

/// The 97.5% quantile of Student's t distribution.
fn student_95(degrees_of_freedom: f64) -> f64 {
    StudentsT::new(0.0, 1.0, degrees_of_freedom).map_or(f64::NAN, |it| it.inverse_cdf(0.975))
}

#[cfg(test)]
mod tests {
    use crownhead_rules::Random;
    use rand::RngExt;

    use super::*;
    use crate::statistics::score_of_elo;

    #[test]
    fn students_factor_is_that_of_the_tables() {
        for (freedom, factor) in [(1.0, 12.706), (2.0, 4.303), (4.0, 2.776), (30.0, 2.042)] {
            assert!((student_95(freedom) - factor).abs() < 0.02, "{freedom}");
        }
    }

    /// Simulates a comparison of runs whose strengths have a standard deviation of 40 Elo.
    fn experiment(lead: f64, seeds: usize, random: &mut Random) -> Estimate {
        let mut luck =
            || (0..12).map(|_| 40.0 * (f64::from(random.random::<f32>()) - 0.5)).sum::<f64>();
        let ours: Vec<_> = (0..seeds).map(|_| lead + luck()).collect();
        let theirs: Vec<_> = (0..seeds).map(|_| luck()).collect();
        let mut play = |lead: f64| {
            let mut pairs = Pentanomial::default();
            for _ in 0..1000 / seeds.pow(2) {
                pairs.add_pair([(); 2].map(|()| random.random_bool(score_of_elo(lead)).into()));
            }
            pairs
        };
        let row = |own: &f64| theirs.iter().map(|other| play(own - other)).collect();
        elo_over_seeds(&ours.iter().map(row).collect::<Vec<_>>())
    }

    #[test]
    fn the_interval_holds_the_truth_as_often_as_it_says() {
        let mut random = Random::new(1);
        for (lead, seeds) in [(0.0, 2), (0.0, 3), (0.0, 5), (-150.0, 5)] {
            let trials = (0..400).map(|_| experiment(lead, seeds, &mut random));
            let covered = trials.filter(|elo| elo.covers(lead)).count();
            assert!(covered >= 368, "{covered} of 400, with {seeds} seeds at {lead}");
        }
    }

    #[test]
    fn five_seeds_find_a_large_loss() {
        let mut random = Random::new(2);
        assert!((0..100).filter(|_| experiment(-150.0, 5, &mut random).high < 0.0).count() >= 95);
    }

    #[test]
    fn results_that_are_all_alike_keep_the_error_of_the_games() {
        let alike = |pairs| elo_over_seeds(&vec![vec![Pentanomial::new(pairs); 2]; 2]);
        let drawn = alike([0, 0, 10, 0, 0]);
        assert!(drawn.value == 0.0 && drawn.low < -5.0 && drawn.high > 5.0, "{drawn:?}");
        let lost = alike([10, 0, 0, 0, 0]);
        assert!(lost.value == f64::NEG_INFINITY && (-1000.0..0.0).contains(&lost.high), "{lost:?}");
    }
}
