//! `crownhead compare --vary`.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use crate::common::{TestDir, says};

const VARY: &str = "compare english.toml --out varied --games 20 --match-games 16 --player sims=4 \
                    --vary learner.uses=1..4 --vary search.root=puct --runs 8";

fn names(dir: &TestDir) -> Vec<String> {
    let entries = fs::read_dir(dir.path("varied")).unwrap();
    entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect()
}

fn record(dir: &TestDir, number: usize) -> Value {
    serde_json::from_str(&dir.read(format!("varied/run-{number}.json"))).unwrap()
}

#[test]
fn the_best_values_are_printed_drawn_and_written_as_a_config() {
    let dir = TestDir::with_configs();
    let found = dir.json(VARY);
    let [uses, root] = &found["effects"].as_array().unwrap()[..] else { panic!("{found}") };
    assert_eq!((&found["runs"], &uses["key"]), (&json!(8), &json!("learner.uses")));
    assert_eq!((&uses["against"], &root["against"]), (&json!(2), &json!("gumbel")));
    for effect in [uses, root] {
        let [low, elo, high] =
            ["elo_low", "elo", "elo_high"].map(|it| effect[it].as_f64().unwrap());
        assert!(low <= elo && 0.0 <= elo && elo <= high, "{effect}");
    }

    let best = dir.read(found["config"].as_str().unwrap());
    let best_uses = format!("uses = {:?}\n", uses["best"].as_f64().unwrap());
    says(&best, &[&best_uses, &format!("root = {}\n", root["best"]), "time = \"10m\"\n"]);
    dir.run("train varied/best.toml --games 4", 0);
    let page = dir.read(found["page"].as_str().unwrap());
    says(&page, &["learner.uses", "search.root=gumbel", "<polyline", "best at"]);
    assert!(!page.contains("NaN"));
    says(&dir.run(VARY, 0).0, &["8 runs, rated with sims=4", "learner.uses: 2 ", "Elo (95%: "]);

    // A model and a record of each run, the page and the config.
    assert_eq!(names(&dir).len(), 2 * 8 + 2, "{:?}", names(&dir));
    dir.run("eval varied/run-8.safetensors,sims=2 random --games 2", 0);
}

#[test]
fn a_comparison_that_is_killed_and_extended_ends_as_an_unbroken_one() {
    let [unbroken, killed] = [TestDir::with_configs(), TestDir::with_configs()];
    let longer = VARY.replace("--runs 8", "--runs 10");
    let mut running = killed.spawn(VARY);
    running.wait_for(|| killed.path("varied/run-3.safetensors").exists());
    running.kill();
    killed.run(VARY, 0);
    let (_, log) = killed.run(&longer, 0);
    assert!(log.contains("Run 9 of 10: learner.uses=") && !log.contains("Run 8 of"), "{log}");
    assert_eq!(killed.json(&longer), unbroken.json(&format!("{longer} --threads 1")));
}

#[test]
fn another_player_rates_the_same_runs_and_other_settings_are_refused() {
    let dir = TestDir::with_configs();
    dir.run(VARY, 0);
    let (_, log) = dir.run(&VARY.replace("sims=4", "search=policy"), 0);
    assert!(!log.contains("Run 1 of"), "{log}");
    assert_eq!(record(&dir, 2)["matches"].as_array().unwrap().len(), 16);

    dir.run(&format!("{VARY} --set storage.disk_limit=9GB"), 0);
    let advice = "choose another --out";
    dir.refuses(&VARY.replace("--games 20", "--games 30"), &["run.games: 20 -> 30", advice]);
    dir.refuses(&VARY.replace("1..4", "1..9"), &["learner.uses: ", advice]);
    dir.write("varied/best.toml", "game = 'english'");
    dir.refuses(VARY, &["best.toml", "is not an earlier best config"]);
    dir.write("varied/run-2.json", r#"{"crownhead_varied": 2}"#);
    dir.refuses(VARY, &["run-2.json", "newer release"]);
    fs::remove_file(dir.path("varied/run-2.json")).unwrap();
    dir.refuses(VARY, &["run-2.json", advice]);
}

#[test]
fn a_run_that_diverges_is_rated_and_the_rest_go_on() {
    let dir = TestDir::with_configs();
    let wild = VARY.replace("search.root=puct", "learner.learning_rate=1e6");
    let (results, log) = dir.run(&format!("{wild} --games 100").replace("--games 20 ", ""), 0);
    says(&log, &["diverged"]);
    says(&results, &["learner.learning_rate: 0.003 "]);
}

#[test]
fn the_best_config_keeps_the_sizes_of_the_model_that_it_starts_from() {
    let dir = TestDir::with_configs();
    dir.run("train english.toml --out first --games 4 --set network.head=64", 0);
    dir.run(&format!("{VARY} --set run.start_from=first"), 0);
    dir.run("train varied/best.toml --out best --games 4", 0);
    says(&dir.read("best/config.toml"), &["head = 64\n"]);
}

#[test]
fn a_fault_is_refused_before_any_training() {
    let dir = TestDir::with_configs();
    for (more, words) in [
        ("--vary learner.use=1..2", "did you mean learner.uses"),
        ("--vary learner.lambda", "KEY=LOW..HIGH"),
        ("--vary learner.lambda=1..0", "from a lower number"),
        ("--vary learner.lambda=0...1", "two dots"),
        ("--vary learner.lambda=0..2", "--vary learner.lambda=0..2"),
        ("--vary Learner.Uses=2..3", "learner.uses is varied twice"),
        ("--vary network.hidden=128..512", "list them"),
        ("--vary network.hidden=128", "the config's value already"),
        ("--vary network.kind=sparse..resnet", "only numbers"),
        ("--vary run.seed=1..9", "a seed of its own"),
        ("--vary rules.size=6,8", "changes the rules"),
        ("--vary learner.lambda=0..1", "more --runs"),
        ("--try learner.lambda=1", "cannot be used with"),
        ("--seeds 3", "cannot be used with"),
    ] {
        dir.refuses(&format!("{VARY} {more}"), &[words]);
    }
}

#[test]
fn a_stored_comparison_is_fitted_again_with_no_training_and_no_match() {
    let dir = TestDir::new();
    let stored = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/fixtures/varied-v1");
    for entry in fs::read_dir(stored).unwrap().map(Result::unwrap) {
        dir.write(Path::new("varied").join(entry.file_name()), fs::read(entry.path()).unwrap());
    }
    let before = record(&dir, 5);
    dir.write("first.toml", record(&dir, 1)["config"].as_str().unwrap());
    let command = "compare first.toml --out varied --seed 1 --set learner.uses=4 \
                   --vary learner.uses=1 --runs 5 --match-games 16 --player search=policy";
    assert!(!dir.run(command, 0).1.contains("Run "));
    assert_eq!(record(&dir, 5), before);
}
