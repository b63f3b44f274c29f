//! `crownhead tune`, and the search's constants in models and players.

use std::fs;
use std::path::Path;

use crownhead_net::Model;
use serde_json::{Value, json};

use crate::common::{TestDir, says};
use crate::test_dir::strip_times;

const TUNE: &str = "tune giveaway --nodes 60";

fn carried(dir: &TestDir, name: &str) -> Value {
    let params = Model::load(dir.path(name)).unwrap().search_params().clone();
    serde_json::from_str(&serde_json::to_string(&params).unwrap()).unwrap()
}

/// The moves, scores and depths of two games.
fn games_of(dir: &TestDir, player: &str) -> Vec<String> {
    dir.write("out.pdn", "");
    dir.run(&format!("eval {player},nodes=300 alphabeta,depth=2 --games 2 --pdn out.pdn"), 0);
    let pdn = dir.read("out.pdn");
    let moves: Vec<_> = pdn.lines().filter(|line| !line.starts_with('[')).collect();
    strip_times(&moves.join("\n"))
}

#[test]
fn a_tuned_model_carries_its_constants_in_both_forms_and_plays_by_them() {
    let dir = TestDir::new();
    let result = dir.json("tune giveaway,param.lmr_move=1.1 --nodes 60 --games 12 --out tuned");
    assert_eq!([&result["tuning_games"], &result["games"]], [12, 4]);
    assert!(["elo", "elo_low", "elo_high"].iter().all(|key| result.get(key).is_some()));
    let params = result["params"].as_object().unwrap();
    assert!(params["lmr_move"].as_f64().unwrap() > 1.0 && !params.contains_key("mcts_exploration"));
    dir.run("pack tuned --out small", 0);
    assert!(["tuned", "small"].iter().all(|name| carried(&dir, name) == result["params"]));

    let options: String = params.iter().map(|(name, it)| format!(",param.{name}={it}")).collect();
    let tuned = games_of(&dir, "./tuned");
    assert_eq!(tuned, games_of(&dir, &format!("giveaway{options}")));
    assert_ne!(tuned, games_of(&dir, "giveaway"));
    assert_ne!(tuned, games_of(&dir, "./tuned,param.lmr_move=0"));
}

#[test]
fn neither_threads_nor_a_kill_nor_an_extension_changes_the_constants() {
    let dir = TestDir::new();
    let whole = dir.json(&format!("{TUNE} --games 200 --threads 1 --out whole"));
    let part = dir.json(&format!("{TUNE} --games 50 --threads 3 --out parts"));
    assert_ne!(part["params"], whole["params"]);
    // The space goes when the resumed tuning first saves its state.
    dir.write("parts.tuning.json", dir.read("parts.tuning.json") + " ");
    let mut killed = dir.spawn(&format!("{TUNE} --games 200 --out parts"));
    killed.wait_for(|| !dir.read("parts.tuning.json").ends_with(' '));
    says(&killed.kill(), &["resuming after 50 games"]);
    dir.run("tune giveaway --games 200 --threads 3 --out parts", 0);
    assert_eq!(carried(&dir, "parts"), whole["params"]);
}

#[test]
fn mcts_tunes_only_the_constants_that_its_searches_use() {
    let dir = TestDir::new();
    let names = |options: &str| {
        let result = dir.json(&format!("tune tic-tac-toe --games 4 {options}"));
        Vec::from_iter(result["params"].as_object().unwrap().keys().cloned())
    };
    assert_eq!(names("--nodes 20 --out short"), ["mcts_exploration", "mcts_first_play_reduction"]);
    assert_eq!(
        names("--out long"),
        ["mcts_first_play_reduction", "mcts_long_exploration", "mcts_long_temperature"]
    );
}

