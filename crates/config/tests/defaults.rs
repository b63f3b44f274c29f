//! Tests of the defaults that depend on the game and the budget.

use crownhead_config::{Config, Settings};

#[test]
fn a_short_run_has_smaller_matches() {
    let progress = |changes: &[&str]| settings("english", changes).progress;
    let budgets = ["run.time=5s", "run.time=1m", "run.time=1h", "run.games=20000"];
    assert_eq!(budgets.map(|budget| progress(&[budget]).games), [4, 14, 40, 10]);
    assert_eq!(budgets.map(|budget| progress(&[budget]).time_share), [0.1, 0.03, 0.02, 0.05]);
    assert_eq!(progress(&["run.time=5s", "progress.games=30"]).games, 30);
}

fn settings(game: &str, changes: &[&str]) -> Settings {
    let changes: Vec<_> = changes.iter().map(|&change| change.to_owned()).collect();
    Config::load(game.as_ref(), &changes).unwrap().0.settings().clone()
}

#[test]
fn a_longer_run_searches_deeper_with_a_wider_network() {
    let budgets = ["run.time=1m", "run.time=5m", "run.time=10m", "run.time=1h", "run.time=100h"];
    let runs = budgets.map(|budget| settings("international", &[budget]));
    assert_eq!(runs.each_ref().map(|it| it.search.deepening), [3.0, 4.0, 5.0, 8.0, 12.0]);
    assert_eq!(runs.each_ref().map(|it| it.network.hidden), [256, 256, 512, 512, 512]);
    assert_eq!(settings("english", &["run.time=1m", "network.hidden=512"]).network.hidden, 512);
}

#[test]
fn only_draughts_with_a_sparse_network_learns_from_inner_nodes() {
    let inner_nodes = |game, changes| settings(game, changes).search.inner_nodes;
    assert_eq!(
        inner_nodes("english", &["rules.base=english", "rules.name=six", "rules.size=6"]),
        2
    );
    assert_eq!(inner_nodes("english", &["network.kind=resnet"]), 0);
    assert_eq!(inner_nodes("goban", &[]), 0);
}
