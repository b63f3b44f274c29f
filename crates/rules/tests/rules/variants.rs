//! Games made by a `[rules]` table, and the booklet's.

use crownhead_rules::draughts::{CapturePriority, Crowning, Goal, MenCapture, Variant};
use crownhead_rules::{AnyGame, Game, History, Outcome, Side, conformance, fen, with_game};

use crate::table::{choices, fen_after, named, outcome};

type Change = fn(&mut Variant);

fn table(base: &str, change: impl Fn(&mut Variant)) -> Variant {
    let mut variant = Variant::of(base);
    change(&mut variant);
    variant
}

fn variant(base: &str, change: impl Fn(&mut Variant)) -> AnyGame {
    AnyGame::from_variant(&table(base, change)).unwrap()
}

#[test]
fn a_contradictory_table_is_refused_with_its_key() {
    let first_king = |variant: &mut Variant| variant.goal = Some(Goal::FirstKing);
    let tables: [(&str, Change, &str); 11] = [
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
                let army = |side| game.setup(&game.start()).pieces_of(side).count();
                assert_eq!(game.grid().files(), size);
                assert_eq!(army(Side::Black), army(Side::White), "{base} {size}");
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
fn the_booklets_games_end_as_they_should() {
    let (black, white) = (Some(Outcome::Win(Side::Black)), Some(Outcome::Win(Side::White)));
    assert_eq!(outcome(&named("fox-and-geese"), "W:W9,10,11,12:BK1", "9-5"), None);
    assert_eq!(outcome(&named("fox-and-geese"), "W:W5,10,11,12:BK1", "10-6"), white);
    assert_eq!(outcome(&named("goban"), "B:Wa1,a2,a3,a4:Bc3,d4,f6,g7", "e5"), black);
    let nearly_home = "B:W1,2,3,4,6,7,8,10,16,20:B14,22,23,25,26,27,29,30,31,32";
    assert_eq!(outcome(&named("pyramids"), nearly_home, "14-18"), black);
    assert_eq!(outcome(&named("pyramids"), "B:W1:B29", ""), Some(Outcome::Draw));
}
