//! The commands that read users' game files, on those of `tests/cases`.

use std::path::Path;
use std::process::{Command, Output};

use serde_json::Value;

/// Standard output and standard error of a command that must end with this status.
fn run(arguments: &str, expected: i32) -> (String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_crownhead"));
    command.current_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/cases"));
    let Output { status, stdout, stderr } = command.args(arguments.split(' ')).output().unwrap();
    let [stdout, stderr] = [stdout, stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert_eq!(status.code(), Some(expected), "{arguments}: {stderr}");
    (stdout, stderr)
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
fn openings_need_no_end_marks() {
    for file in ["openings-no-terminator.pdn", "openings-wrapped-fens.txt"] {
        assert_eq!(match_over(file)["games"], 4, "{file}");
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
