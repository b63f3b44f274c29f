//! Games made by a `[rules]` table, and the games that are not draughts.

use crownhead_rules::draughts::{CapturePriority, Crowning, Goal, MenCapture, Variant};
use crownhead_rules::{
    AnyGame, Game, History, Outcome, Presentation, Side, conformance, fen, with_game,
};

use crate::support::{choices, fen_after, named, outcome, read};

type Change = fn(&mut Variant);

fn table(base: &str, change: impl Fn(&mut Variant)) -> Variant {
    let mut variant = Variant::new(base);
    change(&mut variant);
    variant
}

fn variant(base: &str, change: impl Fn(&mut Variant)) -> AnyGame {
    AnyGame::from_variant(&table(base, change)).unwrap()
}

#[test]
fn a_contradictory_table_is_refused_with_its_key() {
    let first_king = |variant: &mut Variant| variant.goal = Some(Goal::FirstKing);
    let tables: [(&str, Change, &str); 16] = [
        ("chess", |_| {}, "base"),
        ("goban", |_| {}, "base"),
        ("english", |v| v.size = Some(5), "size"),
        ("english", |v| v.size = Some(13), "size"),
        ("english", |v| v.rows = Some(0), "rows"),
        ("english", |v| v.rows = Some(4), "rows"),
        ("turkish", |v| v.rows = Some(3), "rows"),
        ("english", |v| v.draw_plies = Some(1), "draw_plies"),
        ("english", |v| v.men_capture = Some(MenCapture::ForwardAndSideways), "men_capture"),
        ("english", |v| v.name = Some("Russian".into()), "name"),
        ("english", |v| v.name = Some("../mine".into()), "name"),
        ("english", |v| v.start = Some("B:W33:B1".into()), "start"),
        ("english", |v| v.start = Some("B:W1:B5".into()), "start"),
        ("english", |v| v.start = Some("B:W:B1".into()), "start"),
        ("english", |v| v.start = Some("B:W32:B28".into()), "start"),
        ("breakthrough", |v| v.start = Some("W:WK32:B1".into()), "start"),
    ];
    for (base, change, key) in tables {
        assert_eq!(AnyGame::from_variant(&table(base, change)).unwrap_err().key, key);
    }
    let needing_kings: [(Change, &str); 3] = [
        (|v| v.flying_kings = Some(true), "flying_kings"),
        (|v| v.crowning_in_capture = Some(Crowning::Continues), "crowning_in_capture"),
        (|v| v.capture_priority = Some(CapturePriority::Czech), "capture_priority"),
    ];
    for (change, key) in needing_kings {
        let mut contradictory = table("english", first_king);
        change(&mut contradictory);
        assert_eq!(AnyGame::from_variant(&contradictory).unwrap_err().key, key);
    }
}

#[test]
fn each_key_changes_its_rule() {
    let backwards = variant("english", |v| v.men_capture = Some(MenCapture::AllDirections));
    assert_eq!(choices(&backwards, "B:W10:B15", ""), ["15x6"]);
    let flying = variant("english", |v| v.flying_kings = Some(true));
    assert_eq!(choices(&flying, "B:W11:BK29", ""), ["29x4", "29x8"]);
    let greedy = variant("english", |v| v.capture_priority = Some(CapturePriority::MostPieces));
    assert_eq!(choices(&greedy, "B:W14,15,23:B10", ""), ["10x26"]);
    let unstoppable = variant("english", |v| v.crowning_in_capture = Some(Crowning::Continues));
    assert_eq!(fen_after(&unstoppable, "B:W26,27:B22", "22x24"), "W:W:BK24");
    let losing = variant("russian", |v| v.goal = Some(Goal::GiveAway));
    assert_eq!(outcome(&losing, "W:W:B1", ""), Some(Outcome::Win(Side::White)));
    let thin = variant("english", |v| v.rows = Some(1));
    assert_eq!(fen_after(&thin, "start", ""), "B:W29,30,31,32:B1,2,3,4");
}

#[test]
fn an_optional_capture_may_be_declined_but_not_cut_short() {
    let optional = |base| variant(base, |v| v.compulsory_capture = Some(false));
    assert_eq!(choices(&optional("english"), "B:W15,24:B10", ""), ["10-14", "10x28"]);
    assert_eq!(choices(&optional("english"), "B:W16:B12", ""), ["12x19"]);
    assert_eq!(
        choices(&optional("international"), "B:W7,18,22:B1,28", ""),
        ["1-6", "1x23", "28-32", "28-33"]
    );
}

#[test]
fn a_step_and_a_capture_with_the_same_ends_are_told_apart() {
    let game = variant("russian", |v| v.compulsory_capture = Some(false));
    let start = "W:WKd2:Bc3,c5,e5";
    assert_eq!(read(&game, start, "d2-f4").unwrap(), "d2-f4");
    assert_eq!(read(&game, start, "d2xf4").unwrap(), "d2xb4xd6xf4");
}

#[test]
fn a_variant_has_its_own_start() {
    let odds = variant("english", |v| v.start = Some("w: W17-32, K5 : B1-3".into()));
    let start = "W:WK5,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31,32:B1,2,3";
    assert_eq!(fen_after(&odds, "start", ""), start);
    assert_eq!(odds.variant().unwrap().start.as_deref(), Some(start));
    with_game!(&odds, game => conformance::check(game, 5, 1)).unwrap();
}

