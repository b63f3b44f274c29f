//! The opponent, its level, and where the game begins.

use std::collections::HashSet;
use std::process::Command;

use crownhead_rules::GAMES;

use crate::folder::{BINARY, TestFolder, assert_in_order};

#[test]
fn a_games_name_means_its_bundled_model_unless_a_run_has_that_name() {
    let folder = TestFolder::with_model("italian");
    folder.write("plain.toml", "game = \"goban\"");
    for arguments in ["", "Checkers", "fox", "plain.toml"] {
        let output = folder.play(arguments, "");
        assert!(output.contains("against the bundled model") && !output.contains("train"));
    }
    std::fs::rename(folder.path().join("run"), folder.path().join("english")).unwrap();
    assert_in_order(&folder.play("english", ""), &["Italian draughts, against the model english"]);
}

#[test]
fn with_no_model_the_baseline_plays_and_says_so() {
    let folder = TestFolder::new();
    folder.write("own.toml", "[rules]\nbase = 'pool'\nflying_kings = false");
    let output = folder.play("own.toml", "");
    let own_back_row = "|   b   b   b   b |";
    let told = ["baseline AI", "crownhead train own.toml", "You play Black", own_back_row];
    assert_in_order(&output, &told);
    assert!(!output.contains('\u{1b}'));
}

#[test]
fn a_model_brings_its_own_game() {
    let folder = TestFolder::with_model("italian");
    for arguments in ["run", "run/model.safetensors --search mcts", "run --search alphabeta"] {
        let output = folder.play(arguments, "21-18\n");
        assert_in_order(&output, &["Italian draughts, against the model run", "Black plays"]);
    }
}

#[test]
fn wrong_input_is_named_with_status_2() {
    let folder = TestFolder::new();
    folder.write("broken.safetensors", "not a model");
    folder.write("bad.pdn", "1. 11-15 22-18 2. 9-13 *");
    folder.write("bad.toml", "game = \"english\"\n[rules]\nsize = 99");
    for (arguments, cause) in [
        ("englsh", "did you mean `english`?"),
        ("hub runs/nothing", "runs/nothing"),
        ("broken.safetensors", "broken.safetensors"),
        ("bad.toml", "bad.toml, line 3: rules.size"),
        ("--fen B:W33:B1", "square 33 is off the board"),
        ("english --pdn bad.pdn", "you must capture"),
        ("--pdn no/where.pdn", "no/where.pdn"),
        ("--time 5", "as in 500ms"),
        ("--level 7", "from 1 to 6"),
        ("--clock 30", "`tournament`"),
        ("--watch --side second", "cannot be used with"),
        ("--fox 1", "not in english"),
        ("fox --fox 29", "1, 2, 3 or 4, not on 29"),
        ("fox --starts geese --fen B:W29:BK2", "a FEN already says"),
        ("--opening --fen B:W18:B15", "no three moves"),
        ("--search deep", "use mcts"),
    ] {
        let (status, output, errors) = folder.run(arguments, "");
        assert_eq!((status, output.as_str()), (2, ""), "{arguments}");
        assert!(errors.contains(cause), "{errors}");
    }
}

#[test]
fn the_level_is_casual_unless_it_is_chosen_or_the_search_is() {
    let unasked = Command::new(BINARY).output().unwrap().stdout;
    assert_in_order(&String::from_utf8(unasked).unwrap(), &["Level 3 of 6, casual", "--level"]);
    let folder = TestFolder::new();
    for (arguments, level) in
        [("--level 1", "1 of 6, beginner"), ("--level Club", "4 of 6"), ("--time 5ms", "master")]
    {
        assert_in_order(&folder.play(arguments, ""), &[level]);
    }
}

#[test]
fn a_side_can_be_chosen_by_its_turn_or_its_colour() {
    let folder = TestFolder::new();
    for (side, colour) in
        [("first", "White"), ("second", "Black"), ("black", "Black"), ("white", "White")]
    {
        let output = folder.play(&format!("russian --side {side}"), "");
        assert_in_order(&output, &[&format!("You play {colour}")]);
        assert_eq!(output.contains("White plays"), colour == "Black");
    }
}

