//! `games`, `moves`, `perft` and `pdn`, through the binary.

mod common;

use serde_json::{Value, json};

use common::{TestDir, says};

#[test]
fn games_lists_all_twenty_one() {
    let dir = TestDir::new();
    assert_eq!(dir.run("games", 0).0.lines().count(), 21);
    let listed = dir.json("games");
    assert_eq!(listed["games"].as_array().unwrap().len(), 21);
    assert_eq!(listed["games"][2]["name"], "international");
}

#[test]
fn moves_gives_each_move_and_where_it_leads() {
    let dir = TestDir::new();
    let expected = json!({
        "game": "english", "fen": "B:W18:B15", "to_move": "black", "result": null,
        "moves": [{"move": "15x22", "fen": "W:W:B22"}],
    });
    assert_eq!(dir.json("moves Checkers --fen W:W23:B15 23-18"), expected);
    assert_eq!(
        dir.run("moves english --fen B:W18:B15", 0).0,
        "B:W18:B15\nBlack to move:\n  15x22  W:W:B22\n"
    );
}

#[test]
fn moves_lists_none_once_the_game_is_over() {
    let dir = TestDir::new();
    let round_trip = "1-5 32-28 5-1 28-32";
    for (arguments, result) in [
        ("english --fen B:W18:B15 15x22".to_owned(), "black"),
        ("giveaway --fen B:W18:B15 15x22".to_owned(), "white"),
        (format!("english --fen B:WK32:BK1 {round_trip} {round_trip}"), "draw"),
        ("frisian --fen W:WK47:BK1 47-36 1-6 36-4 6-50".to_owned(), "draw"),
    ] {
        let turn = dir.json(&format!("moves {arguments}"));
        assert_eq!((&turn["result"], &turn["moves"]), (&json!(result), &json!([])));
        says(&dir.run(&format!("moves {arguments} 1-5"), 2).1, &["already over"]);
    }
}

#[test]
fn perft_ends_with_the_count() {
    let dir = TestDir::new();
    assert_eq!(dir.run("perft english 6", 0).0, "36768\n");
    assert_eq!(dir.run("perft english 0 --divide", 0).0, "1\n");
    assert_eq!(dir.run("perft english 2 --fen B:W21,22:B4 --divide", 0).0, "4-8 3\n3\n");
}

#[test]
fn wrong_input_is_status_2_with_its_cause() {
    let dir = TestDir::new();
    for (arguments, cause) in [
        ("moves englsh", "did you mean `english`"),
        ("moves english 11-15 22-18 9-13", "move 3, `9-13`: you must capture: 15x22"),
        ("moves english --fen B:W33:B1", "square 33 is off the board"),
        ("perft english 65", "0..=64"),
        ("pdn missing.pdn", "cannot read missing.pdn"),
        ("pdn .", "cannot read ."),
    ] {
        let (out, log) = dir.run(arguments, 2);
        assert!(out.is_empty() && log.contains(cause), "{arguments}: {out}{log}");
    }
}

#[test]
fn pdn_reports_each_bad_game_and_goes_on() {
    let dir = TestDir::new();
    dir.write("good.pdn", "32-28 19-23 *\n[Event \"forfeit\"] 2-0");
    dir.write("bad.pdn", "11-15 22-18 *\n11-15 22-18\n9-18 *\n1. *\n9-13 *");

    let summary = "2 games, 1 legal, 1 with no moves; read as international (also fits frisian, international-giveaway, breakthrough)";
    assert_eq!(dir.run("pdn good.pdn", 0).0, format!("good.pdn: {summary}\n"));
    let (out, _) = dir.run("pdn bad.pdn", 2);
    assert!(out.starts_with("bad.pdn:3: game 2: 2. 9-18 is illegal in english"));
    dir.run("pdn good.pdn --game english", 2);

    let report = |arguments| serde_json::from_str::<Value>(&dir.run(arguments, 2).0).unwrap();
    let files = &report("pdn bad.pdn missing.pdn good.pdn --json")["files"];
    assert_eq!([&files[0]["games"], &files[0]["legal"]], [4, 2]);
    assert_eq!([&files[0]["errors"][1]["game"], &files[0]["errors"][1]["line"]], [3, 4]);
    assert_eq!(files[1]["errors"].as_array().unwrap().len(), 1);
    assert_eq!((&files[2]["game"], &files[2]["errors"]), (&json!("international"), &json!([])));
    assert_eq!(report("pdn bad.pdn --syntax-only --json")["files"][0]["legal"], 3);
}
