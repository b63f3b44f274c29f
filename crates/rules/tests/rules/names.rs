//! Finding a game by its name.

use crownhead_rules::{AnyGame, GAMES, GameInfo};

#[test]
fn every_name_alias_and_title_finds_its_game() {
    for entry in GAMES {
        for name in [entry.name, entry.title].iter().chain(entry.aliases) {
            assert_eq!(GameInfo::find(name).unwrap().name, entry.name, "{name}");
            assert_eq!(GameInfo::find(&name.to_uppercase()).unwrap().name, entry.name, "{name}");
        }
    }
}

#[test]
fn names_are_read_as_people_type_them() {
    for (typed, name) in [
        ("American Checkers", "english"),
        ("give_away", "giveaway"),
        ("TicTacToe", "tic-tac-toe"),
        (" russian draughts ", "russian"),
    ] {
        assert_eq!(AnyGame::named(typed).unwrap().name(), name);
    }
}

#[test]
fn a_wrong_name_gets_a_suggestion() {
    let message = |name: &str| AnyGame::named(name).unwrap_err().to_string();
    assert!(message("rusian").contains("did you mean `russian`?"));
    assert!(message("RUSIAN").contains("did you mean `russian`?"));
    assert!(message("tiny-flyers").contains("a variant goes by its .toml file"));
    assert!(message("").contains("`crownhead games` lists them"));
    assert!(message(&"x".repeat(100_000)).len() < 200);
}
