//! An Elo difference between two ways of training, whose interval takes in the luck of the seeds.

use std::f64::consts::LN_10;

use statrs::distribution::{ContinuousCDF, StudentsT};

use super::{Estimate, Pairs};

/// `table[i][j]` is the match of one way's run `i` against the other's run `j`.
///
/// Runs are the independent trials, and games are not. So the error comes from how the mean scores
/// of the rows and of the columns vary, by Welch's rule. It is never less than that of the games.
pub fn elo_over_seeds(table: &[Vec<Pairs>]) -> Estimate {
    let rows: Vec<_> = table.iter().map(|row| sum(row.iter())).collect();
    let column = |place| sum(table.iter().map(|row| &row[place]));
    let columns: Vec<_> = (0..table[0].len()).map(column).collect();
    let of_games = sum(rows.iter()).score();

    let spreads = [&rows, &columns].map(|runs| Spread::of(runs));
    let variance: f64 = spreads.iter().map(|spread| spread.variance).sum();
    let parts = spreads.iter().map(|spread| spread.variance.powi(2) / spread.freedom);
    let freedom = variance.powi(2) / parts.sum::<f64>();
    let elo_for_a_point = 400.0 / (LN_10 * of_games.value * (1.0 - of_games.value));
    // With no spread at all this is NaN, which `min` and `max` pass over.
    let margin = student_95(freedom) * variance.sqrt() * elo_for_a_point;

    let Estimate { value, low, high } = of_games.to_elo();
    Estimate { value, low: low.min(value - margin), high: high.max(value + margin) }
}

fn sum<'a>(matches: impl Iterator<Item = &'a Pairs>) -> Pairs {
    matches.fold(Pairs::default(), |sum, &one| sum + one)
}

/// The variance of the mean of some runs' scores, and its degrees of freedom.
struct Spread {
    variance: f64,
    freedom: f64,
}

impl Spread {
    fn of(runs: &[Pairs]) -> Spread {
        let count = runs.len() as f64;
        let scores = runs.iter().map(|run| run.score().value);
        let mean = scores.clone().sum::<f64>() / count;
        let squares: f64 = scores.map(|score| (score - mean).powi(2)).sum();
        Spread { variance: squares / (count - 1.0) / count, freedom: count - 1.0 }
    }
}

/// How many standard errors a 95% interval reaches to either side, by Student's t distribution.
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

    /// Runs whose strengths have a standard deviation of 40 Elo.
    fn experiment(lead: f64, seeds: usize, random: &mut Random) -> Estimate {
        let mut luck =
            || (0..12).map(|_| 40.0 * (f64::from(random.random::<f32>()) - 0.5)).sum::<f64>();
        let ours: Vec<_> = (0..seeds).map(|_| lead + luck()).collect();
        let theirs: Vec<_> = (0..seeds).map(|_| luck()).collect();
        let mut play = |lead: f64| {
            let mut pairs = Pairs::default();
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
        let alike = |pairs| elo_over_seeds(&vec![vec![Pairs::new(pairs); 2]; 2]);
        let drawn = alike([0, 0, 10, 0, 0]);
        assert!(drawn.value == 0.0 && drawn.low < -5.0 && drawn.high > 5.0, "{drawn:?}");
        let lost = alike([10, 0, 0, 0, 0]);
        assert!(lost.value == f64::NEG_INFINITY && (-1000.0..0.0).contains(&lost.high), "{lost:?}");
    }
}
