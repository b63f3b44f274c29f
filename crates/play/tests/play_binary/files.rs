//! Saving games, and resuming them.

use crownhead_pdn::Reader;
use crownhead_storage::text::{self, Encoding};

use crate::folder::{TestFolder, assert_in_order};

#[test]
fn a_kept_game_is_taken_up_in_place_and_a_finished_one_is_left() {
    let folder = TestFolder::new();
    folder.play("russian --pdn kept.pdn", "c3-d4\n");
    assert_eq!(folder.lengths("kept.pdn"), [2]);
    let output = folder.play("--pdn kept.pdn", "undo\ng3-h4\nresign\n");
    assert_in_order(&output, &["Russian draughts", "Taking up", "You resign"]);
    let finished = folder.read("kept.pdn");
    assert_in_order(&finished, &["[White \"Human\"]", "[Result \"0-1\"]", "1. g3-h4"]);
    folder.play("--pdn kept.pdn --side second", "");
    assert!(folder.read("kept.pdn").starts_with(&finished));
    assert_eq!(folder.lengths("kept.pdn"), [2, 1]);
}

#[test]
fn saving_never_harms_what_a_file_holds() {
    let folder = TestFolder::new();
    let others = "[Event \"Old\"]\r\n1. 11-15 (1. 9-13) (1. 9-14) 22-18 *";
    folder.write("old games.pdn", others);
    folder.write("notes.txt", "Buy milk & eggs");
    let input = "save \"old games.pdn\"\n11-15\nsave\nsave notes.txt\nsave no/where\n";
    let output = folder.play("", input);
    assert_in_order(
        &output,
        &["Saved", "Saved", "other than games", "no/where: its folder does not exist"],
    );
    assert!(folder.read("old games.pdn").starts_with(others));
    assert_eq!(folder.lengths("old games.pdn"), [2, 2]);
    assert_eq!(folder.read("notes.txt"), "Buy milk & eggs");

    folder.write("data.json", "{}");
    assert_in_order(&folder.play("", "save data.json\n"), &["other than games"]);

    folder.write("theirs.pdn", others);
    folder.play("--pdn theirs.pdn", "moves\n");
    assert_eq!(folder.read("theirs.pdn"), others);
    folder.play("--pdn theirs.pdn", "15x22\n");
    assert_eq!(folder.lengths("theirs.pdn"), [2, 4]);
}

#[test]
fn a_file_that_is_added_to_keeps_its_encoding() {
    let theirs = "[Event \"Первенство города\"]\n[White \"Игрок А\"]\n[Black \"Игрок Б\"]\n\
                  [GameType \"25\"]\n1. c3-d4 {Хороший ход} f6-g5 *\n";
    for (mark, name) in [("", "windows-1251"), ("\u{feff}", "utf-16le"), ("\u{feff}", "utf-8")] {
        let folder = TestFolder::new();
        let encoding = Encoding::for_label(name.as_bytes()).unwrap();
        let before = text::encode(&format!("{mark}{theirs}"), encoding).unwrap();
        folder.write("club.pdn", &before);
        folder.play("russian --pdn club.pdn", "g3-h4\nresign\n");
        let after = std::fs::read(folder.path().join("club.pdn")).unwrap();
        assert!(after.starts_with(&before), "{name}");
        assert_eq!(text::decode(&after).matches("{Хороший ход}").count(), 2, "{name}");
        assert_eq!(folder.lengths("club.pdn"), [2, 4], "{name}");
    }
}

#[test]
fn a_last_game_without_its_end_stays_whole() {
    let folder = TestFolder::new();
    folder.write("open.pdn", "1. 11-15 22-18");
    folder.play("--pdn open.pdn", "15x22\nresign\n");
    assert_eq!(folder.lengths("open.pdn"), [2, 4]);

    // The reader finds the next game after an open comment, but not after an open tag.
    folder.write("comment.pdn", "1. 11-15 *\n\n1. 9-13 {never closed");
    folder.play("", "save comment.pdn\n");
    let games = Reader::open(folder.path().join("comment.pdn")).unwrap();
    assert_eq!(games.map(|game| game.is_ok()).collect::<Vec<_>>(), [true, false, true]);

    let broken = "1. 11-15 *\n\n[Event \"never closed";
    folder.write("broken.pdn", broken);
    assert_in_order(&folder.play("", "save broken.pdn\n"), &["its last game breaks off"]);
    assert_eq!(folder.read("broken.pdn"), broken);
}

#[test]
fn only_a_game_of_the_same_rules_is_taken_up() {
    let folder = TestFolder::new();
    folder.write("six.toml", "[rules]\nbase = \"english\"\nsize = 6");
    for game in ["english", "giveaway", "international", "six.toml"] {
        let arguments = format!("{game} --side second --pdn all.pdn");
        assert!(!folder.play(&arguments, "").contains("Taking up"), "{game}");
        assert!(folder.play(&arguments, "").contains("Taking up"), "{game}");
    }
    assert_eq!(folder.lengths("all.pdn"), [1; 4]);
    assert_in_order(&folder.run("--pdn all.pdn", "").2, &["name a game, a config or a model"]);
}

#[test]
fn a_game_is_taken_up_on_the_side_that_the_person_had() {
    for arguments in ["--pdn left.pdn", "--pdn left.pdn --side toss"] {
        let folder = TestFolder::new();
        folder.write("left.pdn", "[White \"Crownhead\"]\n[Black \"Human\"]\n1. 11-15 *");
        let output = folder.play(arguments, "");
        assert_in_order(&output, &["You play Black", "White plays"]);
        assert!(!output.contains("toss"));
    }
}