#[test]
fn a_start_keeps_its_king_counts() {
    let tired = variant("frisian", |v| v.start = Some("W:WK28,46:BK5,1:+0+328".into()));
    assert_eq!(choices(&tired, "start", ""), ["46-41"]);
    assert_eq!(AnyGame::from_variant(tired.variant().unwrap()).unwrap(), tired);
}

#[test]
fn the_usual_values_of_the_later_keys_change_nothing() {
    let spelt_out = variant("english", |v| {
        v.compulsory_capture = Some(true);
        v.start = Some("B:W21-32:B1-12".into());
    });
    assert_eq!(spelt_out, variant("english", |_| {}));
}

#[test]
fn a_variant_may_have_the_name_of_a_later_game() {
    for name in ["breakthrough", "frysk", "international-giveaway", "breakthrough-checkers"] {
        let own = variant("english", |v| v.name = Some(name.into()));
        assert_ne!(own, named(name));
        assert_eq!(fen_after(&own, "start", ""), fen_after(&named("english"), "start", ""));
    }
}

#[test]
fn lidraughts_variants_end_as_they_do_there() {
    let white = Some(Outcome::Win(Side::White));
    assert_eq!(outcome(&named("breakthrough"), "W:W7:B20,21", "7-1"), white);
    assert_eq!(outcome(&named("breakthrough"), "W:W13:B7,8,20", "13x11"), None);
    assert_eq!(outcome(&named("international-giveaway"), "W:W33:B22", "33-28 22x33"), white);
    assert_eq!(fen_after(&named("frysk"), "start", ""), "W:W46,47,48,49,50:B1,2,3,4,5");
    assert_eq!(named("antidraughts"), named("giveaway"));
}

#[test]
fn the_first_king_wins() {
    let race = variant("english", |v| v.goal = Some(Goal::FirstKing));
    assert_eq!(outcome(&race, "B:W5:B21", "21-25"), None);
    assert_eq!(outcome(&race, "B:W5:B21", "21-25 5-1"), Some(Outcome::Win(Side::White)));
    assert_eq!(outcome(&race, "B:W18:B15", "15x22"), Some(Outcome::Win(Side::Black)));
}

#[test]
fn every_size_of_every_board_is_a_game() {
    for base in ["english", "italian", "spanish", "corner", "gothic", "turkish", "frisian"] {
        for size in 6..=12 {
            with_game!(&variant(base, |v| v.size = Some(size)), game => {
                let pieces = |side| game.setup(&game.start()).pieces_of(side).count();
                assert_eq!(game.grid().files(), size);
                assert_eq!(pieces(Side::Black), pieces(Side::White), "{base} {size}");
                conformance::check(game, 1, u64::from(size)).unwrap();
            });
        }
    }
}

#[test]
fn the_largest_board_has_a_k_file() {
    let large = variant("gothic", |v| v.size = Some(12));
    assert_eq!(fen_after(&large, "W:Wk5,Kk2:Bl6,Kl12", "k2-l1"), "B:Wk5,Kl1:BKl12,l6");
}

#[test]
fn a_range_of_kings_may_have_a_crown_at_both_ends() {
    with_game!(&AnyGame::named("canadian").unwrap(), game => {
        assert_eq!(fen::write(game, &fen::read(game, "W:WK4-K6:B40").unwrap()), "W:WK4,K5,K6:B40");
    });
}

fn count_games<G: Game>(game: &G, history: &mut History<G>, counts: &mut [u32; 3]) {
    match history.turn(game) {
        Err(Outcome::Win(side)) => counts[side.index()] += 1,
        Err(Outcome::Draw) => counts[2] += 1,
        Ok(moves) => moves.into_iter().for_each(|played| {
            history.play(game, played);
            count_games(game, history, counts);
            history.undo();
        }),
    }
}

#[test]
fn tic_tac_toe_has_255_168_games() {
    let mut counts = [0; 3];
    with_game!(&named("tic-tac-toe"), game => {
        count_games(game, &mut History::new(game, game.start()), &mut counts);
    });
    assert_eq!(counts, [131_184, 77_904, 46_080]);
    assert_eq!(counts.iter().sum::<u32>(), 255_168);
}

#[test]
fn the_other_games_end_as_they_should() {
    let black = Some(Outcome::Win(Side::Black));
    let white = Some(Outcome::Win(Side::White));
    assert_eq!(outcome(&named("fox-and-geese"), "W:W9,10,11,12:BK1", "9-5"), None);
    assert_eq!(outcome(&named("fox-and-geese"), "W:W5,10,11,12:BK1", "10-6"), white);
    assert_eq!(outcome(&named("goban"), "B:Wa1,a2,a3,a4:Bc3,d4,f6,g7", "e5"), black);
    let nearly_home = "B:W1,2,3,4,6,7,8,10,16,20:B14,22,23,25,26,27,29,30,31,32";
    assert_eq!(outcome(&named("pyramids"), nearly_home, "14-18"), black);
    assert_eq!(outcome(&named("pyramids"), "B:W1:B29", ""), Some(Outcome::Draw));
}

#[test]
fn the_rules_in_words_follow_a_variants_own_choices() {
    let variant = Variant {
        men_capture: Some(MenCapture::AllDirections),
        goal: Some(Goal::FirstKing),
        ..Variant::new("turkish")
    };
    let any = AnyGame::from_variant(&variant).unwrap();
    let text = with_game!(&any, game => game.presentation().rules_text().join(" "));
    assert!(text.contains("jumping forward, sideways or backward"), "{text}");
    assert!(text.contains("One piece each is a draw") && !text.contains("A king moves"), "{text}");
}
