//! Lists of openings, and games that are cut to make them.

use crownhead_arena::Openings;
use crownhead_rules::{AnyGame, with_game};

/// The length of each opening of a file.
fn plies(name: &str, text: &str, cut: Option<usize>) -> Result<Vec<usize>, String> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, text).unwrap();
    with_game!(&AnyGame::named(name).unwrap(), game => {
        let openings = Openings::read(game, &file, cut).map_err(|error| error.to_string())?;
        Ok(openings.lines().iter().map(|line| line.moves().len()).collect())
    })
}

#[test]
fn a_line_is_an_opening_unless_numbers_tags_or_end_marks_say_more() {
    for (text, expected) in [
        ("# Mine\n11-15 23-19\n9-14 22-17 {sound}\n# More\n9-13", [2, 2, 1].as_slice()),
        ("1. 11-15 23-19\n2. 9-14\n22-17", &[4]),
        ("[Event \"a\"]\n11-15 23-19\n9-14 22-17", &[4]),
        ("11-15 23-19\n9-14 22-17 *", &[4]),
    ] {
        assert_eq!(plies("english", text, None).unwrap(), expected, "{text}");
    }
    assert_eq!(plies("english", &"11-15 23-19\n".repeat(11_000), None).unwrap().len(), 11_000);
    let slip = plies("english", "11-15 23-19\n8-11 22-17", None).unwrap_err();
    assert!(slip.contains("line 2"), "{slip}");
}

#[test]
fn an_opening_has_thirty_plies_unless_more_are_asked_for() {
    let shuffle = |moves: usize| {
        let black = ["1-5", "5-9", "9-6", "6-1"].into_iter().cycle();
        let white = ["32-28", "28-24", "24-19", "19-23", "23-27", "27-32"].into_iter().cycle();
        let line = black.zip(white).flat_map(<[_; 2]>::from).take(moves);
        format!("[FEN \"B:WK32:BK1\"] {}", Vec::from_iter(line).join(" "))
    };
    assert_eq!(plies("english", &shuffle(30), None), Ok(vec![30]));
    assert!(plies("english", &shuffle(31), None).unwrap_err().contains("--plies N"));
    assert_eq!(plies("english", &shuffle(31), Some(40)), Ok(vec![31]));
}

#[test]
fn only_the_plies_that_are_kept_must_be_legal_and_clear() {
    let games = "11-15 22-18 9-13 *\n[Event \"Forfeit\"] 1-0\n9-13 *";
    assert_eq!(plies("english", games, Some(2)), Ok(vec![2, 1]));
    let told_apart_later = "[FEN \"W:WK4:B13,20,32,37\"] 4x15 37-41 *";
    assert_eq!(plies("international", told_apart_later, Some(1)), Ok(vec![1]));
}
