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
    assert_eq!(runs.each_ref().map(|it| it.search.deepening), [3.0, 3.0, 3.0, 6.0, 8.0]);
    assert_eq!(runs.each_ref().map(|it| it.network.hidden), [256, 256, 512, 512, 512]);
    assert_eq!(settings("english", &["run.time=1m", "network.hidden=512"]).network.hidden, 512);
}

#[test]
fn only_a_game_of_few_moves_with_a_sparse_network_learns_from_inner_nodes() {
    let inner_nodes = |game, changes| settings(game, changes).search.inner_nodes;
    assert_eq!(
        inner_nodes("english", &["rules.base=english", "rules.name=six", "rules.size=6"]),
        2
    );
    assert_eq!(inner_nodes("english", &["network.kind=resnet"]), 0);
    assert_eq!(["pyramids", "goban", "tic-tac-toe"].map(|game| inner_nodes(game, &[])), [2, 0, 0]);
}

#[test]
fn an_extended_run_follows_its_budget_unless_its_settings_were_chosen() {
    let resumed = |first: &[&str], then: &[&str]| {
        let changes: Vec<_> = then.iter().map(|&change| change.to_owned()).collect();
        let (config, any) = Config::load("english".as_ref(), &changes).unwrap();
        let stored = settings("english", first);
        let Settings { search, network, .. } = crownhead_rules::with_game!(&any, game => {
            let requested = config.resuming(game, &stored, None).unwrap().settings;
            config.following_budget(game, &stored, requested).unwrap()
        });
        (search.deepening, network.hidden)
    };
    assert_eq!(resumed(&["run.time=1m"], &["run.time=1h"]), (6.0, 512));
    assert_eq!(resumed(&["run.time=1h"], &["run.time=1m"]), (6.0, 512));
    assert_eq!(resumed(&["run.time=1m"], &[]), (3.0, 256));
    assert_eq!(resumed(&["run.time=1m", "network.hidden=1024"], &["run.time=1h"]), (6.0, 1024));
    assert_eq!(resumed(&["run.time=1m"], &["run.time=1h", "network.hidden=256"]), (6.0, 256));
    assert_eq!(resumed(&["run.time=1m", "search.simulations=48"], &["run.time=1h"]), (3.0, 256));
}
