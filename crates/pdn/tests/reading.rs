//! Tests of the reader's syntax, encodings, limits and recovery from errors.

use std::io::{self, Read};

use crownhead_pdn::limits::{
    MAX_GAME_CHARS, MAX_MOVES, MAX_TAGS, MAX_TEXT_CHARS, MAX_VARIATION_DEPTH, MAX_WORD_CHARS,
};
use crownhead_pdn::{Fault, ReadError, Reader, Transcript};

fn games(file: impl AsRef<[u8]>) -> Vec<Result<Transcript, Fault>> {
    let fault = |error| match error {
        ReadError::Fault(fault) => fault,
        ReadError::Io(error) => panic!("{error}"),
    };
    Reader::new(file.as_ref()).map(|game| game.map_err(fault)).collect()
}

fn only_game(file: impl AsRef<[u8]>) -> Transcript {
    let [game] = games(file).try_into().unwrap();
    game.unwrap()
}

fn main_line(game: &Transcript) -> String {
    game.moves().collect::<Vec<_>>().join(" ")
}

#[test]
fn the_main_line_is_found_among_everything_else() {
    for file in [
        "1. 11-15 22-18 2. 15x22 *",
        "1.11-15 22-18 2.15:22",
        "11 - 15 22-\n18 15 x 22 1/2-1/2",
        "1. 11-15! 22-18(?!) $14 2. 15x22?? 0-0",
        "1. 11-15 {a (b} 1... 22-18 (1. ... 23-19 (24-20 {c)}) 2. 8-11 1-0) 2. 15x22 2-0",
        "% 9-13\n1. 11-15 % {\n22-18 2. 15x22 ... * {the end}\n",
        "1.\u{a0}11–15\t22–18 2. 15×22 ½-½\u{1a}",
        "1. 11-15 22-18 2. 15x22Whitelostontime. 1-0",
    ] {
        assert_eq!(main_line(&only_game(file)), "11-15 22-18 15x22", "{file}");
    }
    assert_eq!(main_line(&only_game("1.a3b4 d4 pass c3xe5xg7")), "a3b4 d4 pass c3xe5xg7");
}

#[test]
fn a_result_is_one_only_if_no_digit_follows() {
    let lines: Vec<_> =
        games("1-12 1-06 2-07 1-1 01-07 1- 7 1-0 2x11").into_iter().flatten().collect();
    assert_eq!(
        Vec::from_iter(lines.iter().map(main_line)),
        ["1-12 1-06 2-07", "01-07 1-7", "2x11"]
    );
}

