//! Each draw rule, on both sides of its limit.

use crownhead_rules::draughts::Variant;
use crownhead_rules::{AnyGame, Game, History, Outcome, Random, SearchHints, Side, fen, with_game};
use rand::RngExt;

use crate::support::{choices, history, named, outcome};

const DRAW: Option<Outcome> = Some(Outcome::Draw);

/// Plays `plies` moves that repeat no position, offer no capture and crown nothing. All are
/// reversible, except that one in every `pace` advances a man.
fn play_waiting_moves<G: Game>(game: &G, history: &mut History<G>, plies: usize, pace: usize) {
    let kings = |position| game.setup(&position).pieces.iter().filter(|(_, p)| p.king).count();
    let first = history.moves().len();
    let mut random = Random::new(1);
    for _ in 0..100_000 {
        let position = *history.position();
        let done = history.moves().len() - first;
        if done == plies {
            return;
        }
        let fits = |&played: &G::Move| {
            let next = game.play(&position, played);
            let is_compulsory_capture =
                |&reply: &G::Move| game.search_hints().is_compulsory_capture(reply);
            (game.reversible_plies(&next) == 0) == (done + 1).is_multiple_of(pace)
                && kings(next) == kings(position)
                && !history.keys().contains(&game.key(&next))
                && game.moves(&next).first().is_some_and(|reply| !is_compulsory_capture(reply))
        };
        let fitting: Vec<_> = game.moves(&position).into_iter().filter(fits).collect();
        if fitting.is_empty() {
            for _ in 0..random.random_range(0..=done.min(30)) {
                history.undo();
            }
        } else {
            history.play(game, random.pick(&fitting));
        }
    }
    panic!("no room to mark time in {}", fen::write(game, history.position()));
}

/// Asserts that the game is drawn after `moves` and exactly `limit` more plies without progress.
#[track_caller]
fn assert_drawn_after(any: &AnyGame, start: &str, moves: &str, limit: usize) {
    assert_drawn_at_pace(any, start, moves, limit, usize::MAX);
}

#[track_caller]
fn assert_drawn_at_pace(any: &AnyGame, start: &str, moves: &str, limit: usize, pace: usize) {
    with_game!(any, game => {
        let mut history = history(game, start, moves);
        play_waiting_moves(game, &mut history, limit, pace);
        assert_eq!(history.outcome(game), DRAW, "{} {start}: at the limit", game.name());
        for early in 1..=limit {
            history.undo();
            assert_eq!(history.outcome(game), None, "{} {start}: {early} early", game.name());
        }
    });
}

#[test]
fn the_third_occurrence_draws() {
    for (name, start, round_trip) in [
        ("english", "B:WK32:BK1", ["1-5", "32-28", "5-1", "28-32"]),
        ("international", "W:WK48,36:BK3,15", ["48-43", "3-8", "43-48", "8-3"]),
        ("turkish", "W:Wa2,a3:Bh6,h7", ["a2-b2", "h7-g7", "b2-a2", "g7-h7"]),
        ("goban", GOBAN, ["a8-b8", "a1-b1", "b8-a8", "b1-a1"]),
    ] {
        let moves = round_trip.repeat(2);
        assert_eq!(outcome(&named(name), start, &moves[..7].join(" ")), None, "{name}");
        assert_eq!(outcome(&named(name), start, &moves.join(" ")), DRAW, "{name}");
    }
}

#[test]
fn the_same_pieces_with_the_other_side_to_move_are_no_repetition() {
    // White's king takes three moves to come home, and Black's two.
    let game = named("pool");
    let start = "W:WK29:BK1";
    let lose_a_move = "29-25 1-5 25-22 5-1 22-29";
    let moves = format!("{lose_a_move} 1-5 29-25 5-1 25-29");
    assert_eq!(outcome(&game, start, &moves), None);
    assert_eq!(outcome(&game, start, &format!("{moves} 1-5 29-25 5-1 25-29")), DRAW);
}

const GOBAN: &str = "B:Wa1,c1,e1,g1,b3,d3,f3,h3,a2,e2,c4,g4:Ba8,c8,e8,g8,b6,d6,f6,h6,a7,e7,c5,g5";
/// This position and the next have too many pieces for any limited ending.
const SMALL_BOARD: &str = "W:WK29,K30,21,28:BK3,K4,5,12";
const LARGE_BOARD: &str = "W:WK47,K48,36,45:BK3,K4,6,15";

