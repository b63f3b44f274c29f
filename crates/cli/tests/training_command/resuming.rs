//! A run goes on from its own settings, and records what changes.

use serde_json::{Value, json};

use crate::common::{TestDir, says};
use crate::test_dir::EXTEND;

fn changes(dir: &TestDir, run: &str) -> Vec<Value> {
    let text = dir.read(format!("{run}/changes.jsonl"));
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn a_run_keeps_its_settings_and_its_budget() {
    let dir = TestDir::with_configs();
    let run = "runs/tic-tac-toe";
    let checkpoints = || dir.files(&format!("{run}/checkpoints"), "safetensors").len();
    let settings = "--set storage.checkpoints=100 --set learner.lambda=1 --set storage.save_every=0 \
        --set run.round_samples=100 --set search.simulations=4 --set progress.final_games=0";
    dir.run(&format!("train tic-tac-toe --games 900 --seed 1 {settings}"), 0);
    let (model, kept, rounds) = (dir.model(run), checkpoints(), dir.metrics(run).len());
    assert!(kept > 20, "{kept}");

    let (_, log) = dir.run("train tic-tac-toe", 0);
    assert!(log.contains("has spent its budget, with 900 games") && !log.contains("Changed"));
    assert!(dir.model(run) == model && checkpoints() == kept);
    assert!(!dir.path(run).join("changes.jsonl").exists());

    dir.run("train tic-tac-toe --games 1000", 0);
    says(&dir.read(format!("{run}/config.toml")), &["lambda = 1.0", "checkpoints = 100"]);
    let later = dir.metrics(run).len();
    assert!(later > rounds && checkpoints() == kept + later - rounds);

    dir.run("train tic-tac-toe --set learner.lambda=0.5", 0);
    let recorded = [
        json!({ "round": rounds, "key": "run.games", "from": "900", "to": "1000" }),
        json!({ "round": later, "key": "learner.lambda", "from": "1.0", "to": "0.5" }),
    ];
    assert_eq!(changes(&dir, run), recorded);
    let row = format!("<code>learner.lambda</code></th><td>{later}</td><td>1.0</td><td>0.5</td>");
    says(&dir.read(format!("{run}/report.html")), &[&row]);
}

#[test]
fn the_same_config_file_undoes_nothing_and_an_edited_one_takes_effect() {
    let dir = TestDir::with_configs();
    dir.write("mine.toml", dir.read("noughts.toml").replace("seed = 1", "seed = 1\ntime = '1h'"));
    dir.run("train mine.toml --out run --games 300 --set storage.checkpoints=100", 0);
    let checkpoints = dir.files("run/checkpoints", "safetensors");
    assert!(checkpoints.len() > 3);
    let (_, log) = dir.run("train mine.toml --out run", 0);
    says(&log, &["has spent its budget", "keeps storage.checkpoints = 100", "config file's 3;"]);
    assert_eq!(dir.files("run/checkpoints", "safetensors"), checkpoints);

    dir.write("mine.toml", dir.read("mine.toml").replace("uses = 2", "uses = 3"));
    dir.run("train mine.toml --out run", 0);
    let keys: Vec<_> = changes(&dir, "run").iter().map(|it| it["key"].clone()).collect();
    assert_eq!(keys, ["learner.uses"]);
}

#[test]
fn a_run_keeps_the_start_that_it_had() {
    let dir = TestDir::with_run();
    let (_, log) = dir.run(&format!("{EXTEND} --set run.start_from=tic-tac-toe"), 0);
    says(&log, &["Only a new run heeds run.start_from"]);
    says(&dir.read("run/config.toml"), &["# start_from = ..."]);
}

#[test]
fn a_damaged_state_takes_no_change_of_settings_with_it() {
    let dir = TestDir::with_run();
    dir.run("train noughts.toml --out run --set learner.lambda=1", 0);
    dir.edit(dir.files("run/state", "state").pop().unwrap(), Vec::clear);
    let round = dir.metrics("run").len() - 1;
    dir.run("train tic-tac-toe --out run", 0);
    let change = json!({ "round": round, "key": "learner.lambda", "from": "0.85", "to": "1.0" });
    assert_eq!(changes(&dir, "run"), [change]);
}

#[test]
fn a_baseline_that_has_trained_on_is_another_opponent() {
    let dir = TestDir::with_run();
    let train = "train noughts.toml --out pupil --set progress.baseline=./run,sims=2 \
        --set progress.player=sims=2 --set progress.final_games=2";
    dir.run(&format!("{train} --games 40"), 0);
    dir.run(EXTEND, 0);
    dir.run(&format!("{train} --games 80"), 0);
    let metrics = dir.metrics("pupil");
    let weights: Vec<_> =
        metrics.iter().filter_map(|it| it["strength"]["opponent_weights"].as_str()).collect();
    assert!(weights.len() == 2 && weights[0] != weights[1], "{weights:?}");
    says(&dir.read("pupil/report.html"), &weights);
}
