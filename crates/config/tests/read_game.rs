//! Tests of reading only the game of a config.

use crownhead_config::read_game;
use crownhead_rules::AnyGame;

fn game(config: &str) -> Result<AnyGame, String> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.toml");
    std::fs::write(&path, config).unwrap();
    read_game(&path).map_err(|error| error.to_string())
}

#[test]
fn only_the_game_and_the_rules_are_read() {
    let others = "colour = 3\n[learner]\nuses = 'many'\nUSES = -1\n[later]\nkey = [1, {a = 2}]";
    assert_eq!(game(&format!("Game = 'Checkers'\n{others}")).unwrap().name(), "english");
}

#[test]
fn the_rules_start_from_their_base_or_else_from_the_game() {
    for naming in ["game = 'pool'", "rules.base = 'pool'", "game = 'goban'\nrules.base = 'pool'"] {
        let any = game(&format!("{naming}\nrules.size = 10")).unwrap();
        assert_eq!((any.name(), any.variant().unwrap().size), ("pool-variant", Some(10)));
    }
}

#[test]
fn a_fault_names_the_file() {
    for (config, message) in [
        ("[run]\nseed = 1", "mine.toml: game: no game is named"),
        ("game = 'englsh'", "mine.toml, line 1: game: "),
        ("game = 'pool'\nrules.huffing = true", "no such key: [rules] has base, name, size,"),
        ("game = 'pool'\nrules.sise = 6", "mine.toml, line 2: rules.sise: there is no such key"),
        ("game = 'pool'\nrules.size = 5", "mine.toml, line 2: rules.size: 5 is out of range"),
        ("game = ", "mine.toml, line 1: "),
    ] {
        let error = game(config).map(drop).unwrap_err();
        assert!(error.contains(message), "{error}");
    }
}
