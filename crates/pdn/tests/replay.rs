//! Tests of replaying games, writing them, and detecting their rules.

use crownhead_pdn::{Checker, Fault, GameTree, Mark, NodeId, Reader, Transcript, today};
use crownhead_rules::{
    AnyGame, GAMES, Game, History, Outcome, Random, SearchHints, Side, fen, with_game,
};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use rand::RngExt;

fn transcript(text: &str) -> Transcript {
    Reader::new(text.as_bytes()).next().unwrap().unwrap()
}

fn rewritten(name: &str, text: &str) -> Result<String, Fault> {
    with_game!(&AnyGame::named(name).unwrap(), game => Ok(transcript(text).replay(game)?.to_pdn(game)))
}

fn result(name: &str, text: &str) -> Option<Outcome> {
    with_game!(&AnyGame::named(name).unwrap(), game => transcript(text).replay(game).unwrap().result)
}

#[test]
fn a_game_is_written_to_the_standard() {
    let untidy = r#"[Annotator "me"] [white "A "B""] [FEN "w:w22-23:b9,15."]
        {Start} 23-19 $2 {too  soon} (22-17 15-18) (22-18) 15:24 22-17 0-1"#;
    let tidy = r#"[Event "?"]
[Site "?"]
[Date "????.??.??"]
[Round "?"]
[White "A \"B\""]
[Black "?"]
[Result "0-1"]
[GameType "21"]
[FEN "W:W22,23:B9,15"]
[Annotator "me"]

{Start} 1... 23-19? {too  soon} (1... 22-17 2. 15-18) (1... 22-18) 2. 15x24
22-17 *

"#;
    assert_eq!(rewritten("english", untidy).unwrap(), tidy);
}

