//! The commands that read users' game files, tested on the files in `tests/cases`.

mod common;

use std::path::Path;
use std::process::Command;

use serde_json::Value;

use common::{BINARY, TestDir, run_command, says};

/// Standard output and standard error of a command that must end with this status.
fn run(arguments: &str, expected: i32) -> (String, String) {
    let mut command = Command::new(BINARY);
    command.current_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/cases"));
    command.args(arguments.split(' '));
    run_command(command, expected)
}

fn match_over(openings: &str) -> Value {
    let (result, _) = run(&format!("eval random random --json --openings {openings}"), 0);
    serde_json::from_str(&result).unwrap()
}

#[test]
fn a_files_tags_name_the_game_or_are_refused() {
    assert_eq!(match_over("openings-tagged-russian.pdn")["game"], "russian");
    for command in ["eval random random --game english --openings", "analyze english --pdn"] {
        let (out, log) = run(&format!("{command} openings-tagged-russian.pdn"), 2);
        assert!(out.is_empty() && log.contains("its tags say russian, not english"), "{log}");
    }
}

#[test]
fn a_command_does_not_read_its_own_output() {
    let dir = TestDir::new();
    let game = "1. 11-15 22-18 *\n";
    dir.write("game.pdn", game);
    for arguments in ["analyze english --pdn", "analyze alphabeta --pdn", "pdn"] {
        let mut command = dir.command(&format!("{arguments} game.pdn"));
        command.stdout(std::fs::File::options().append(true).open(dir.path("game.pdn")).unwrap());
        says(&run_command(command, 2).1, &["the output goes into it too"]);
        assert_eq!(dir.read("game.pdn"), game);
    }
}

#[test]
fn openings_need_no_end_marks() {
    for file in ["no-terminator.pdn", "wrapped-fens.txt", "unnumbered-lines.txt"] {
        let result = match_over(&format!("openings-{file}"));
        assert_eq!([&result["openings"], &result["games"]], [2, 4], "{file}");
    }
    let (summary, _) = run("eval random random --openings openings-unnumbered-lines.txt", 0);
    assert!(summary.contains("Openings  2\n"), "{summary}");
}

#[test]
fn whole_games_are_openings_only_when_they_are_cut() {
    let (_, log) = run("eval random random --openings whole-game.pdn", 2);
    assert!(log.contains("--plies N"), "{log}");
    let folder = tempfile::tempdir().unwrap();
    let saved = folder.path().join("match.pdn");
    let result = match_over(&format!("whole-game.pdn --plies 3 --pdn {}", saved.display()));
    assert_eq!(result["openings"], 1);
    let saved = std::fs::read_to_string(saved).unwrap();
    assert_eq!(saved.matches("1. 11-15 23-19 2. 8-11 {").count(), 2, "{saved}");
}

#[test]
fn files_as_people_write_them_are_legal() {
    for (file, game, games) in [
        ("unquoted-tags", "international", 1),
        ("tag-without-closing-quote", "russian", 1),
        ("playstrategy-spanish", "spanish", 1),
        ("doubled-side-black", "international", 1),
        ("gametype-28", "spanish", 1),
        ("cyrillic-letters", "russian", 1),
        ("heading-line", "international", 1),
        ("no-end-mark", "international", 2),
        ("semicolon-variations", "international", 1),
        ("one-list-fen", "international", 1),
        ("remarks-in-brackets", "english", 1),
    ] {
        let found: Value =
            serde_json::from_str(&run(&format!("pdn {file}.pdn --json"), 0).0).unwrap();
        let found = &found["files"][0];
        assert!(found["game"] == game && found["legal"] == games, "{found}");
    }
    let (out, _) = run("pdn no-end-mark.pdn --syntax-only", 2);
    assert!(out.starts_with("no-end-mark.pdn:7: game 1: the game runs into"), "{out}");
}

#[test]
fn a_slip_among_untagged_games_is_a_fault_in_every_command() {
    let dir = TestDir::new();
    let slip = "1. 10-14 24-19 2. 11-15 19x17 *\n";
    dir.write("club.pdn", slip.to_owned() + &"1. 11-15 23-19 *\n".repeat(200));
    for command in ["pdn", "analyze alphabeta,depth=1 --pdn", "eval random random --openings"] {
        let (out, log) = dir.run(&format!("{command} club.pdn"), 2);
        let said = out + &log;
        assert!(said.contains("2... 19x17 is illegal in english"), "{command}: {said}");
        assert!(command != "pdn" || said.contains("200 legal, 1 bad; read as english"), "{said}");
    }
}

#[test]
fn an_encoding_is_found_unless_it_is_named() {
    let analyze = "analyze alphabeta,depth=1 --game russian --pdn russian-windows-1251.pdn";
    let (out, log) = run(analyze, 0);
    assert!(out.contains("[White \"Игрок А\"]") && out.contains("{Хороший ход"), "{out}");
    assert!(!log.contains("--encoding"), "{log}");
    let (out, _) = run(&format!("{analyze} --encoding windows-1252"), 0);
    assert!(out.contains("[White \"Èãðîê À\"]"), "{out}");
    assert!(run("pdn colon-result.pdn --encoding cyrilic", 2).1.contains("such as utf-8"));
}
