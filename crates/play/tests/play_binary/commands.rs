//! Moves and commands, and the streams that they go through.

use std::io::Write;
use std::process::Command;

use crate::folder::{BINARY, TestFolder, assert_in_order};

#[test]
fn colour_can_be_forced_on_a_pipe() {
    let output =
        Command::new(BINARY).env("CLICOLOR_FORCE", "1").env_remove("NO_COLOR").output().unwrap();
    let output = String::from_utf8(output.stdout).unwrap();
    assert!(output.contains("\u{1b}[48;5;") && output.contains('●'), "{output}");
}

#[test]
fn a_wrong_move_is_explained_and_asked_again() {
    let input = format!("9-13\nxyzzy\n99-1\n\n{}\nmoves\nhint\n 15X22 \r\n", "1".repeat(5000));
    let output = TestFolder::new().play("--fen B:W18:B9,15", &input);
    let told = ["you must capture: 15x22", "`xyzzy` is not a move", "off the board", "too long"];
    assert_in_order(&output, &[&told[..], &["\n15x22\n", "Try 15x22.", "Black wins"]].concat());
}

#[test]
fn undo_goes_back_to_the_players_last_turn() {
    let input = "undo\n11-15\nresign\nundo\nundo\nboard\nhelp\nquit\nmoves\n";
    let output = TestFolder::new().play("", input);
    let start = "B:W21,22,23,24,25,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,9,10,11,12\n";
    assert_in_order(&output, &["no move to take back", "White plays", "You resign", start, "hint"]);
    assert!(!output.contains("9-13"));
}

#[test]
fn a_closed_output_ends_the_program_quietly() {
    for (arguments, input) in [("", "help\n"), ("hub", "hub\n")] {
        let folder = TestFolder::new();
        let mut child = folder.spawn(arguments);
        drop(child.stdout.take());
        let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
        let output = child.wait_with_output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    }
}

#[test]
fn the_moves_and_the_rules_are_shown_and_the_board_turns() {
    let output = TestFolder::new().play("--fen W:W22,32:B1,2", "list\n22-18\nlist\nrules\nflip\n");
    let told = ["No move has", "  1. ...  22-18\n  2. ", "40 moves each", "32    31    30    29"];
    assert_in_order(&output, &told);
}

#[test]
fn a_draw_is_declined_at_the_start_and_accepted_by_the_weaker_side() {
    let folder = TestFolder::new();
    assert_in_order(&folder.play("", "draw\n11-15\n"), &["declines", "White plays"]);
    let output = folder.play("--fen B:W32:B1-12 --pdn drawn.pdn", "draw\n");
    assert_in_order(&output, &["The draw is agreed", "save or undo"]);
    assert!(folder.read("drawn.pdn").contains("[Result \"1/2-1/2\"]"));
}
