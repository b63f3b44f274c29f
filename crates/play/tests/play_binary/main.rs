//! `crownhead-play` as a user runs it, through pipes.

mod choices;
mod commands;
mod dxp;
mod engine;
mod files;
mod folder;
mod page;
mod table_rules;

use std::process::Command;

#[test]
fn burn_is_not_among_the_dependencies() {
    let arguments = "tree --offline --package crownhead-play --edges normal,build --prefix none";
    let output = Command::new(env!("CARGO")).args(arguments.split(' ')).output().unwrap();
    let tree = String::from_utf8(output.stdout).unwrap();
    assert!(tree.contains("crownhead-net"), "{}", String::from_utf8_lossy(&output.stderr));
    assert!(!tree.lines().any(|package| package.starts_with("burn")), "{tree}");
}
