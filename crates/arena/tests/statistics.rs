//! The statistics against published values, and against simulated matches whose truth is known.

use crownhead_arena::statistics::{
    Decision, Estimate, MatchResult, Pentanomial, Sprt, elo_of_score, fit_ratings, score_of_elo,
};
use crownhead_rules::Random;
use rand::RngExt;

/// A player's true score, and the share of games drawn.
#[derive(Clone, Copy, Debug)]
struct Truth {
    score: f64,
    draws: f64,
}

impl Truth {
    fn pair(self, random: &mut Random) -> [f64; 2] {
        let wins = self.score - self.draws / 2.0;
        [(); 2].map(|()| match random.random::<f64>() {
            luck if luck < wins => 1.0,
            luck if luck < wins + self.draws => 0.5,
            _ => 0.0,
        })
    }

    fn pairs(self, count: usize, random: &mut Random) -> Pentanomial {
        let mut pairs = Pentanomial::default();
        (0..count).for_each(|_| pairs.add_pair(self.pair(random)));
        pairs
    }
}

/// How often the trial comes out true.
fn rate(trials: usize, mut trial: impl FnMut(&mut Random) -> bool) -> f64 {
    let mut random = Random::new(1);
    (0..trials).filter(|_| trial(&mut random)).count() as f64 / trials as f64
}

/// From fastchess' tests and Monty's history.
#[test]
fn published_values_are_reproduced() {
    let llr = |bounds: &str, pairs| bounds.parse::<Sprt>().unwrap().llr(&Pentanomial::new(pairs));
    assert_eq!(format!("{:.2}", llr("0.5,2.5", [223, 9863, 21279, 10037, 246])), "-3.07");
    assert_eq!(format!("{:.2}", llr("0,2", [871, 26175, 55983, 26678, 821])), "-4.98");
    let elo = Pentanomial::new([90, 643, 1801, 1855, 611]).score().to_elo();
    assert_eq!(format!("{:.2} ± {:.2}", elo.value, elo.margin()), "79.68 ± 4.70");
}

#[test]
fn the_interval_covers_the_truth_95_times_in_100() {
    for (score, draws) in [(0.5, 0.3), (0.65, 0.6), (0.5, 0.9), (0.53, 0.9), (0.95, 0.06)] {
        for (count, most) in [(50, 0.98), (200, 0.965), (1000, 0.96)] {
            let truth = Truth { score, draws };
            let coverage = rate(10_000, |random| truth.pairs(count, random).score().covers(score));
            println!("{truth:?}, {count} pairs: {:.1}%", 100.0 * coverage);
            assert!((0.94..most).contains(&coverage), "{truth:?}, {count} pairs: {coverage}");
        }
    }
}

#[test]
fn a_match_of_like_results_keeps_an_interval() {
    let drawn = Pentanomial::new([0, 0, 100, 0, 0]).score().to_elo();
    assert!(drawn.value == 0.0 && drawn.low < -5.0 && drawn.high > 5.0, "{drawn:?}");
    let won = Pentanomial::new([0, 0, 0, 0, 100]).score().to_elo();
    assert!(won.value == f64::INFINITY && won.high == f64::INFINITY, "{won:?}");
    assert!((500.0..800.0).contains(&won.low), "{won:?}");
    assert_eq!(Pentanomial::new([100, 0, 0, 0, 0]).score().to_elo().value, f64::NEG_INFINITY);
    assert_eq!(Pentanomial::default().score().margin(), 0.5);
}

#[test]
fn draws_are_no_gain() {
    let sprt = Sprt::new(0.0, 10.0).unwrap();
    assert_eq!(sprt.decide(&Pentanomial::new([0, 0, 20, 1, 0])), None);
    assert_eq!(sprt.decide(&Pentanomial::new([0, 0, 200, 0, 0])), Some(Decision::H0));
    assert_eq!(sprt.decide(&Pentanomial::new([0, 0, 0, 0, 2])), None);
    assert_eq!(sprt.decide(&Pentanomial::new([0, 0, 0, 0, 200])), Some(Decision::H1));
}

#[test]
fn the_sequential_test_is_seldom_wrong() {
    let sprt = Sprt::new(0.0, 25.0).unwrap();
    for draws in [0.3, 0.9] {
        for (elo, wrong) in [(0.0, Decision::H1), (25.0, Decision::H0)] {
            let truth = Truth { score: score_of_elo(elo), draws };
            let errors = rate(400, |random| {
                let mut pairs = Pentanomial::default();
                loop {
                    pairs.add_pair(truth.pair(random));
                    if let Some(decision) = sprt.decide(&pairs) {
                        return decision == wrong;
                    }
                }
            });
            assert!(errors < 0.08, "{truth:?}: {errors}");
        }
    }
}

#[test]
fn bounds_that_make_no_test_are_refused() {
    for text in ["", "5", "5,5", "10,0", "0,nan", "0,inf", "0,5,10", "a,b", "0,1e9"] {
        assert!(text.parse::<Sprt>().is_err(), "{text}");
    }
    assert_eq!("-3, 2.5".parse::<Sprt>().unwrap().bounds(), [-3.0, 2.5]);
}

#[test]
fn a_proportion_has_wilsons_interval() {
    let Estimate { low, high, .. } = Estimate::proportion(81, 263);
    assert_eq!(format!("{low:.4} {high:.4}"), "0.2553 0.3662");
    assert_eq!(format!("{:.4}", Estimate::proportion(20, 20).low), "0.8389");
}

#[test]
fn two_ratings_agree_with_their_match() {
    let pairs = Pentanomial::new([90, 643, 1801, 1855, 611]);
    let ratings = fit_ratings(2, &[MatchResult { players: [0, 1], pairs }], Some(1)).unwrap();
    assert!((ratings[0].value - elo_of_score(pairs.score().value)).abs() < 0.05);
    assert!((ratings[0].margin() - 4.70).abs() < 0.05);
    assert_eq!(ratings[1], Estimate { value: 0.0, low: 0.0, high: 0.0 });
}

#[test]
fn fitted_ratings_cover_the_truth() {
    let elos = [-90.0, -20.0, 10.0, 100.0];
    let coverage = rate(2000, |random| {
        let matches = [[0, 1], [0, 2], [0, 3], [1, 2], [1, 3], [2, 3]].map(|players| {
            let score = score_of_elo(elos[players[0]] - elos[players[1]]);
            MatchResult { players, pairs: Truth { score, draws: 0.4 }.pairs(100, random) }
        });
        let player = random.random_range(0..elos.len());
        fit_ratings(elos.len(), &matches, None).unwrap()[player].covers(elos[player])
    });
    assert!((0.935..0.965).contains(&coverage), "{coverage}");
}

#[test]
fn clean_sweeps_give_finite_ratings_and_strangers_none() {
    let sweep = |players| MatchResult { players, pairs: Pentanomial::new([0, 0, 0, 0, 5000]) };
    let matches = [sweep([0, 1]), sweep([1, 2]), sweep([0, 2])];
    let ratings = fit_ratings(3, &matches, Some(2)).unwrap();
    assert!(ratings[0].high.is_finite() && ratings[0].value > ratings[1].value + 1000.0);
    assert_eq!(fit_ratings(4, &matches, None), None);
}
