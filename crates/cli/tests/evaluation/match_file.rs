//! `eval --pdn` never loses what a file holds, and resumes only its own match.

use std::fs;
use std::path::Path;

use crate::common::{TestDir, says};

const MATCH: &str = "eval alphabeta,depth=1 random --openings start --pdn m.pdn";

#[test]
fn an_earlier_match_is_never_erased() {
    let dir = TestDir::new();
    dir.run(&format!("{MATCH} --games 2"), 0);
    let games = dir.read("m.pdn");
    for command in [MATCH, "eval random random --game russian --pdn m.pdn"] {
        let (_, error) = dir.run(command, 2);
        assert!(error.contains("add --resume") && error.contains("another file"), "{error}");
    }
    dir.run("eval random random --game russian --pdn m.pdn --resume", 2);
    assert_eq!(dir.read("m.pdn"), games);

    dir.write("m.pdn", "1. 11-15 22-18");
    let (_, error) = dir.run(&format!("{MATCH} --resume"), 2);
    assert!(error.contains("holds no match") && dir.read("m.pdn") == "1. 11-15 22-18", "{error}");
}

#[test]
fn a_game_of_the_users_own_survives_resuming() {
    for own in [
        "[Event \"Club\"]\n[White \"Ann\"]\n\n1. 11-15 22-18 1-0\n",
        "[White \"Ann\"]\n1. 11-15 22-18",
        "1. 11-15 22-18 {to be continued}",
        "[Event \"Club\"]\n[GameType \"20\"]\n\n1. 32-28 19-23 *",
        "[Event \"Club\"]\n\n1. 11-15 oops 40-41 *\n",
    ] {
        let dir = TestDir::new();
        dir.run(&format!("{MATCH} --games 2"), 0);
        let games = dir.read("m.pdn");
        for held in [format!("{games}{own}"), format!("{own}\n\n{games}")] {
            dir.write("m.pdn", &held);
            assert_eq!(dir.json(&format!("{MATCH} --resume --games 4"))["resumed"], 2, "{held}");
            assert_eq!(dir.json(&format!("{MATCH} --resume --games 6"))["resumed"], 4, "{held}");
            assert!(dir.read("m.pdn").starts_with(&held), "{held}");
        }
        // Here the user's game follows one that a kill has cut short.
        let held = format!("{}\n\n{own}", &games[..games.rfind('{').unwrap()]);
        dir.write("m.pdn", &held);
        assert_eq!(dir.json(&format!("{MATCH} --resume --games 4"))["games"], 4);
        assert!(dir.read("m.pdn").starts_with(&held), "{held}");
    }
}

#[test]
fn a_resumed_file_keeps_its_encoding() {
    let dir = TestDir::new();
    let path = dir.path("m.pdn");
    let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    dir.run(&format!("{MATCH} --games 4"), 0);
    let games = format!("\u{feff}{}", dir.read("m.pdn"));
    dir.write("m.pdn", utf16(&games[..games.len() - 30]));
    assert_eq!(dir.json(&format!("{MATCH} --resume --games 4"))["resumed"], 3);
    assert_eq!(fs::read(&path).unwrap().len(), utf16(&games).len());
    assert_eq!(dir.json(&format!("{MATCH} --resume --games 4"))["resumed"], 4);
}

#[test]
fn a_file_has_one_writer_at_a_time() {
    let dir = TestDir::new();
    dir.write("m.pdn", "");
    let command =
        "eval alphabeta,time=5ms random --openings start --pdn m.pdn --resume --threads 1";
    let mut first = dir.spawn(&format!("{command} --games 200000"));
    first.wait_for(|| !dir.read("m.pdn").is_empty());
    says(&dir.run(&format!("{command} --games 2"), 2).1, &["another program"]);
    first.kill();
    dir.run(&format!("{command} --games 2"), 0);
}

/// A limit on the size of files fails a write halfway, as a full disk does.
#[cfg(unix)]
#[test]
fn a_full_disk_leaves_whole_games() {
    use crate::common::{BINARY, run_command};

    let dir = TestDir::new();
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", r#"trap '' XFSZ; ulimit -f 20; exec "$0" "$@""#, BINARY]);
    let (_, error) = run_command(dir.prepare(shell, &format!("{MATCH} --games 20")), 1);
    says(&error, &["cannot write m.pdn"]);
    let games = dir.read("m.pdn");
    assert!(games.ends_with("*\n\n"), "{games}");
    let result = dir.json(&format!("{MATCH} --games 20 --resume"));
    assert_eq!(result["resumed"], games.matches("[Event").count());
}

