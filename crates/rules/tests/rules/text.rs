//! FEN and move notation: the forms that are read, and the refusals.

use crownhead_rules::notation::MoveError;
use crownhead_rules::{fen, with_game};

use crate::support::{choices, fen_after, named, read};

#[test]
fn a_fen_is_read_in_every_usual_form() {
    for text in [
        "B:W21,22,23,K30:B1,K7",
        "B:BK7,1:WK30,21-23",
        "b:w21-23,k30:b01,k07.",
        "\"B:W21-23,K30:B1,K7\"",
        " B : W 21 - 23, K 30 : B 1, K7 \r\n",
        "B:Wa3,c3,e3,Kc1:Bb8,Ke7",
        "B:W21-23,K30:B1,K7:H0:F1",
        "W:B:W21-23,K30:B1,K7",
        "B:B:W21-23,K30:B1,K7",
        "В:Wа3,с3,е3,Кс1:Вb8,Ке7",
    ] {
        assert_eq!(fen_after(&named("english"), text, ""), "B:W21,22,23,K30:B1,K7", "{text}");
    }
}

#[test]
fn a_fen_is_written_in_the_games_own_squares() {
    for (name, text, written) in [
        ("international", "B:W50:B", "B:W50:B"),
        ("english", "W::.", "W:W:B"),
        ("international", "W:W33", "W:W33:B"),
        ("international", "B:B:W33", "B:W33:B"),
        ("english", "W:WK1-3:B", "W:WK1,K2,K3:B"),
        ("italian", "W:Wh1:Ba8", "W:W32:B1"),
        ("spanish", "W:Wh1:Ba8", "W:W1:B32"),
        ("turkish", "W:WKA1:Bh7", "W:WKa1:Bh7"),
        ("canadian", "W:Wk1,Kk3:BK5", "W:WK60,72:BK5"),
    ] {
        assert_eq!(fen_after(&named(name), text, ""), written);
    }
}

#[test]
fn a_bad_fen_is_refused_with_its_cause() {
    for (name, text, cause) in [
        ("english", "B:W33:B1", "square 33 is off the board"),
        ("english", "B:W0:B1", "square 0 is off the board"),
        ("english", "B:W21-99999999999999999999:B1", "off the board"),
        ("english", "B:Wa2:B1", "a2 is not played on"),
        ("english", "B:W21,21:B1", "square 21 is given twice"),
        ("english", "B:W21:BK21", "square 21 is given twice"),
        ("english", "B:W2:B9", "White's man on 2 would have been crowned"),
        ("english", "B:W20-32:B1", "the one on 32 is too many"),
        ("english", "B:W32-21:B1", "runs backwards"),
        ("english", "B:W21 22:B1", "`21 22` is not a square"),
        ("english", "B", "lists each side's squares"),
        ("english", "B:W:W21:B1", "each side has one list"),
        ("english", "B:W21:W22", "each side has one list"),
        ("english", "", "the side to move"),
        ("english", "?:W21:B1", "write W or B"),
        ("turkish", "W:W21:Bh7", "they run from a1 to h8"),
        ("fox-and-geese", "B:W29-32:B", "the fox is missing"),
        ("tic-tac-toe", "B:Wa4:B", "off the board"),
    ] {
        let error = with_game!(&named(name), game => fen::read(game, text).unwrap_err());
        assert!(error.to_string().contains(cause), "{text}: {error}");
    }
    assert!(fen::check_syntax("?:W21:B1").is_ok());
    assert!(fen::check_syntax(&format!("B:W{}:B", "1,".repeat(fen::MAX_BYTES))).is_err());
}

#[test]
fn a_move_is_read_in_every_usual_form() {
    for text in
        ["9-14", "09-14", "9 - 14", "9 14", "b6-c5", "b6c5", "B6-C5", "в6-с5", "9–14", "9x14"]
    {
        assert_eq!(read(&named("english"), "start", text).unwrap(), "9-14", "{text}");
    }
    for text in ["10x26", "10:26", "10x19x26", "10-19-26", "d6xf4xd2", "d6хd2"] {
        assert_eq!(read(&named("english"), "B:W15,23:B10", text).unwrap(), "10x26", "{text}");
    }
    assert_eq!(read(&named("russian"), "start", "22-18").unwrap(), "c3-d4");
    assert_eq!(read(&named("goban"), "start", "D4").unwrap(), "d4");
    assert_eq!(read(&named("pyramids"), "B:W22,30:B29", "Pass").unwrap(), "pass");
}

#[test]
fn either_way_round_a_ring_is_the_same_move() {
    for text in ["10x10", "10x17x26x19x10", "10x19x26x17x10"] {
        assert_eq!(read(&named("english"), "W:WK10:B14,15,22,23", text).unwrap(), "10x10");
    }
}

#[test]
fn two_captures_with_the_same_ends_need_their_routes() {
    let game = named("international");
    let start = "W:WK4:B13,20,32,37";
    let names = choices(&game, start, "");
    assert_eq!(names, ["4x27x38x15", "4x31x42x15"]);
    let Err(MoveError::Ambiguous(mut listed)) = read(&game, start, "4x15") else { panic!() };
    listed.sort();
    assert_eq!(listed, names);
    assert_eq!(read(&game, start, "4x42x15").unwrap(), "4x31x42x15");
    assert!(matches!(read(&game, start, "4x27x42x15"), Err(MoveError::Illegal(_))));
}

#[test]
fn a_refused_move_is_explained() {
    for (name, start, text, explanation) in [
        ("english", "B:W18:B15,1", "1-5", "you must capture: 15x22"),
        ("english", "start", "15-19", "there is no piece on 15"),
        ("english", "start", "22-18", "the piece on 22 is White's"),
        ("english", "start", "1-5", "the piece on 1 cannot move"),
        ("english", "start", "12-19", "the piece on 12 can only play 12-16"),
        ("english", "start", "pass", "you may not pass"),
        ("english", "start", "11-45", "square 45 is off the board"),
        ("english", "start", "resign", "`resign` is not a move"),
        ("english", "W:W:B1", "5-1", "the game is over"),
        ("goban", "W:W:Bd4", "d4", "d4 is taken"),
    ] {
        let error = read(&named(name), start, text).unwrap_err().to_string();
        assert!(error.starts_with(explanation), "{text}: {error}");
    }
}
