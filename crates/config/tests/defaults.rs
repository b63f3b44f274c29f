//! Tests of the defaults that depend on the budget.

use crownhead_config::Config;

#[test]
fn a_short_run_has_smaller_matches() {
    let progress = |changes: &[&str]| {
        let changes: Vec<_> = changes.iter().map(|&change| change.to_owned()).collect();
        Config::load("english".as_ref(), &changes).unwrap().0.settings().progress.clone()
    };
    let budgets = ["run.time=5s", "run.time=1m", "run.time=1h", "run.games=10000"];
    assert_eq!(budgets.map(|budget| progress(&[budget]).games), [4, 14, 40, 10]);
    assert_eq!(budgets.map(|budget| progress(&[budget]).time_share), [0.1, 0.03, 0.02, 0.05]);
    assert_eq!(progress(&["run.time=5s", "progress.games=30"]).games, 30);
}