#[test]
fn tag_values_are_read_as_they_were_meant() {
    for (tag, value) in [
        (r#"[Event "a \"b\""]"#, r#"a "b""#),
        (r#"[Event "a "b" [c]"]"#, r#"a "b" [c]"#),
        (r#"[ event   "a\\b\c" ]"#, r"a\b\c"),
        (r#"[Event "C:\games\"]"#, r"C:\games\"),
        ("[Event “a”]", "a"),
        ("[Event \"a\n  b\"]", "a b"),
        ("[Event \"a [b]\n  c\"]", "a [b] c"),
        ("[Event a, b [c] \"d\" ] [Site e]", "a, b [c] \"d\""),
        ("[Event ]", ""),
        ("[Event 'a']", "a"),
        ("[Event «a»]", "a"),
        ("[Event a\"]", "a"),
        ("[Event \"a [b]]", "a [b]"),
        ("[Event \"a] [Site \"b\"]", "a"),
        ("[Event \"a] [b \"]", "a] [b "),
    ] {
        assert_eq!(only_game(format!("{tag}\n11-15 *")).tags().get("Event"), Some(value));
    }
}

#[test]
fn every_encoding_and_line_end_gives_the_same_games() {
    for line_end in ["\n", "\r\n", "\r"] {
        let text = "[White \"René\"]\n\n1. 11-15 *\n\n1. . *\n".replace('\n', line_end);
        let marked = format!("\u{feff}{text}");
        for file in [
            text.clone().into_bytes(),
            marked.clone().into_bytes(),
            text.chars().map(|c| c as u8).collect(),
            marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        ] {
            let [good, bad] = games(file).try_into().unwrap();
            assert_eq!(good.unwrap().tags().get("White"), Some("René"));
            assert_eq!(bad.unwrap_err().line, 5);
        }
    }
}

#[test]
fn files_with_byte_order_marks_may_be_joined() {
    let pair = "\u{feff}[White \"é高\"] *\r\n[White \"é\"] *\r\n";
    let games = games(pair.repeat(9000));
    assert_eq!(games.len(), 18_000);
    for (game, line) in games.into_iter().map(Result::unwrap).zip(1..) {
        assert_eq!(game.tags().get("White"), Some(if line % 2 == 1 { "é高" } else { "é" }));
        assert_eq!(game.line(), line);
    }
}

#[test]
fn a_game_may_be_tags_alone_but_not_a_comment_alone() {
    let file = "{a collection}\n[Event \"1\"]\n\n[Event \"2\"]\n\n[Site \"\"]\n9-13 * {resigned}";
    let [first, second] = games(file).try_into().unwrap();
    assert!(first.unwrap().is_empty());
    assert_eq!(second.unwrap().tags().iter().count(), 2);
    assert!(games(" % nothing\n{at all}").is_empty());
}

#[test]
fn text_with_no_game_is_refused() {
    let [fault] = games("Dear all,\nthe club is closed.\n").try_into().unwrap();
    assert!(fault.unwrap_err().to_string().starts_with("game 1, line 1: `Dear` is not a move"));
}

/// Reads `bad` as the second of three games, from line 3, and checks that it alone is refused.
#[track_caller]
fn assert_skipped(bad: &str, line: u64, cause: &str) {
    let file = format!("9-13 *\n\n{bad}\n\n[Event \"last\"]\n{{fine}} 10-14 *");
    let [first, second, third] = games(file).try_into().unwrap();
    let fault = second.unwrap_err();
    assert_eq!((fault.game, fault.line), (2, line), "{fault}");
    assert!(fault.message.contains(cause), "{fault}");
    assert_eq!([main_line(&first.unwrap()), main_line(&third.unwrap())], ["9-13", "10-14"]);
}

#[test]
fn a_bad_game_is_reported_and_the_next_is_read() {
    assert_skipped("[Result \"4-6\"] 1. 11-15 4-6", 5, "the result `4-6` reads as a move");
    assert_skipped("1. 11-15\n. 1-0", 4, "a stray dot");
    assert_skipped("1. 11-15 22-18 2.", 5, "the move number on line 3 has no move");
    assert_skipped("1. 0-1", 3, "has no move");
    assert_skipped("1. - - *", 3, "`-` is not a move");
    assert_skipped("1. 11- *", 3, "`11-` is not a move");
    assert_skipped("1. 11-1522-18 *", 3, "is not a move");
    assert_skipped("1. 11-15b *", 3, "is not a move");
    assert_skipped("1. 11-15 [!] 22-18 *", 3, "double quotes");
    assert_skipped("11-15 {a {b} } *", 3, "braces inside");
    assert_skipped("11-15 {a\nb *", 3, "never closed");
    assert_skipped("11-15 (9-13\n*", 4, "the variation that opens on line 3");
    assert_skipped("11-15 ) *", 3, "closes no variation");
    assert_skipped("[Event \"a\n[Site \"b\"]\n11-15 *", 3, "must end with a quote");
    assert_skipped("[Event a\n11-15 *", 3, "double quotes");
    assert_skipped("11-15 [See diagram] 22-18 *", 3, "put this remark in {braces}");
    assert_skipped("11-15 (so to speak 22-18 *", 3, "never closed");
    assert_skipped("11-15; 22-18 *", 3, "`;` is not a move");
    assert_skipped("Dyke: 11-15 22-17 *", 3, "`Dyke:` is not a move");
    assert_skipped("11-15\n\nand then\n22-17 *", 5, "`and` is not a move");
    assert_skipped("[FEN \"W:21\"] *", 3, "is no FEN");
    assert_skipped("[FEN \"W:W21:B1\"]\n[FEN \"W:W22:B1\"] *", 4, "two FEN tags");
    assert_skipped("1\0.\0 *", 3, "UTF-16");
}

#[test]
fn each_limit_holds_on_both_sides() {
    type Maker = fn(usize) -> String;
    let makers: [(Maker, usize); 7] = [
        (|n| format!("9-13 {}{}", "(9-14 ".repeat(n), ")".repeat(n)), MAX_VARIATION_DEPTH),
        (|n| format!("{{{}}}", "é".repeat(n)), MAX_TEXT_CHARS),
        (|n| format!("[Event \"{}\"]", "é".repeat(n)), MAX_TEXT_CHARS),
        (|n| format!("[{} \"\"]", "A".repeat(n)), MAX_WORD_CHARS),
        (|n| format!("{}{}", "1".repeat(2 - n % 2), "x2".repeat((n - 1) / 2)), MAX_WORD_CHARS),
        (|n| (0..n).map(|tag| format!("[T{tag} \"\"]")).collect(), MAX_TAGS),
        (|n| "9-13 ".repeat(n), MAX_MOVES),
    ];
    for (make, limit) in makers {
        only_game(make(limit) + " *");
        assert_skipped(&(make(limit + 1) + " *"), 3, &limit.to_string());
    }
    let size = MAX_GAME_CHARS as usize;
    only_game("$1 ".repeat(size / 3) + "*");
    assert_skipped(&("$1 ".repeat(size / 3 + 1) + "*"), 3, "1000000 characters");
}

#[test]
fn input_that_breaks_off_is_an_error_and_not_a_short_game() {
    struct Broken;
    impl Read for Broken {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::Error::other("unplugged"))
        }
    }
    let read: Vec<_> = Reader::new(b"9-13 * 11-15 22-18".chain(Broken)).collect();
    assert!(matches!(read[..], [Ok(_), Err(ReadError::Io(_))]), "{read:?}");
}