#[test]
fn the_fox_starts_where_and_when_the_player_says() {
    let folder = TestFolder::new();
    for (arguments, told) in [
        ("", ["play Black", "B:W29,30,31,32:BK2\n"]),
        ("--fox 4", ["play Black", "B:W29,30,31,32:BK4\n"]),
        ("--fox 1 --starts geese", ["play White", "W:W29,30,31,32:BK1\n"]),
        ("--starts geese --side black", ["White plays", ":BK2\n"]),
    ] {
        assert_in_order(&folder.play(&format!("fox {arguments}"), "board\n"), &told);
    }
}

#[test]
fn a_drawn_opening_follows_the_seed_and_is_not_taken_back() {
    let folder = TestFolder::new();
    let opening = |seed| {
        let output = folder.play(&format!("--opening --side second --seed {seed}"), "undo\n");
        assert_in_order(&output, &["You play White", "no move to take back"]);
        let line = output.lines().find_map(|line| line.strip_prefix("The opening drawn is "));
        assert_eq!(line.unwrap().split(' ').count(), 3);
        line.unwrap().to_owned()
    };
    assert_eq!(opening(1), opening(1));
    assert!((1..7).map(opening).collect::<HashSet<_>>().len() > 3);
}

#[test]
fn the_computer_plays_itself_to_the_end() {
    let folder = TestFolder::new();
    let output = folder.play("--watch --level 1 --pdn both.pdn", "undo\nsave copy.pdn\n");
    assert_in_order(
        &output,
        &["plays itself", "Black plays", "White plays", "Type save,", "Saved"],
    );
    let saved = folder.read("both.pdn");
    assert_eq!(saved.matches("Crownhead (beginner)").count(), 2);
    assert!(!saved.contains("[Result \"*\"]"));
    assert_eq!(folder.lengths("both.pdn"), [output.matches(" plays ").count() - 1]);
    assert_eq!(folder.read("copy.pdn"), saved);
}

#[test]
fn every_game_and_a_variant_can_be_played_to_the_end() {
    let folder = TestFolder::new();
    let small = "\u{feff}[rules]\r\nbase = \"russian\"\r\nsize = 6\r\n[other]\r\nkey = 1\r\n";
    folder.write("small.toml", small);
    folder.write("plain.toml", "game = \"pool\"\n[rules]\n# size = 8");
    let names = GAMES.iter().map(|entry| entry.name).chain(["small.toml", "plain.toml"]);
    for (name, level) in names.zip((1..=6).cycle()) {
        let options = format!("--side second --level {level} --opening --seed 1 --touch-move");
        let mut game = folder.start_game(&format!("{name} {options} --time 1ms --pdn {name}.pdn"));
        let mut heard = game.receive();
        while heard.ends_with("Your move:\n") {
            let moves = game.answer("moves");
            heard = game.answer(moves.split_whitespace().next().unwrap());
            assert!(!heard.contains("Sorry"), "{name}: {heard}");
        }
        game.leave();
        assert!(!folder.read(&format!("{name}.pdn")).contains("[Result \"*\"]"), "{name}");
    }
}

#[test]
fn the_run_that_was_trained_from_a_config_is_offered() {
    let folder = TestFolder::with_model("pool");
    std::fs::create_dir(folder.path().join("runs")).unwrap();
    std::fs::rename(folder.path().join("run"), folder.path().join("runs/sprint")).unwrap();
    folder.write("sprint.toml", "game = 'pool'");
    assert_in_order(&folder.run("sprint.toml", "").2, &["sprint has a model of this game"]);
    folder.write("sprint.toml", "game = 'russian'");
    assert_eq!(folder.run("sprint.toml", "").2, "");
}

#[test]
fn optional_capture_is_explained_and_allowed() {
    let folder = TestFolder::new();
    folder.write("home.toml", "[rules]\nbase = 'english'\nCompulsory-Capture = false");
    let output = folder.play("home.toml --fen B:W15,32:B10", "10-14\n");
    assert_in_order(&output, &["Capturing is optional", "White plays"]);
}
