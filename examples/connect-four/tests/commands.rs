//! The commands that `crownhead::main` gives a game, as a user runs them.

use std::fs::{self, File};
use std::path::Path;
use std::process::Command;

const SMALL: &str = "--games 60 --seed 1 --set network.hidden=128 --set search.simulations=8 \
                     --set progress.games=0 --set progress.final_games=0";

/// All that a command prints, which must end with this status.
fn run(folder: &Path, arguments: &str, typed: &str, status: i32) -> String {
    fs::write(folder.join("typed"), typed).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_connect-four"));
    command.current_dir(folder).args(arguments.split_whitespace());
    let output = command.stdin(File::open(folder.join("typed")).unwrap()).output().unwrap();
    let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert_eq!(output.status.code(), Some(status), "{arguments}: {text}");
    text
}

#[track_caller]
fn says(text: &str, words: &str) {
    assert!(text.contains(words), "`{words}` is not in:\n{text}");
}

#[test]
fn the_rules_have_their_commands() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments, status| run(folder.path(), arguments, "", status);
    says(&run("--help", 0), "plays connect-four");
    says(&run("check --games 5", 0), "passed in 5 random games");
    assert_eq!(run("perft 4", 0), "2401\n");
    says(&run("moves d1 --json", 0), r#""move":"d2""#);
    says(&run("moves d3", 2), "move 1, `d3`");
    says(&run("init", 0), r#"game = "connect-four""#);
    says(&run("eval english random", 2), "connect-four");
    says(&run("train --set game=english", 2), "this program trains connect-four");
}

#[test]
fn a_model_is_trained_judged_and_played() {
    let folder = tempfile::tempdir().unwrap();
    let play = |arguments| run(folder.path(), arguments, "d1\nquit\n", 0);
    let run = |arguments: &str| run(folder.path(), arguments, "", 0);
    let untrained = play("play --level 1");
    says(&untrained, "against the baseline AI");
    says(&untrained, " train\n");

    says(&run(&format!("train {SMALL}")), " play runs");
    says(
        &run("eval runs/connect-four,sims=20 random --games 4 --pdn a.pdn --json"),
        r#""games":4"#,
    );
    says(&run("analyze runs/connect-four,sims=20 --pdn a.pdn"), "[Event ");
    let threat = "W:Wa1,b1,c1:Ba2,b2,c2";
    let best = run(&format!("analyze runs/connect-four --fen {threat} --lines 1 --json"));
    says(&best, r#""move":"d1""#);
    says(&best, r#""exact":"win""#);
    says(&run("report runs/connect-four --out page.html"), "page.html");
    says(&run("samples runs/connect-four --out samples.safetensors"), "Wrote ");
    says(&play("play --level 1 --pdn game.pdn"), "against the model runs");
    says(&fs::read_to_string(folder.path().join("game.pdn")).unwrap(), "1. d1 ");
    says(&play("play --level 1 --pdn game.pdn"), "Taking up the last game");
}

#[test]
fn settings_are_compared() {
    let folder = tempfile::tempdir().unwrap();
    let arguments =
        format!("compare --try learner.uses=1 --seeds 2 --match-games 8 --player sims=9 {SMALL}");
    says(&run(folder.path(), &arguments, "", 0), "2 runs each, 8 games");
    assert!(folder.path().join("runs/connect-four-compared/comparison.html").exists());
}
