//! What `eval --pdn` keeps, and whose games it takes over.

use std::fs;
use std::path::Path;
use std::process::Stdio;
use std::thread::sleep;
use std::time::Duration;

use crate::desk::Desk;

const MATCH: &str = "eval alphabeta,depth=1 random --openings start --pdn m.pdn";

#[test]
fn an_earlier_match_is_never_erased() {
    let desk = Desk::new();
    desk.run(&format!("{MATCH} --games 2"), 0);
    let games = desk.read("m.pdn");
    for command in [MATCH, "eval random random --game russian --pdn m.pdn"] {
        let (_, error) = desk.run(command, 2);
        assert!(error.contains("add --resume") && error.contains("another file"), "{error}");
    }
    desk.run("eval random random --game russian --pdn m.pdn --resume", 2);
    assert_eq!(desk.read("m.pdn"), games);

    desk.write("m.pdn", "1. 11-15 22-18");
    let (_, error) = desk.run(&format!("{MATCH} --resume"), 2);
    assert!(error.contains("holds no match") && desk.read("m.pdn") == "1. 11-15 22-18", "{error}");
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
        let desk = Desk::new();
        desk.run(&format!("{MATCH} --games 2"), 0);
        let games = desk.read("m.pdn");
        for held in [format!("{games}{own}"), format!("{own}\n\n{games}")] {
            desk.write("m.pdn", &held);
            assert_eq!(desk.json(&format!("{MATCH} --resume --games 4"))["resumed"], 2, "{held}");
            assert_eq!(desk.json(&format!("{MATCH} --resume --games 6"))["resumed"], 4, "{held}");
            assert!(desk.read("m.pdn").starts_with(&held), "{held}");
        }
        // Here the user's game follows one that a kill has cut short.
        let held = format!("{}\n\n{own}", &games[..games.rfind('{').unwrap()]);
        desk.write("m.pdn", &held);
        assert_eq!(desk.json(&format!("{MATCH} --resume --games 4"))["games"], 4);
        assert!(desk.read("m.pdn").starts_with(&held), "{held}");
    }
}

#[test]
fn a_resumed_file_keeps_its_encoding() {
    let desk = Desk::new();
    let path = desk.0.path().join("m.pdn");
    let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    desk.run(&format!("{MATCH} --games 4"), 0);
    let games = format!("\u{feff}{}", desk.read("m.pdn"));
    desk.write("m.pdn", utf16(&games[..games.len() - 30]));
    assert_eq!(desk.json(&format!("{MATCH} --resume --games 4"))["resumed"], 3);
    assert_eq!(fs::read(&path).unwrap().len(), utf16(&games).len());
    assert_eq!(desk.json(&format!("{MATCH} --resume --games 4"))["resumed"], 4);
}

#[test]
fn a_file_has_one_writer_at_a_time() {
    let desk = Desk::new();
    desk.write("m.pdn", "");
    let command =
        "eval alphabeta,time=5ms random --openings start --pdn m.pdn --resume --threads 1";
    let mut first = desk.command(&format!("{command} --games 200000"));
    let mut first = first.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    while desk.read("m.pdn").is_empty() && first.try_wait().unwrap().is_none() {
        sleep(Duration::from_millis(10));
    }
    let second = desk.command(&format!("{command} --games 2")).output().unwrap();
    first.kill().unwrap();
    first.wait().unwrap();
    let error = String::from_utf8_lossy(&second.stderr);
    assert!(second.status.code() == Some(2) && error.contains("another program"), "{error}");
    desk.run(&format!("{command} --games 2"), 0);
}

/// A limit on the size of files fails a write halfway, as a full disk does.
#[cfg(unix)]
#[test]
fn a_full_disk_leaves_whole_games() {
    let desk = Desk::new();
    let program = env!("CARGO_BIN_EXE_crownhead");
    let script = format!("trap '' XFSZ; ulimit -f 20; exec \"$0\" {MATCH} --games 20");
    let mut shell = std::process::Command::new("sh");
    let output = shell.args(["-c", &script, program]).current_dir(&desk.0).output().unwrap();
    let error = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.code() == Some(1) && error.contains("cannot write m.pdn"), "{error}");
    let games = desk.read("m.pdn");
    assert!(games.ends_with("*\n\n"), "{games}");
    let result = desk.json(&format!("{MATCH} --games 20 --resume"));
    assert_eq!(result["resumed"], games.matches("[Event").count());
}

#[test]
fn a_model_that_has_trained_on_is_another_player() {
    for players in ["run,sims=2 random", "run,sims=2 --ladder"] {
        let desk = Desk::new();
        let command = format!("eval {players} --games 2 --pdn m.pdn --resume");
        desk.write_model("run/model.safetensors", 1);
        desk.run(&command, 0);
        desk.run(&command, 0);
        let games = desk.read("m.pdn");
        desk.write_model("run/model.safetensors", 2);
        let (_, error) = desk.run(&command, 2);
        assert!(error.contains("was played by other weights"), "{error}");
        assert_eq!(desk.read("m.pdn"), games);
    }
}

#[test]
fn a_variant_whose_rules_have_changed_is_another_game() {
    let desk = Desk::new();
    let command = format!("{MATCH} --game own.toml --games 2 --resume");
    desk.write("own.toml", "[rules]\nbase = 'english'");
    desk.run(&command, 0);
    desk.run(&command, 0);
    desk.write("own.toml", "[rules]\nbase = 'english'\ndraw_plies = 200");
    assert!(desk.run(&command, 2).1.contains("other rules"));
}

#[test]
fn a_match_of_version_1_is_not_resumed_under_a_shorter_draw_count() {
    let desk = Desk::new();
    let rules = |more| format!("[rules]\nbase = 'czech'\nstart = 'W:WKa1,Kc1:BKh8,Kf8'\n{more}");
    let players = "alphabeta,depth=3 alphabeta,depth=3";
    let command = format!("eval {players} --game own.toml --openings start --pdn m.pdn --resume");
    desk.write("own.toml", rules("draw_plies = 80"));
    desk.run(&format!("{command} --games 4"), 0);
    let stored = desk.read("m.pdn");
    let untagged = stored.split_inclusive('\n').filter(|line| !line.starts_with("[Rules "));
    desk.write("m.pdn", untagged.collect::<String>());

    desk.write("own.toml", rules(""));
    assert!(desk.run(&format!("{command} --games 6"), 2).1.contains("went on where the rules"));
    desk.write("own.toml", rules("draw_plies = 80"));
    assert_eq!(desk.json(&format!("{command} --games 6"))["resumed"], 4);
}

/// Resumes a copy of a stored match with two games more, and gives its notes and the games added.
fn resumed_fixture(name: &str, players: &str, stored_games: u64) -> (String, String) {
    let desk = Desk::new();
    let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/fixtures");
    let stored = fs::read_to_string(fixtures.join(name)).unwrap();
    desk.write("m.pdn", &stored);
    let model = fixtures.join("v1/tic-tac-toe/model.safetensors");
    desk.write("model.safetensors", fs::read(model).unwrap());
    let games = stored_games + 2;
    let command = format!("eval {players} --openings start --games {games} --pdn m.pdn --resume");
    let (text, notes) = desk.run(&command, 0);
    assert!(text.contains(&format!("{stored_games} resumed")), "{text}");
    assert_eq!(desk.json(&command)["resumed"], games);
    (notes, desk.read("m.pdn").strip_prefix(&stored).unwrap().to_owned())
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
