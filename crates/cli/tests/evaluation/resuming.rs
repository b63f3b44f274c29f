//! `eval --resume`.

use serde_json::Value;

use crate::common::TestDir;
use crate::test_dir::strip_times;

/// The result without its times, and how many games were resumed.
fn result(dir: &TestDir, command: &str) -> (String, u64) {
    fn without_times(value: &mut Value) {
        match value {
            Value::Object(keys) => {
                keys.retain(|key, _| key != "ms_per_move" && key != "resumed");
                keys.values_mut().for_each(without_times);
            }
            Value::Array(items) => items.iter_mut().for_each(without_times),
            _ => {}
        }
    }
    let mut result = dir.json(&format!("{command} --pdn out.pdn --resume"));
    let resumed = result["resumed"].as_u64().unwrap();
    without_times(&mut result);
    (result.to_string(), resumed)
}

#[test]
fn a_match_that_is_killed_ten_times_equals_the_unbroken_one() {
    let command = "eval english,nodes=300 alphabeta,nodes=300 --games 100 --adjudicate";
    let [unbroken, broken] = [TestDir::new(), TestDir::new()];
    let (expected, _) = result(&unbroken, command);
    broken.write("out.pdn", "");
    for _ in 0..10 {
        let before = broken.read("out.pdn").len();
        let mut eval = broken.spawn(&format!("{command} --pdn out.pdn --resume --threads 1"));
        eval.runs_until(|| broken.read("out.pdn").len() > before);
        eval.kill();
    }
    let (found, resumed) = result(&broken, command);
    assert!(found == expected && resumed >= 10, "{found}");
    assert!(strip_times(&broken.read("out.pdn")) == strip_times(&unbroken.read("out.pdn")));
}

#[test]
fn any_kind_of_match_goes_on_from_a_file_that_is_cut_anywhere() {
    for command in [
        "eval alphabeta,depth=3 rollout,sims=10 --sprt -10,40",
        "eval random alphabeta,depth=1 rollout,sims=5 --game pyramids --games 4",
        "eval alphabeta,depth=2 perfect --endgames 7 --pieces 3",
    ] {
        let dir = TestDir::new();
        let (expected, _) = result(&dir, command);
        let whole = dir.read("out.pdn");
        let first_end = whole.find("*\n").unwrap();
        let all = whole.len();
        for length in [5, first_end, first_end + 1, first_end + 9, all / 2, all] {
            dir.write("out.pdn", &whole[..length]);
            let kept = whole[..length].matches('*').count() as u64;
            assert_eq!(result(&dir, command), (expected.clone(), kept), "{command}: {length}");
            assert!(
                strip_times(&dir.read("out.pdn")) == strip_times(&whole),
                "{command}: {length}"
            );
        }
        dir.write("out.pdn", format!("\u{feff}{}\0\0", whole[..all / 2].replace('\n', "\r\n")));
        assert_eq!(result(&dir, command).0, expected);
        dir.write("out.pdn", whole.replace('\n', "\r"));
        assert_eq!(result(&dir, command), (expected, whole.matches('*').count() as u64));
    }
}

#[test]
fn a_longer_match_keeps_the_games_and_times_of_a_shorter() {
    let dir = TestDir::new();
    let command = "eval alphabeta,depth=2 random --openings start --pdn out.pdn --resume --games";
    let first = dir.json(&format!("{command} 4"));
    let again = dir.json(&format!("{command} 4"));
    let time = |result: &Value| result["ms_per_move"][0].as_f64().unwrap();
    assert!((time(&first) - time(&again)).abs() <= 0.001);
    assert_eq!(dir.json(&format!("{command} 10"))["resumed"], 4);
    // Other programs end a game with its result.
    dir.write("out.pdn", dir.read("out.pdn").replace('*', "1-0"));
    assert_eq!(dir.json(&format!("{command} 10"))["resumed"], 10);
}

#[test]
fn the_file_of_another_match_is_refused_and_kept() {
    let dir = TestDir::new();
    dir.run("eval alphabeta,depth=1 random --games 4 --pdn out.pdn", 0);
    let games = dir.read("out.pdn");
    for (other, cause) in [
        ("alphabeta,depth=2 random", "has the player `alphabeta,depth=1`"),
        ("random alphabeta,depth=1", "in another order"),
        ("alphabeta,depth=1 random --seed 2", "`english, seed 1`, not `english, seed 2`"),
        ("alphabeta,depth=1 random --adjudicate", "seed 1, adjudicated"),
        ("alphabeta,depth=1 random --openings start", "another opening"),
    ] {
        let (_, error) = dir.run(&format!("eval {other} --games 4 --pdn out.pdn --resume"), 2);
        assert!(error.contains("cannot resume from out.pdn") && error.contains(cause), "{error}");
        assert!(dir.read("out.pdn") == games);
    }
}
