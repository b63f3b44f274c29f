//! `crownhead compare --try`.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::common::{TestDir, says};

const COMPARE: &str = "compare english.toml --games 40 --seeds 2 --match-games 16 --player sims=4 \
                       --set progress.final_games=2 --set progress.player=sims=2 \
                       --set progress.baseline=random --try learner.uses=1,learner.lambda=0.5";
const TRIED: &str = "runs/english-compared/learner.uses=1,learner.lambda=0.5";

#[test]
fn each_run_has_its_settings_and_a_seed_of_its_own() {
    let dir = TestDir::with_configs();
    let found = dir.json(&format!("{COMPARE} --try run.seed=2"));
    let [tried, reseeded] = &found["variants"].as_array().unwrap()[..] else { panic!("{found}") };
    assert_eq!(tried["changes"], json!(["learner.uses=1", "learner.lambda=0.5"]));
    assert_eq!(tried["games"], 16);
    // With so few games, an end of the interval may be unbounded.
    let low = reseeded["elo_low"].as_f64().unwrap_or(f64::NEG_INFINITY);
    let high = reseeded["elo_high"].as_f64().unwrap_or(f64::INFINITY);
    let elo = reseeded["elo"].as_f64().unwrap();
    assert!(low < elo && elo < high, "{reseeded}");

    let lists = [&found["unchanged"], &tried["runs"], &reseeded["runs"]];
    let runs: Vec<_> =
        lists.iter().flat_map(|it| it.as_array().unwrap()).flat_map(Value::as_str).collect();
    assert_eq!(runs.iter().map(|run| dir.model(run)).collect::<BTreeSet<_>>().len(), 6);
    assert!(runs.iter().all(|run| dir.latest(run, "games") == 40.0));
    let is_changed = |run: &&str| dir.read(format!("{run}/config.toml")).contains("lambda = 0.5\n");
    assert!(runs.iter().map(is_changed).eq([false, false, true, true, false, false]));

    let page = dir.read(found["page"].as_str().unwrap());
    says(&page, &["learner.uses=1,learner.lambda=0.5", "Policy loss", "<polyline", " Elo</b>"]);
    assert!(!page.contains("<code>run.seed</code>") && !page.contains("NaN"));
}

#[test]
fn a_killed_comparison_ends_as_an_unbroken_one() {
    let [unbroken, killed] = [TestDir::with_configs(), TestDir::with_configs()];
    let mut running = killed.spawn(COMPARE);
    running.wait_for(|| killed.saved_round(&format!("{TRIED}/run-1")) > Some(0));
    running.kill();
    assert_eq!(killed.json(COMPARE), unbroken.json(&format!("{COMPARE} --threads 1")));
    says(&killed.run(COMPARE, 0).0, &["2 runs each, 16 games with sims=4", "Elo (95%: "]);
}

#[test]
fn stored_runs_with_other_settings_are_left_alone() {
    let dir = TestDir::with_configs();
    dir.run(COMPARE, 0);
    let advice = "choose another --out";
    dir.refuses(&COMPARE.replace("--games 40", "--games 60"), &["run.games: 40 -> 60", advice]);
    dir.refuses(&format!("{COMPARE} --set learner.uses=3"), &["learner.uses", advice]);
    // Neither key affects the training of a sparse network.
    dir.run(&format!("{COMPARE} --set storage.checkpoints=4 --set network.blocks=3"), 0);
    dir.run(COMPARE, 0);
    says(&dir.read(format!("{TRIED}/run-1/config.toml")), &["checkpoints = 4\n"]);
    dir.write("english.toml", dir.read("english.toml").replace("hidden = 128", ""));
    dir.refuses(COMPARE, &["network.hidden: 128 -> ", advice]);
    dir.refuses(&format!("{COMPARE} --out {TRIED}/run-1"), &["is a run", advice]);
}

#[test]
fn a_fault_is_refused_before_any_training() {
    let dir = TestDir::with_configs();
    let refuses = |more: &str, words| dir.refuses(&format!("{COMPARE} {more}"), words);
    refuses("--try learner.use=1", &["--try learner.use=1", "did you mean learner.uses"]);
    refuses("--try learner.uses", &["should be table.key=value"]);
    refuses("--try learner.uses=3,x", &["--try learner.uses=x", "not a number"]);
    refuses("--try learner.uses=1,2,3,learner.lambda=0,0.1,0.2", &["at most 9 variants"]);
    refuses("--try rules.size=6", &["changes the rules"]);
    refuses("--try game=pool", &["changes the rules"]);
    refuses("--try learner.uses=1,learner.lambda=0.5", &["twice"]);
    dir.refuses("compare english --try run.seed=2 --player simz=4", &["--player", "`sims`"]);
    dir.refuses("compare english --try run.seed=2 --seeds 1", &["--seeds"]);
}
