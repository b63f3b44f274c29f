//! `games`, `moves`, `perft` and `pdn`, through the binary.

use std::path::Path;
use std::process::Command;

use serde_json::{Value, json};

struct Run {
    status: Option<i32>,
    out: String,
    log: String,
}

fn run_in(folder: &Path, arguments: &str) -> Run {
    let mut command = Command::new(env!("CARGO_BIN_EXE_crownhead"));
    let output = command.args(arguments.split(' ')).current_dir(folder).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run { status: output.status.code(), out: text(output.stdout), log: text(output.stderr) }
}

fn run(arguments: &str) -> Run {
    run_in(Path::new("."), arguments)
}

impl Run {
    fn json(&self) -> Value {
        serde_json::from_str(&self.out).expect(&self.log)
    }
}

#[test]
fn games_lists_all_twenty_one() {
    assert_eq!(run("games").out.lines().count(), 21);
    let listed = run("games --json").json();
    assert_eq!(listed["games"].as_array().unwrap().len(), 21);
    assert_eq!(listed["games"][2]["name"], "international");
}

#[test]
fn moves_gives_each_move_and_where_it_leads() {
    let expected = json!({
        "game": "english", "fen": "B:W18:B15", "to_move": "black", "result": null,
        "moves": [{"move": "15x22", "fen": "W:W:B22"}],
    });
    assert_eq!(run("moves Checkers --fen W:W23:B15 23-18 --json").json(), expected);
    assert_eq!(
        run("moves english --fen B:W18:B15").out,
        "B:W18:B15\nBlack to move:\n  15x22  W:W:B22\n"
    );
}

#[test]
fn moves_lists_none_once_the_game_is_over() {
    let round_trip = "1-5 32-28 5-1 28-32";
    for (arguments, result) in [
        ("english --fen B:W18:B15 15x22".to_owned(), "black"),
        ("giveaway --fen B:W18:B15 15x22".to_owned(), "white"),
        (format!("english --fen B:WK32:BK1 {round_trip} {round_trip}"), "draw"),
        ("frisian --fen W:WK47:BK1 47-36 1-6 36-4 6-50".to_owned(), "draw"),
    ] {
        let turn = run(&format!("moves {arguments} --json")).json();
        assert_eq!((&turn["result"], &turn["moves"]), (&json!(result), &json!([])));
        assert!(run(&format!("moves {arguments} 1-5")).log.contains("already over"));
    }
}

#[test]
fn perft_ends_with_the_count() {
    assert_eq!(run("perft english 6").out, "36768\n");
    assert_eq!(run("perft english 0 --divide").out, "1\n");
    assert_eq!(run("perft english 2 --fen B:W21,22:B4 --divide").out, "4-8 3\n3\n");
}

#[test]
fn wrong_input_is_status_2_with_its_cause() {
    for (arguments, cause) in [
        ("moves englsh", "did you mean `english`"),
        ("moves english 11-15 22-18 9-13", "move 3, `9-13`: you must capture: 15x22"),
        ("moves english --fen B:W33:B1", "square 33 is off the board"),
        ("perft english 65", "0..=64"),
        ("pdn missing.pdn", "cannot read missing.pdn"),
        ("pdn .", "cannot read ."),
    ] {
        let run = run(arguments);
        assert_eq!((run.status, run.out.as_str()), (Some(2), ""), "{arguments}");
        assert!(run.log.contains(cause), "{arguments}: {}", run.log);
    }
}

#[test]
fn pdn_reports_each_bad_game_and_goes_on() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name, text| std::fs::write(folder.path().join(name), text).unwrap();
    write("good.pdn", "32-28 19-23 *\n[Event \"forfeit\"] 2-0");
    write("bad.pdn", "11-15 22-18 *\n11-15 22-18\n9-18 *\n1. *\n9-13 *");
    let run = |arguments| run_in(folder.path(), arguments);

    let good = run("pdn good.pdn");
    let summary = "2 games, 1 legal, 1 with no moves; read as international (also fits frisian, international-giveaway, breakthrough)";
    assert_eq!((good.status, good.out), (Some(0), format!("good.pdn: {summary}\n")));
    assert!(run("pdn bad.pdn").out.starts_with("bad.pdn:3: game 2: 2. 9-18 is illegal in english"));
    assert_eq!(run("pdn good.pdn --game english").status, Some(2));

    let all = run("pdn bad.pdn missing.pdn good.pdn --json");
    let files = &all.json()["files"];
    assert_eq!(all.status, Some(2));
    assert_eq!([&files[0]["games"], &files[0]["legal"]], [4, 2]);
    assert_eq!([&files[0]["errors"][1]["game"], &files[0]["errors"][1]["line"]], [3, 4]);
    assert_eq!(files[1]["errors"].as_array().unwrap().len(), 1);
    assert_eq!((&files[2]["game"], &files[2]["errors"]), (&json!("international"), &json!([])));
    assert_eq!(run("pdn bad.pdn --syntax-only --json").json()["files"][0]["legal"], 3);
}