#[test]
fn tuning_replaces_nothing_but_its_own_result() {
    let dir = TestDir::new();
    let refuses = |arguments: &str, words: &str| says(&dir.run(arguments, 2).1, &[words]);
    dir.write_model("model", 1);
    refuses("tune ./model --out model", "is not the result of this tuning");
    assert!(!dir.path("model.tuning.json").exists());

    dir.run(&format!("{TUNE} --games 2 --out tuned"), 0);
    let state = dir.read("tuned.tuning.json");
    refuses("tune ./model --out tuned", "other weights");
    refuses("tune giveaway --nodes 70 --out tuned", "--nodes 60");
    refuses("tune giveaway --seed 2 --out tuned", "the seed 1");
    refuses("tune giveaway,search=mcts --out tuned", "search=alphabeta");
    refuses("tune giveaway,param.razoring=1 --out tuned", "begun with param.razoring=");
    refuses("tune ./tuned --out tuned", "other weights or constants");
    dir.run("tune giveaway,param.razoring=1 --nodes 60 --games 2 --out another", 0);
    fs::copy(dir.path("another"), dir.path("tuned")).unwrap();
    refuses(&format!("{TUNE} --out tuned"), "is not the result of this tuning");
    dir.write("tuned", "notes");
    refuses(&format!("{TUNE} --out tuned"), "is not the result of this tuning");
    assert_eq!([dir.read("tuned"), dir.read("tuned.tuning.json")], ["notes", &state]);

    for (text, words) in [
        ("{}".to_owned(), "not the state of a tuning"),
        (state.replace("tuning\": 1", "tuning\": 2"), "update Crownhead"),
        (state.replacen("\"razoring\"", "\"rasoring\"", 1), "it tunes `rasoring`"),
        (state.replace("\"nodes\": 60", "\"nodes\": 0"), "damaged"),
    ] {
        dir.write("other.tuning.json", &text);
        refuses(&format!("{TUNE} --out other"), words);
        assert_eq!(dir.read("other.tuning.json"), text);
    }
}

#[test]
fn a_wrong_constant_or_player_is_refused_by_name() {
    let dir = TestDir::new();
    for (arguments, words) in [
        ("eval english,param.lmr_mov=1 random", "did you mean `lmr_move`"),
        ("eval english,param.lmr_move=9 random", "from 0 to 1.2, not `9`"),
        ("eval english,param.razoring=NaN random", "not `NaN`"),
        ("eval english,param.razoring=1,param.razoring=2 random", "given twice"),
        ("eval english,param.mcts_exploration=1 random", "a constant of search=mcts"),
        ("eval alphabeta,param.razoring=1 random", "does not apply to `alphabeta`"),
        ("tune alphabeta --out a", "only a model can be tuned"),
        ("tune english,search=policy --out a", "no constants to tune"),
        ("tune english,time=1s --out a", "`time` does not apply to tuning"),
        ("tune goban,param.mcts_exploration=1 --out a", "has no effect"),
        ("tune english --time 0s --out a", "a time above zero"),
    ] {
        says(&dir.run(arguments, 2).1, &[words]);
    }
}

#[test]
fn a_stored_tuning_goes_on_and_its_model_keeps_its_constants() {
    let dir = TestDir::new();
    let stored = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/fixtures/tuning-v1");
    for name in ["small.safetensors", "tuned.tuning.json"] {
        dir.write(name, fs::read(stored.join(name)).unwrap());
    }
    let state: Value = serde_json::from_str(&dir.read("tuned.tuning.json")).unwrap();
    assert_eq!(carried(&dir, "small.safetensors"), state["spsa"]["average"]);
    dir.write("six", Model::load(stored.join("../v3/six")).unwrap().to_small_bytes());
    let result = dir.json("tune ./six --games 20 --out tuned");
    assert_eq!(
        (&result["params"], &result["tuning_games"]),
        (&state["spsa"]["average"], &json!(20))
    );
    assert_ne!(dir.json("tune ./six --games 80 --out tuned")["params"], result["params"]);
}