#[test]
fn plies_without_progress_draw() {
    for (name, start, limit) in [
        ("english", SMALL_BOARD, 80),
        ("giveaway", SMALL_BOARD, 80),
        ("italian", SMALL_BOARD, 80),
        ("corner", SMALL_BOARD, 80),
        ("pool", SMALL_BOARD, 80),
        ("czech", SMALL_BOARD, 30),
        ("spanish", "W:WK2,K3,8,9:BK30,K31,24,25", 80),
        ("gothic", "W:WKa1,Kb1:BKg8,Kh8", 80),
        ("international", LARGE_BOARD, 50),
        ("canadian", "W:WK68,K69,55,66:BK3,K4,7,18", 50),
        ("russian", SMALL_BOARD, 30),
        ("brazilian", SMALL_BOARD, 30),
        ("frisian", "W:WK46,K47:BK1,K5", 100),
        ("turkish", "W:WKa1,Kb1:BKg8,Kh8", 100),
        ("goban", GOBAN, 100),
    ] {
        assert_drawn_after(&named(name), start, "", limit);
    }
}

#[test]
fn a_variant_sets_its_own_limit() {
    let variant = Variant { draw_plies: Some(300), ..Variant::new("english") };
    assert_drawn_after(&AnyGame::from_variant(&variant).unwrap(), SMALL_BOARD, "", 300);
}

#[test]
fn a_variant_of_czech_draws_as_czech_does() {
    let unchanged = AnyGame::from_variant(&Variant::new("czech")).unwrap();
    assert_drawn_after(&unchanged, SMALL_BOARD, "", 30);
}

#[test]
fn a_mans_advance_or_a_capture_starts_the_count_again() {
    let english = named("english");
    assert_drawn_after(&english, SMALL_BOARD, "30-26 3-7 21-17", 80);
    assert_drawn_after(&english, "W:WK29,K30:BK3,K4,K17", "30-26 17-22 26x17", 80);
}

#[test]
fn placing_a_man_does_not_count_towards_gobans_limit() {
    let two_to_place = GOBAN.replace("a1,", "").replace("a8,", "");
    assert_drawn_after(&named("goban"), &two_to_place, "a8 a1", 100);
}

#[test]
fn sideways_steps_are_no_progress() {
    assert_drawn_after(&named("turkish"), "W:Wa2,a3:Bh6,h7", "", 100);
    assert_drawn_after(&named("corner"), "B:W13,17,21:B8,12,16", "", 80);
}

#[test]
fn a_lone_king_must_be_caught_in_time() {
    for (name, start, moves_each) in [
        ("international", "W:WK47,K48,K49:BK3", 16),
        ("international", "W:WK47,36,45:BK3", 16),
        ("international", "W:WK47:BK3,6,15", 16),
        ("international", "W:WK47,K48:BK3", 5),
        ("international", "W:WK47,36:BK3", 5),
        ("international", "W:WK47:BK3", 5),
        ("canadian", "W:WK68,55,66:BK3", 16),
        ("canadian", "W:WK68,55:BK3", 5),
        ("russian", "W:WK30,K31:BK3", 5),
        ("russian", "W:WK30,21:BK3", 5),
        ("brazilian", "W:WK30:BK3", 5),
        ("frisian", "W:WK46,K47:BK1", 7),
        ("frisian", "W:WK47:BK1", 2),
        ("frysk", "W:WK47:BK1", 2),
        ("pool", "W:WK30,K31,K32:BK3", 13),
    ] {
        assert_drawn_after(&named(name), start, "", 2 * moves_each);
    }
}

#[test]
fn other_endings_have_no_limit_of_their_own() {
    assert_drawn_after(&named("international"), "W:WK47,K48,36,45:BK3", "", 50);
    assert_drawn_after(&named("frisian"), "W:WK46,K47,K48:BK1", "", 100);
    assert_drawn_after(&named("english"), "W:WK30:BK3", "", 80);
    assert_drawn_after(&named("pool"), "W:WK30,K31,28:BK3", "", 80);
    assert_drawn_after(&named("international-giveaway"), "W:WK47,K48:BK3", "", 1000);
}

#[test]
fn an_endings_count_starts_when_it_arises_and_outlasts_a_mans_move() {
    let international = named("international");
    assert_drawn_after(&international, "W:WK47,36:BK3,K42", "47x38", 10);
    assert_drawn_after(&international, "W:WK47,36:BK3", "36-31", 9);
    assert_drawn_after(&international, "W:WK47,6:BK3", "6-1", 9);
}

