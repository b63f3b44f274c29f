//! Saving games, and taking them up.

use crownhead_pdn::Reader;
use crownhead_storage::text::{self, Encoding};

use crate::place::{Place, assert_in_order};

#[test]
fn a_kept_game_is_taken_up_in_place_and_a_finished_one_is_left() {
    let place = Place::new();
    place.play("russian --pdn kept.pdn", "c3-d4\n");
    assert_eq!(place.lengths("kept.pdn"), [2]);
    let output = place.play("--pdn kept.pdn", "undo\ng3-h4\nresign\n");
    assert_in_order(&output, &["Russian draughts", "Taking up", "You resign"]);
    let finished = place.read("kept.pdn");
    assert_in_order(&finished, &["[White \"Human\"]", "[Result \"0-1\"]", "1. g3-h4"]);
    place.play("--pdn kept.pdn --side second", "");
    assert!(place.read("kept.pdn").starts_with(&finished));
    assert_eq!(place.lengths("kept.pdn"), [2, 1]);
}

#[test]
fn saving_never_harms_what_a_file_holds() {
    let place = Place::new();
    let others = "[Event \"Old\"]\r\n1. 11-15 (1. 9-13) (1. 9-14) 22-18 *";
    place.write("old games.pdn", others);
    place.write("notes.txt", "Buy milk & eggs");
    let input = "save \"old games.pdn\"\n11-15\nsave\nsave notes.txt\nsave no/where\n";
    let output = place.play("", input);
    assert_in_order(
        &output,
        &["Saved", "Saved", "other than games", "no/where: its folder does not exist"],
    );
    assert!(place.read("old games.pdn").starts_with(others));
    assert_eq!(place.lengths("old games.pdn"), [2, 2]);
    assert_eq!(place.read("notes.txt"), "Buy milk & eggs");

    place.write("data.json", "{}");
    assert_in_order(&place.play("", "save data.json\n"), &["other than games"]);

    place.write("theirs.pdn", others);
    place.play("--pdn theirs.pdn", "moves\n");
    assert_eq!(place.read("theirs.pdn"), others);
    place.play("--pdn theirs.pdn", "15x22\n");
    assert_eq!(place.lengths("theirs.pdn"), [2, 4]);
}

#[test]
fn a_file_that_is_added_to_keeps_its_encoding() {
    let theirs = "[Event \"Первенство города\"]\n[White \"Игрок А\"]\n[Black \"Игрок Б\"]\n\
                  [GameType \"25\"]\n1. c3-d4 {Хороший ход} f6-g5 *\n";
    for (mark, name) in [("", "windows-1251"), ("\u{feff}", "utf-16le"), ("\u{feff}", "utf-8")] {
        let place = Place::new();
        let encoding = Encoding::for_label(name.as_bytes()).unwrap();
        let before = text::encode(&format!("{mark}{theirs}"), encoding).unwrap();
        place.write("club.pdn", &before);
        place.play("russian --pdn club.pdn", "g3-h4\nresign\n");
        let after = std::fs::read(place.path().join("club.pdn")).unwrap();
        assert!(after.starts_with(&before), "{name}");
        assert_eq!(text::decode(&after).matches("{Хороший ход}").count(), 2, "{name}");
        assert_eq!(place.lengths("club.pdn"), [2, 4], "{name}");
    }
}

#[test]
fn a_last_game_without_its_end_stays_whole() {
    let place = Place::new();
    place.write("open.pdn", "1. 11-15 22-18");
    place.play("--pdn open.pdn", "15x22\nresign\n");
    assert_eq!(place.lengths("open.pdn"), [2, 4]);

    // The reader finds the next game after an open comment, but not after an open tag.
    place.write("comment.pdn", "1. 11-15 *\n\n1. 9-13 {never closed");
    place.play("", "save comment.pdn\n");
    let games = Reader::open(place.path().join("comment.pdn")).unwrap();
    assert_eq!(games.map(|game| game.is_ok()).collect::<Vec<_>>(), [true, false, true]);

    let broken = "1. 11-15 *\n\n[Event \"never closed";
    place.write("broken.pdn", broken);
    assert_in_order(&place.play("", "save broken.pdn\n"), &["its last game breaks off"]);
    assert_eq!(place.read("broken.pdn"), broken);
}

#[test]
fn only_a_game_of_the_same_rules_is_taken_up() {
    let place = Place::new();
    place.write("six.toml", "[rules]\nbase = \"english\"\nsize = 6");
    for game in ["english", "giveaway", "international", "six.toml"] {
        let arguments = format!("{game} --side second --pdn all.pdn");
        assert!(!place.play(&arguments, "").contains("Taking up"), "{game}");
        assert!(place.play(&arguments, "").contains("Taking up"), "{game}");
    }
    assert_eq!(place.lengths("all.pdn"), [1; 4]);
    assert_in_order(&place.run("--pdn all.pdn", "").2, &["name a game, a config or a model"]);
}

#[test]
fn a_game_is_taken_up_on_the_side_that_the_person_had() {
    for arguments in ["--pdn left.pdn", "--pdn left.pdn --side toss"] {
        let place = Place::new();
        place.write("left.pdn", "[White \"Crownhead\"]\n[Black \"Human\"]\n1. 11-15 *");
        let output = place.play(arguments, "");
        assert_in_order(&output, &["You play Black", "White plays"]);
        assert!(!output.contains("toss"));
    }
}
