//! The toss, the clock, and touch and move.

use crate::folder::{TestFolder, assert_in_order};

#[test]
fn the_toss_follows_the_seed_and_falls_both_ways() {
    let folder = TestFolder::new();
    let is_won = |seed| {
        let output = folder.play(&format!("tic-tac-toe --side toss --seed {seed}"), "");
        assert_eq!(output.contains("You win the toss"), !output.contains("Black plays"));
        output.contains("You play Black")
    };
    let tosses: Vec<_> = (0..8).map(is_won).collect();
    assert!(tosses.contains(&true) && tosses.contains(&false));
    assert_eq!(tosses, (0..8).map(is_won).collect::<Vec<_>>());
}

#[test]
fn the_tournament_clock_is_shown_at_each_move() {
    let output = TestFolder::new().play("--clock tournament", "11-15\n");
    let told = ["5m a move, then 1m of grace", "Your move (", "White plays", "Your move ("];
    assert_in_order(&output, &told);
}

#[test]
fn a_move_in_the_grace_stands_after_a_warning() {
    let folder = TestFolder::new();
    let mut game = folder.start_game("--clock 100ms,grace=1h");
    while !game.receive().contains("Time! Move within") {}
    assert_in_order(&game.answer("11-15"), &["White plays", "Your move"]);
    game.leave();
}

#[test]
fn the_game_is_forfeit_when_the_grace_runs_out() {
    let folder = TestFolder::new();
    let mut game = folder.start_game("--clock 100ms/move --pdn late.pdn");
    while !game.receive().contains("White wins by forfeit") {}
    assert_in_order(&game.answer("11-15"), &["The game is over"]);
    assert_in_order(&game.answer("undo"), &["cannot be taken back"]);
    game.leave();
    assert_in_order(
        &folder.read("late.pdn"),
        &["[Result \"0-1\"]", "[Termination \"time forfeit\"]"],
    );
}

#[test]
fn a_touched_piece_must_move() {
    let duty = "you touched the piece on 11, so you must move it: 11-15, 11-16";
    for touch in ["11", "touch 11", "touch f6", "11-18"] {
        let input = format!("{touch}\n9-13\n9\narrange 9\nundo\nmoves\nhint\n16\n");
        let output = TestFolder::new().play("--touch-move", &input);
        let told = [duty, duty, duty, "beforehand", "\n11-15 11-16\n", "Try 11-1", "White plays"];
        assert_in_order(&output, &told);
        assert_eq!(output.matches("White plays").count(), 1);
    }
}

#[test]
fn only_arranging_excuses_one_touch() {
    let folder = TestFolder::new();
    for input in ["arrange 11", "only arranging\n11", "Only arranging 11", "j'adoube\n11-18"] {
        let output = folder.play("--touch-move", &format!("{input}\n9\n10-14\n9-13\n"));
        let duty = "you touched the piece on 9";
        assert_in_order(&output, &["only arrange the piece on 11", duty, duty, "White plays"]);
    }
}

#[test]
fn a_piece_that_cannot_move_binds_nobody() {
    let folder = TestFolder::new();
    let output = folder.play("--touch-move --fen B:W18,32:B9,15", "9\n9-13\ntouch 18\n15x22\n");
    assert_in_order(&output, &["must capture", "must capture", "no piece on 18", "White plays"]);
    assert!(!output.contains("you touched"), "{output}");
}

#[test]
fn without_the_rule_a_piece_may_be_put_back() {
    let output = TestFolder::new().play("", "11\n9\n13\n");
    assert_in_order(&output, &["11 can play 11-15, 11-16", "9 can play 9-13, 9-14", "White plays"]);
}