#[test]
fn results_are_from_the_side_that_opens_the_game() {
    assert_eq!(result("english", "1-0"), Some(Outcome::Win(Side::Black)));
    assert_eq!(result("english", "0-2"), Some(Outcome::Win(Side::White)));
    assert_eq!(result("russian", r#"[Result "1-0"] *"#), Some(Outcome::Win(Side::White)));
    assert_eq!(result("international", r#"[Result "*"] 1-1"#), Some(Outcome::Draw));
    assert_eq!(result("english", "0-0"), None);
    assert!(rewritten("canadian", "1-0").unwrap().contains("[Result \"2-0\"]\n[GameType \"27\"]"));
    assert!(rewritten("goban", "1-1").unwrap().contains("\"1/2-1/2\"]\n[Variant \"goban\"]"));
}

#[test]
fn today_has_the_standards_form() {
    assert_eq!(today().replace(char::is_numeric, "9"), "9999.99.99");
}

#[test]
fn a_capture_is_never_guessed() {
    let game = |moves: &str| format!(r#"[FEN "W:WK4:B13,20,32,37"] {moves}"#);
    let fault = rewritten("international", &game("4x15 2-0")).unwrap_err();
    assert!(fault.message.starts_with("1. 4x15 is ambiguous"), "{fault}");
    assert!(rewritten("international", &game("4x15 37-41")).unwrap().contains("4x27x38x15 37-41"));
    assert!(rewritten("international", &game("4x15 32-38")).unwrap().contains("4x31x42x15 32-38"));

    let mut checker = Checker::new(AnyGame::named("international").unwrap());
    assert!(checker.check(&transcript(&game("4x15 *"))).is_err());
    assert_eq!(checker.check(&transcript(&game("4x15 2-0"))).unwrap().warning, Some(fault));
}

#[test]
fn a_position_among_the_moves_is_checked_but_makes_no_single_tree() {
    let setup = r#"/FEN "W:W22:B9"/ 22-18"#;
    let game = AnyGame::named("english").unwrap();
    assert!(rewritten("english", setup).unwrap().contains("[FEN \"W:W22:B9\"]"));
    let two_parts = format!("11-15 {setup}");
    assert!(rewritten("english", &two_parts).unwrap_err().message.contains("split the game"));
    assert!(Checker::new(game).check(&transcript(&two_parts)).is_ok());
}

#[test]
fn the_tags_or_else_the_moves_tell_the_game() {
    let detect = |text: &str| {
        Checker::detecting().check(&transcript(text)).map(|legal| legal.game.name().to_owned())
    };
    for (text, name) in [
        ("11-15 22-18", "english"),
        ("32-28 19-23", "international"),
        ("c3-d4 f6-e5", "brazilian"),
        ("b2 a1", "goban"),
        (r#"[GameType "25,W,8,8,A0,0"] c3-d4"#, "russian"),
        (r#"[GameType "21"] [Variant "Give Away"] 11-15"#, "giveaway"),
        (r#"[Variant "Standard"] 32-28"#, "international"),
    ] {
        assert_eq!(detect(text).unwrap(), name);
    }
    for (text, cause) in [
        (r#"[GameType "21"] 32-28"#, "1. 32-28 is illegal in english"),
        (r#"[GameType "31"] 11-15"#, "GameType `31` is not a built-in game"),
        (r#"[Variant "mine"] 11-15"#, "--game"),
        ("32-28 19-23 37-32", "2. 37-32 is illegal in international: you must capture"),
    ] {
        assert!(detect(text).unwrap_err().message.contains(cause), "{text}");
    }
}

/// The numbers of a file's bad games, and the checker's summary of its rules.
fn verdict(file: &str) -> (Vec<u64>, String) {
    let mut checker = Checker::detecting();
    let games = checker.survey(Reader::new(file.as_bytes()));
    let bad = games.filter_map(|game| Some(checker.check(&game.unwrap()).err()?.game)).collect();
    (bad, checker.fit().map(|fit| fit.to_string()).unwrap_or_default())
}

#[test]
fn a_files_games_narrow_down_its_rules() {
    assert_eq!(verdict("").1, "");
    assert_eq!(verdict("c3-d4 *").1, "read as brazilian (also fits russian, czech)");
    assert_eq!(verdict(r#"c3-d4 * [GameType "29"] c3-d4 *"#).1, "read as czech");
    let (bad, fit) = verdict(r#"32-28 * [GameType "29"] c3-d4 *"#);
    assert!(bad.is_empty() && fit.starts_with("read 1 as international, 1 as czech"), "{fit}");
}

#[test]
fn a_typo_is_a_fault_and_not_another_game() {
    // The last move is illegal in English but legal in Pool, where men capture backwards.
    let typo = "1. 10-14 24-19 2. 11-15 19x17 *\n";
    for (before, after) in [(0, 200), (100, 100), (200, 0), (700, 0)] {
        let [earlier, later] = [before, after].map(|games| "1. 11-15 23-19 *\n".repeat(games));
        let (bad, fit) = verdict(&(earlier + typo + &later));
        assert_eq!(bad, [before as u64 + 1]);
        assert!(fit.starts_with("read as english"), "{fit}");
    }
    let problems = "[FEN \"B:W18:B15\"] *\n".repeat(9) + "[FEN \"B:W1:B15\"] *";
    let (bad, fit) = verdict(&problems);
    assert!(bad == [10] && fit.starts_with("read as english"), "{bad:?} {fit}");
    assert_eq!(verdict("11-15 * 9-14 * 32-28 19-23 *").0, [3]);
}

#[test]
fn a_comment_keeps_its_lines_and_its_braces() {
    let long = "word ".repeat(40) + "end";
    for comment in ["One\n\n  two\t{three}", "a *\n\n[Event \"b\"]\n% c", "} {", &long] {
        with_game!(&AnyGame::named("english").unwrap(), game => {
            let mut tree = transcript("11-15 22-18").replay(game).unwrap();
            tree.annotation_mut(tree.main_nodes()[0]).comment = Some(comment.to_owned());
            let read = transcript(&tree.to_pdn(game)).replay(game).unwrap();
            assert_eq!(read.annotation(read.main_nodes()[0]).comment.as_deref(), Some(comment));
        });
    }
    with_game!(&AnyGame::named("english").unwrap(), game => {
        let illegal = "(9-18 {one\n  ｛two｝})";
        let tree = transcript(&format!("11-15 {illegal}")).replay(game).unwrap();
        assert!(tree.to_pdn(game).contains(illegal));
    });
}

#[test]
fn a_problem_keeps_its_attempts_as_variations() {
    let problem = r#"[FEN "B:W22:B9"] {Win} (1. 9-13 22-18) ({Again} 1. 9-14) 1-0"#;
    with_game!(&AnyGame::named("english").unwrap(), game => {
        let written = transcript(problem).replay(game).unwrap().to_pdn_as_problem(game);
        assert!(written.ends_with("\n{Win} (1. 9-13 22-18) ({Again} 1. 9-14) *\n\n"), "{written}");
        let read = transcript(&written);
        assert!(read.played(game, &read.replay(game).unwrap()).moves().is_empty());
    });
}

fn random_tree<G: Game>(game: &G, random: &mut Random, comment: &str) -> GameTree<G> {
    let start = game.search_hints().random_endgame(random).filter(|_| random.random_bool(0.3));
    let mut history = History::new(game, start.unwrap_or(random.pick(&game.starts())));
    while let Ok(moves) = history.turn(game) {
        history.play(game, random.pick(&moves));
    }
    let mut tree = GameTree::from_history(game, &history);
    if let Some(&played) = history.moves().first() {
        tree.add(game, NodeId::START, played);
        let note = tree.annotation_mut(tree.main_nodes()[0]);
        note.mark = Some(Mark::Dubious);
        note.comment = Some(comment.to_owned());
    }
    tree
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn what_is_written_reads_back(
        entry in select(GAMES),
        seed: u64,
        name in r#"["\\\]\[{}%é a]{0,8}"#,
        comment in r#"([{}()%*\n ]|\[Event "|word){0,60}"#,
    ) {
        with_game!(&AnyGame::named(entry.name).unwrap(), game => {
            let tree = random_tree(game, &mut Random::new(seed), &comment).with_tag("White", &name);
            let text = tree.to_pdn(game);
            let twice = text.repeat(2);
            let read: Vec<_> = Reader::new(twice.as_bytes()).replayed(game).map(Result::unwrap).collect();
            prop_assert_eq!(read.len(), 2);
            prop_assert!(read[1].main_line(game).moves() == tree.main_line(game).moves());
            prop_assert_eq!(fen::write(game, read[1].main_line(game).position()), fen::write(game, tree.main_line(game).position()));
            prop_assert_eq!((read[1].result, read[1].tags.get("White")), (tree.result, Some(&*name)));
            prop_assert_eq!(transcript(&text).named_game(), Ok(Some(entry.name)));
            let kept = read[1].main_nodes().first().map(|&node| read[1].annotation(node).comment.as_deref().unwrap_or_default());
            prop_assert!(kept.is_none_or(|kept| kept == comment.trim()));
            prop_assert_eq!(read[1].to_pdn(game), text);
        });
    }
}
