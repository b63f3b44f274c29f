//! Tests of the PDN dialects of servers, libraries and collections. Samples are in `tests/cases`.

use std::path::Path;

use crownhead_pdn::{Checker, ReadError, Reader, Transcript};
use crownhead_rules::draughts::{Goal, Variant};
use crownhead_rules::{AnyGame, Game, fen, notation, with_game};

fn case(name: &str) -> String {
    let cases = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/cases");
    std::fs::read_to_string(cases.join(name)).unwrap()
}

fn games(text: &str) -> Vec<Result<Transcript, ReadError>> {
    Reader::new(text.as_bytes()).collect()
}

/// The only game of a text, written again under the detected rules.
fn rewritten(text: &str) -> Result<String, String> {
    let [transcript] = games(text).try_into().unwrap();
    let transcript = transcript.map_err(|error| error.to_string())?;
    let mut checker = Checker::detecting();
    let legal = checker.check(&transcript).map_err(|fault| fault.to_string())?;
    Ok(with_game!(legal.game, game => transcript.replay(game).unwrap().to_pdn(game)))
}

#[track_caller]
fn assert_reads_as(text: &str, parts: &[&str]) {
    let written = rewritten(text).unwrap();
    assert!(parts.iter().all(|part| written.contains(part)), "{written}");
    assert_eq!(rewritten(&written), Ok(written));
}

#[track_caller]
fn assert_refused(text: &str, cause: &str) {
    let fault = rewritten(text).unwrap_err();
    assert!(fault.contains(cause), "{fault}");
}

#[test]
fn playstrategy_has_the_first_side_at_the_bottom_and_splits_multi_jumps() {
    let tags = "[White \"Player B\"]\n[Black \"Player A\"]\n[Result \"1-0\"]\n[GameType \"21\"]";
    assert_reads_as(&case("playstrategy-english.pdn"), &[tags, "1. 9-14 23-19 2. 11-16 *"]);
    let jumps = ["[FEN \"B:W15,22,32:B4,11\"]", "1. 11x25 32-28 *"];
    assert_reads_as(&case("playstrategy-split-jump.pdn"), &jumps);
    let in_a_variation = "[FEN \"B:W15,22:B10,11\"] 1. 10x19 (1. 11x18 18x25)";
    assert_reads_as(in_a_variation, &["(1. 11x25)"]);
}