#[test]
fn a_model_that_has_trained_on_is_another_player() {
    for players in ["run,sims=2 random", "run,sims=2 --ladder"] {
        let dir = TestDir::new();
        let command = format!("eval {players} --games 2 --pdn m.pdn --resume");
        dir.write_model("run/model.safetensors", 1);
        dir.run(&command, 0);
        dir.run(&command, 0);
        let games = dir.read("m.pdn");
        dir.write_model("run/model.safetensors", 2);
        let (_, error) = dir.run(&command, 2);
        assert!(error.contains("was played by other weights"), "{error}");
        assert_eq!(dir.read("m.pdn"), games);
    }
}

#[test]
fn a_variant_whose_rules_have_changed_is_another_game() {
    let dir = TestDir::new();
    let command = format!("{MATCH} --game own.toml --games 2 --resume");
    dir.write("own.toml", "[rules]\nbase = 'english'");
    dir.run(&command, 0);
    dir.run(&command, 0);
    dir.write("own.toml", "[rules]\nbase = 'english'\ndraw_plies = 200");
    assert!(dir.run(&command, 2).1.contains("other rules"));
}

#[test]
fn a_match_of_version_1_is_not_resumed_under_a_shorter_draw_count() {
    let dir = TestDir::new();
    let rules = |more| format!("[rules]\nbase = 'czech'\nstart = 'W:WKa1,Kc1:BKh8,Kf8'\n{more}");
    let players = "alphabeta,depth=3 alphabeta,depth=3";
    let command = format!("eval {players} --game own.toml --openings start --pdn m.pdn --resume");
    dir.write("own.toml", rules("draw_plies = 80"));
    dir.run(&format!("{command} --games 4"), 0);
    let stored = dir.read("m.pdn");
    let untagged = stored.split_inclusive('\n').filter(|line| !line.starts_with("[Rules "));
    dir.write("m.pdn", untagged.collect::<String>());

    dir.write("own.toml", rules(""));
    assert!(dir.run(&format!("{command} --games 6"), 2).1.contains("went on where the rules"));
    dir.write("own.toml", rules("draw_plies = 80"));
    assert_eq!(dir.json(&format!("{command} --games 6"))["resumed"], 4);
}

/// Resumes a copy of a stored match with two games more, and gives its notes and the games added.
fn resumed_fixture(name: &str, players: &str, stored_games: u64) -> (String, String) {
    let dir = TestDir::new();
    let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/fixtures");
    let stored = fs::read_to_string(fixtures.join(name)).unwrap();
    dir.write("m.pdn", &stored);
    let model = fixtures.join("v1/tic-tac-toe/model.safetensors");
    dir.write("model.safetensors", fs::read(model).unwrap());
    let games = stored_games + 2;
    let command = format!("eval {players} --openings start --games {games} --pdn m.pdn --resume");
    let (text, notes) = dir.run(&command, 0);
    assert!(text.contains(&format!("{stored_games} resumed")), "{text}");
    assert_eq!(dir.json(&command)["resumed"], games);
    (notes, dir.read("m.pdn").strip_prefix(&stored).unwrap().to_owned())
}

const STORED_PLAYERS: &str = "model.safetensors alphabeta,time=2ms,clock=60s+0.5s";

#[test]
fn a_match_of_version_1_goes_on_with_the_limits_that_it_had() {
    let (notes, added) = resumed_fixture("match-v1.pdn", STORED_PLAYERS, 2);
    assert!(notes.contains("do not record their models' weights"), "{notes}");
    assert!(added.contains("[BlackWeights") && !added.contains("Limit"), "{added}");
}

#[test]
fn a_match_of_version_2_goes_on() {
    let (notes, added) = resumed_fixture("match-v2.pdn", STORED_PLAYERS, 2);
    assert!(!notes.contains("weights"), "{notes}");
    assert!(added.contains("[BlackLimit \"time=0.002s,clock=60s+0.5s\"]"), "{added}");
}