#[test]
fn internationals_lone_king_is_counted_as_on_lidraughts() {
    let international = named("international");
    // A capture ends the count of 16 moves, and begins one of 5.
    assert_drawn_after(&international, "W:WK47,K48,36:BK3", "48-26 3-25 26-48 25-3 47-20 3x25", 10);
    // Holding the long diagonal for 5 moves draws nothing.
    let holding = "47-15 5-23 48-26 23-5 15-4 5-46 26-3 46-5 4-15 5-46 3-26 46-5";
    assert_eq!(outcome(&international, "W:WK47,K48,45:BK5", holding), None);
}

#[test]
fn russian_endings_with_kings_on_both_sides_are_limited() {
    for game in [named("russian"), named("brazilian")] {
        for (start, moves_each) in [
            ("W:WKc1,Ke1,Kg1,h2:BKf8", 15),
            ("W:WKc1,h2:BKf8,a7", 30),
            ("W:WKc1,h2,a3:BKf8,a7", 30),
            ("W:WKc1,h2,a3:BKf8,a7,h8", 60),
            ("W:WKc1,h2,a3:BKf8,Kd8,a7,h8", 60),
        ] {
            // Men move often enough that the limit on plies without progress is never reached.
            assert_drawn_at_pace(&game, start, "", 2 * moves_each, 23);
        }
    }
}

#[test]
fn a_lone_king_that_holds_the_long_diagonal_draws_against_three_pieces() {
    let holding = "c1-a3 h8-g7 e1-f2 g7-a1 a3-c1 a1-f6 f2-g1 f6-h8 h2-g3 h8-g7";
    let (early, _) = holding.rsplit_once(' ').unwrap();
    for game in [named("russian"), named("brazilian")] {
        let start = "W:WKc1,Ke1,h2:BKh8";
        assert_eq!(outcome(&game, start, early), None);
        assert_eq!(outcome(&game, start, holding), DRAW);
        // The rule applies only against exactly three pieces, and while the king keeps the
        // diagonal.
        assert_eq!(outcome(&game, "W:WKc1,Ke1,h2,h4:BKh8", holding), None);
        let leaving = holding.replace("f6-h8", "f6-d8").replace("g3 h8-g7", "g3 d8-f6");
        assert_eq!(outcome(&game, start, &leaving), None);
    }
}

#[test]
fn one_piece_each_is_a_draw_in_turkish_unless_one_is_then_taken() {
    let turkish = named("turkish");
    let start = "W:Wd4:Bd5,h7";
    assert_eq!(outcome(&turkish, start, ""), None);
    assert_eq!(outcome(&turkish, start, "d4xd6"), DRAW);
    let exposed = "W:Wd4:Bd5,Kd8";
    assert_eq!(outcome(&turkish, exposed, "d4xd6"), None);
    assert_eq!(outcome(&turkish, exposed, "d4xd6 d8xd1"), Some(Outcome::Win(Side::Black)));
}

#[test]
fn a_win_on_the_last_allowed_move_stands() {
    let frisian = named("frisian");
    let start = "W:WK47:BK5";
    let moves = "47-36 5-46 36-41";
    assert_eq!(outcome(&frisian, start, &format!("{moves} 46x5")), Some(Outcome::Win(Side::Black)));

    // Here the last move takes nothing, so the count does run out.
    let variant = Variant { draw_plies: Some(2), ..Variant::new("english") };
    let short_limit = AnyGame::from_variant(&variant).unwrap();
    let start = "B:W18,22,K21:BK25";
    assert_eq!(outcome(&short_limit, start, "25-29 21-17"), DRAW);
    assert_eq!(outcome(&short_limit, start, "25-29 21-25"), Some(Outcome::Win(Side::White)));
}

#[test]
fn a_frisian_king_makes_three_quiet_moves_in_a_row_while_its_side_has_a_man() {
    let frisian = named("frisian");
    let may_move_king =
        |start, moves| choices(&frisian, start, moves).iter().any(|name| name.starts_with("32-"));
    let with_man = "W:WK46,50:B1,2";
    let alone = "W:WK46:B1,2";
    assert!(may_move_king(with_man, "46-41 1-6 41-32 6-11"));
    let three = "46-41 1-6 41-37 6-11 37-32 11-16";
    assert!(!may_move_king(with_man, three));
    assert!(may_move_king(alone, three));
    assert!(may_move_king(with_man, &format!("{three} 50-45 2-7")));

    // A king that has made its three quiet moves may still capture, which clears its count.
    let start = "W:WK46,50:B1,13";
    let moves = "46-41 1-6 41-37 6-11 37-32 13-19 32x14 11-16";
    assert!(choices(&frisian, start, moves).contains(&"14-32".to_owned()));
}