#[test]
fn the_later_fields_of_a_game_type_set_the_orientation() {
    let moves = "1. 11-15 22-18 2. 15x22 25x18 *";
    assert_reads_as(&case("pool-white-opens.pdn"), &["[GameType \"23\"]", moves]);
    let tags = r#"[White "Opener"] [WhiteElo "9"] [GameType "21,W,8,8,N2,0"]"#;
    assert_reads_as(&format!("{tags} 22-18"), &["[Black \"Opener\"]", "[BlackElo", "1. 11-15"]);
    assert_reads_as(r#"[GameType "21,B,8,8,A0,0"] cd4"#, &["1. 11-15"]);
    assert_refused(r#"[GameType "23,W,8,8,A0,0"] c3-d4 f6-h4"#, "board turned round");
    // Some files declare a corner that they do not count from.
    assert_reads_as(r#"[GameType "20,W,10,10,N1,0"] 32-28"#, &["1. 32-28"]);
    assert_reads_as(r#"[GameType "20,W,10,10,N1,0"] [FEN "W:W32:B18"]"#, &["W:W32:B18"]);
}

#[test]
fn the_standards_full_game_types_are_the_usual_boards() {
    for (name, fields) in [
        ("international", "20,W,10,10,N2,0"),
        ("english", "21,B,8,8,N1,0"),
        ("italian", "22,W,8,8,N2,1"),
        ("spanish", "24,W,8,8,N1,1"),
        ("russian", "25,W,8,8,A0,0"),
        ("turkish", "30,W,8,8,A0,0"),
    ] {
        with_game!(&AnyGame::named(name).unwrap(), game => {
            // Two kings are legal in any orientation, so a wrong one would raise no error.
            let squares = game.grid().squares();
            let text = format!("W:WK{}:BK{}", squares[5], squares[12]);
            let position = fen::read(game, &text).unwrap();
            let played = notation::write(game, &position, game.moves(&position)[0]);
            let moves = format!("[FEN \"{text}\"] {played}");
            let plain = format!("[GameType \"{}\"] {moves}", &fields[..2]);
            assert_eq!(rewritten(&format!("[GameType \"{fields}\"] {moves}")), Ok(rewritten(&plain).unwrap()));
        });
    }
}

#[test]
fn russian_collections_have_short_moves_and_colons() {
    assert_reads_as(&case("russian-short-moves.pdn"), &["1. a3-b4 b6-a5 2. b2-a3 a7-b6 *"]);
    let transcript = games(&case("colon-result.pdn")).remove(0).unwrap();
    let written = with_game!(&AnyGame::named("russian").unwrap(), game => {
        let mut tree = transcript.replay(game).unwrap();
        tree.tags.remove("Result");
        tree.to_pdn(game)
    });
    assert!(
        written.contains("[Result \"0-1\"]") && written.contains("1. c3-d4 f6-g5 *"),
        "{written}"
    );
    assert_reads_as("[GameType \"25\"] cd4 fe5 d:f6 g:e5 1:1", &["1/2-1/2", "2. d4xf6 g7xe5"]);
    assert_refused("[GameType \"25\"] [FEN \"W:WKc3,Kc5:Bh8\"] cb4", "could be c5-b4 or c3-b4");
    assert_refused("[GameType \"25\"] ad4", "the legal moves are");
}

#[test]
fn a_fen_is_read_as_servers_write_it_and_written_as_the_moves_are() {
    assert_reads_as(&case("doubled-side.pdn"), &["[FEN \"B:W31,32:B19,20\"]", "1... 19-23"]);
    assert_reads_as(r#"[GameType "99"] [FEN "W:W32:B19"] 32-28"#, &["[GameType \"20\"]"]);
    assert_reads_as(r#"[GameType "25"] [FEN "W:WK22:B1"]"#, &["[FEN \"W:WKc3:Bb8\"]"]);
}

#[test]
fn frisian_king_counts_hold_a_king_back() {
    let game = |counts| format!("[GameType \"40\"] [FEN \"W:WK46,50:B1,K3:H0:F1:{counts}\"] 46-41");
    assert_reads_as(&game("+0+0"), &["[FEN \"W:WK46,50:B1,K3\"]"]);
    assert_reads_as(&game("+303+2"), &["B1,K3:+303+246\"]"]);
    assert_refused(&game("+0+346"), "only three quiet moves running");
    assert_refused(&game("+0+150"), "is for a king in Frisian");
    assert_refused(&game("+0+4"), "must start with 0 to 3");
    assert_refused(&game("+0"), "not like +0+0");
}

#[test]
fn a_move_number_that_returns_to_one_starts_a_game() {
    let lengths = |text: &str| -> Vec<_> {
        games(text).into_iter().map(|game| game.unwrap().moves().count()).collect()
    };
    assert_eq!(lengths(&case("openings-no-terminator.pdn")), [2, 2]);
    assert_eq!(lengths("1. 11-15\n\n1. 9-14 22-17 1. 10-14"), [1, 2, 1]);
    assert_eq!(lengths("1. 11-15 (1. 9-13)\n\n1. ... 22-17 (1... 23-19) 2. 8-11"), [3]);
    assert_eq!(lengths("1. 11-15\n1. 22-17 2. 8-11 /FEN \"B:W22:B9\"/ 1. 9-13"), [4]);
    assert_eq!(lengths("11-15*\n9-14* 1. 10-14"), [1, 1, 1]);
}

#[test]
fn a_typo_does_not_make_two_games_of_one() {
    assert_refused(&case("star-after-move.pdn"), "game 1, line 3: this `*` would end the game");
}

#[test]
fn tags_may_lack_their_quotes() {
    let tags = "[White \"Player, A\"]\n[Black \"Player, B\"]\n[Result \"2-0\"]\n[GameType \"20\"]";
    assert_reads_as(&case("unquoted-tags.pdn"), &[tags, "3. 37-32 10-14 *"]);
    assert_eq!(games(&case("unquoted-tags.pdn").repeat(3)).into_iter().flatten().count(), 3);
    let parts = ["[Round \"3.1\"]", "[GameType \"25\"]", "2. d4xf6 g7xe5 *"];
    assert_reads_as(&case("tag-without-closing-quote.pdn"), &parts);
}

#[test]
fn spanish_may_be_portuguese_or_have_a_dark_a1() {
    let spanish = "[GameType \"24\"]";
    assert_reads_as(&case("gametype-28.pdn"), &[spanish, "1. 10-14 23-19 2. 14x23 28x19 *"]);
    assert_reads_as("[Variant \"Portuguese\"] 10-14", &[spanish]);
    // Mirrored, c3-d4 is f3-e4.
    assert_reads_as(
        &case("playstrategy-spanish.pdn"),
        &[spanish, "1. 10-14 23-19 2. 14x23 28x19 *"],
    );
    let position = ["[FEN \"W:W1,K10:B29\"]", "1. 1-5 *"];
    for tags in [r#"[P1 "a"] [Variant "Spanish"]"#, r#"[GameType "24,W,8,8,A0,0"]"#] {
        assert_reads_as(&format!(r#"{tags} [FEN "W:Wa1,Kc3:Bb8:H0:F1"] a1-b2"#), &position);
    }
}

#[test]
fn cyrillic_letters_are_read_as_the_latin_ones_that_they_look_like() {
    let moves = "1. c3-d4 f6-e5 2. d4xf6 g7xe5 *";
    assert_reads_as(&case("cyrillic-letters.pdn"), &[moves]);
    assert_reads_as("[GameType \"25\"] 1. сd4 f6-Е5 2. dхf6 g7Хе5", &[moves]);
}

#[test]
fn a_fen_may_double_its_side_or_have_one_list() {
    assert_reads_as(&case("doubled-side-black.pdn"), &["[FEN \"B:W31,32:B19,20\"]", "1... 19-23"]);
    assert_reads_as(&case("one-list-fen.pdn"), &["[FEN \"W:W33:B\"]"]);
}

#[test]
fn a_missing_end_mark_is_accepted_but_check_end_reports_it() {
    let [first, second] = games(&case("no-end-mark.pdn")).try_into().unwrap();
    let [first, second] = [first, second].map(Result::unwrap);
    assert!(first.moves().eq(["32-28", "19-23"]) && second.moves().eq(["33-28", "18-23"]));
    assert_eq!(first.check_end().unwrap_err().line, 7);
    assert_eq!(second.check_end(), Ok(()));
}

#[test]
fn a_heading_is_kept_as_a_comment() {
    let kept = "{Player A - Player B (20-06-2025)} 1. 32-28 19-23 2. 28x19 14x23 *";
    assert_reads_as(&case("heading-line.pdn"), &[kept]);
    assert_reads_as(
        "Иванов – Петров 2-0, 19:30 1. cd4",
        &["{Иванов – Петров 2-0, 19:30} 1. c3-d4"],
    );
    assert_reads_as(
        "Round 1.\n[Event \"a\"]\n11-15 *\nThe end",
        &["{Round 1.} 1. 11-15 {The end} *"],
    );
    let pasted = games("A - Bob\n1. 32-28 19-23\n\nC - Dan\n1. 33-28");
    let lengths = pasted.into_iter().map(|game| game.unwrap().moves().count());
    assert_eq!(Vec::from_iter(lengths), [2, 1]);
}

#[test]
fn a_remark_after_the_result_stays_with_its_game() {
    let kept = "1. 11-15 22-18 {Red won on time} *";
    for gap in [" ", "\n", "\n\n"] {
        assert_reads_as(&format!("1. 11-15 22-18 1-0{gap}Red won on time\n"), &[kept]);
    }
    assert_eq!(games("cd4 fe5 *\ncd4 ba5 *").len(), 2);
    let two = "1. 11-15 22-18 1-0\nRed won on time\n\nAnn - Bob\n1. 9-13 *\nCy - Di\n1. 10-14 *";
    let english = AnyGame::named("english").unwrap();
    let written = games(two).into_iter().map(|transcript| {
        with_game!(&english, game => transcript.unwrap().replay(game).unwrap().to_pdn(game))
    });
    let moves = Vec::from_iter(written.map(|pdn| pdn.trim().lines().last().unwrap().to_owned()));
    assert_eq!(moves, [kept, "{Ann - Bob} 1. 9-13 *", "{Cy - Di} 1. 10-14 *"]);
}

#[test]
fn a_typo_in_a_variation_is_no_prose() {
    assert_refused("1. 11-15 22-18 (1... 22-17 2. 8-11 25-2z) *", "`25-2z` is not a move");
    assert_reads_as("11-15 (3-move ballot) *", &["{3-move ballot}"]);
}

#[test]
fn a_remark_that_sticks_to_its_move_is_kept() {
    let game = "1. 11-15 22-18 2. 15x22 25x18 3. 8-11Redlostontime. *";
    assert_reads_as(game, &["3. 8-11 {Redlostontime.} *"]);
}

#[test]
fn prose_in_round_brackets_is_a_comment() {
    let kept = "22-18 {A quiet line, and it ended 1-0 last time.} 2. 5-9 25-22 *";
    assert_reads_as(&case("remarks-in-brackets.pdn"), &[kept]);
    for prose in ["9-14* is best (by far)", "9-14, 10-14 [sic]", "1. 9-14 wins 50% of games", "A"] {
        assert_reads_as(
            &format!("11-15 ({prose}) 22-18"),
            &[&format!("11-15 {{{prose}}} 1... 22-18")],
        );
    }
    assert_reads_as("11-15 (9-14 (sound) 22-18)", &["(1. 9-14 {sound} 1... 22-18)"]);
    assert_reads_as("(From a book)\n[Event \"a\"] 11-15", &["{From a book} 1. 11-15"]);
}

#[test]
fn a_semicolon_separates_variations() {
    let moves = "1. 33-28 (1. 31-27 19-23) (1. 34-30 20-25) 1... 18-23 *";
    assert_reads_as(&case("semicolon-variations.pdn"), &[moves]);
}

#[test]
fn lidraughts_game_types_are_its_games() {
    let file = games(&case("lidraughts-types.pdn"));
    let named = file.into_iter().map(|game| game.unwrap().named_game().unwrap().unwrap());
    assert_eq!(Vec::from_iter(named), ["breakthrough", "international-giveaway", "frysk"]);
    assert_reads_as(r#"[GameType "97"] 46-41 1-6"#, &["[GameType \"97\"]\n\n1. 46-41"]);
}

#[test]
fn antidraughts_is_the_give_away_game_of_its_board() {
    let large = ["[GameType \"98\"]"];
    assert_reads_as(r#"[Variant "Antidraughts"] [GameType "98"] 32-28"#, &large);
    assert_reads_as(r#"[Variant "Antidraughts"] 32-28 19-23 28x19 14x23"#, &large);
    assert_reads_as(r#"[Variant "Antidraughts"] 11-15"#, &["[Variant \"giveaway\"]"]);
    assert_reads_as(r#"[Variant "Antidraughts"] [FEN "W:W27,33:B8,9"] 27-22"#, &large);
    assert_refused(r#"[Variant "Antidraughts"] [FEN "W:W27,32:B8,9"] 32-28"#, "may be giveaway or");
    assert_refused(r#"[Variant "giveaway"] 11-15 22-71"#, "22-71 is illegal in giveaway");
}

#[test]
fn a_variant_takes_the_games_of_a_built_in_one_that_is_played_alike() {
    let takes = |variant: &Variant, text: &str| {
        let transcript = games(text).remove(0).unwrap();
        let any = AnyGame::from_variant(variant).unwrap();
        with_game!(&any, game => transcript.replay_as_tagged(game).is_ok())
    };
    let losing = Variant { goal: Some(Goal::GiveAway), ..Variant::new("international") };
    assert!(takes(&losing, r#"[GameType "98"] 32-28"#));
    assert!(!takes(&losing, r#"[GameType "96"] 32-28"#));
    let white_opens =
        Variant { start: Some("W:W21-32:B1-12".to_owned()), ..Variant::new("english") };
    assert!(!takes(&white_opens, r#"[GameType "21"] [FEN "B:W22:B9"] 9-13 1-0"#));
}

#[test]
fn a_variant_is_written_under_its_own_name_and_from_its_own_start() {
    let mut variant = Variant::new("english");
    variant.start = Some("B:W21-32:B5-12".to_owned());
    let only = |text: &str| games(text).remove(0).unwrap();
    for name in ["breakthrough", "breakthrough-checkers"] {
        variant.name = Some(name.to_owned());
        with_game!(&AnyGame::from_variant(&variant).unwrap(), game => {
            let written = only("11-15 1-0").replay(game).unwrap().to_pdn(game);
            let tags = format!("[Result \"1-0\"]\n[Variant \"{name}\"]\n[FEN \"B:W21,");
            assert!(written.contains(&tags), "{written}");
            assert!(only(&written).replay_as_tagged(game).is_ok());
            assert!(only(r#"[GameType "21"] 11-15"#).replay_as_tagged(game).is_err());
        });
    }
}
