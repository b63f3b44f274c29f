//! The course of a game, on a clock that the tests turn by hand.

use std::time::Duration;

use crownhead_pdn::Reader;
use crownhead_rules::booklet::Pyramids;
use crownhead_rules::{Game, Outcome, Random, Side, notation};
use crownhead_search::Timer;
use crownhead_session::{Computer, Ending, Opponent, Reading, Refusal, Session, Terms, Touch};

fn at(seconds: u64) -> Duration {
    Duration::from_secs(seconds)
}

/// Black's session after these moves, on a clock of a minute and ten seconds of grace.
fn sit_down(pdn: &str, change: impl FnOnce(&mut Terms)) -> Session<Pyramids> {
    let game = Pyramids::default();
    let tree = Reader::new(pdn.as_bytes()).next().unwrap().unwrap().tree(&game).unwrap();
    let mut terms = Terms {
        humans: vec![Side::Black],
        clock: Some("1m,grace=10s".parse().unwrap()),
        touch_and_move: true,
        ..Terms::default()
    };
    change(&mut terms);
    let computer = Computer::new(Opponent::baseline(&game), at(3600), Timer::new(|| at(0)));
    Session::new(computer, tree, terms, at(0))
}

const BEGUN: &str = "1. 10-14 {Left} (1. 11-16) 23-19 2. 11-16! (2. 8-12) 27-24 *";

fn play(session: &mut Session<Pyramids>, text: &str, seconds: u64) -> Result<(), Refusal> {
    session.play(notation::read(session.game(), session.position(), text).unwrap(), at(seconds))
}

fn touch(session: &mut Session<Pyramids>, number: usize) -> Result<Touch, Refusal> {
    session.touch(session.game().grid().numbered(number).unwrap())
}

fn pdn(session: &Session<Pyramids>) -> String {
    session.tree().to_pdn(session.game())
}

#[test]
fn the_clock_runs_only_for_a_person_and_starts_again_at_each_turn() {
    let mut session = sit_down(BEGUN, |_| {});
    assert_eq!(session.clock(at(59)), Some(Reading::Running(at(1))));
    assert_eq!(session.clock(at(69)), Some(Reading::Grace(at(1))));
    assert_eq!(session.thinking_time(), at(30));
    play(&mut session, "14-17", 69).unwrap();
    assert_eq!(session.clock(at(1000)), None);
    let reply = session.computer_move(&mut Random::new(1), None).unwrap();
    session.play(reply, at(1000)).unwrap();
    assert_eq!(session.clock(at(1010)), Some(Reading::Running(at(50))));
}

#[test]
fn a_late_move_forfeits_the_game_for_good() {
    let mut session = sit_down(BEGUN, |_| {});
    assert_eq!(play(&mut session, "14-17", 70), Err(Refusal::Over));
    assert_eq!(session.result(), Some(Outcome::Win(Side::White)));
    assert_eq!(session.ending(), Some(Ending::Time));
    assert_eq!(session.history().moves().len(), 4);
    assert!(pdn(&session).contains("[Termination \"time forfeit\"]"));
    assert_eq!(session.undo(at(71)), Err(Refusal::Forfeit));
}

#[test]
fn a_time_for_the_game_is_shared_by_its_moves() {
    let mut session = sit_down(BEGUN, |terms| {
        terms.clock = Some("1m+2s".parse().unwrap());
        terms.humans = Side::BOTH.to_vec();
    });
    play(&mut session, "14-17", 50).unwrap();
    assert_eq!(session.clock(at(50)), Some(Reading::Running(at(62))));
    play(&mut session, "19-12", 51).unwrap();
    assert_eq!(session.clock(at(51)), Some(Reading::Running(at(14))));
    assert!(session.thinking_time() < at(5));
    assert_eq!(play(&mut session, "7-10", 65), Err(Refusal::Over));
    assert_eq!(session.ending(), Some(Ending::Time));
}

#[test]
fn practice_leaves_the_games_moves_and_result_alone_and_says_who_played() {
    let mut session = sit_down("1. 10-14 23-19 1-0", |terms| terms.is_practice = true);
    assert_eq!(session.result(), None);
    play(&mut session, "14-17", 1).unwrap();
    session.undo(at(2)).unwrap();
    session.resign().unwrap();
    let saved = pdn(&session);
    assert!(saved.contains("[Result \"1-0\"]"), "{saved}");
    assert!(
        saved.contains("23-19 ({Practice, as Black against Crownhead} 1... 23-19 2. 14-17) *"),
        "{saved}"
    );
}

#[test]
fn two_people_agree_a_draw_and_may_take_it_back() {
    let mut session = sit_down(BEGUN, |terms| terms.humans = Side::BOTH.to_vec());
    assert_eq!(session.offer_draw(), Ok(true));
    assert_eq!(
        (session.result(), session.ending()),
        (Some(Outcome::Draw), Some(Ending::Agreement))
    );
    session.undo(at(1)).unwrap();
    assert_eq!((session.result(), session.history().moves().len()), (None, 4));
}

#[test]
fn a_resignation_that_is_taken_back_restarts_the_clock_and_leaves_the_touched_piece() {
    let mut session = sit_down(BEGUN, |_| {});
    assert!(matches!(touch(&mut session, 14), Ok(Touch::Bound(_))));
    assert_eq!(session.resign(), Ok(Side::Black));
    assert_eq!(session.hint(), Err(Refusal::Over));
    session.undo(at(200)).unwrap();
    assert_eq!(session.clock(at(200)), Some(Reading::Running(at(60))));
    assert!(matches!(play(&mut session, "7-10", 201), Err(Refusal::Touched(_))));
    assert!(matches!(session.arrange(), Err(Refusal::Touched(_))));
    play(&mut session, "14-17", 202).unwrap();
    assert_eq!(session.bound(), None);
}

#[test]
fn undo_keeps_the_notes_on_earlier_moves_and_stops_at_a_drawn_opening() {
    let mut session = sit_down(BEGUN, |terms| terms.drawn_plies = 1);
    session.undo(at(1)).unwrap();
    let left = pdn(&session);
    assert!(left.contains("1. 10-14 {Left} (1. 11-16) 1... 23-19 *"), "{left}");
    assert_eq!(session.undo(at(2)), Err(Refusal::NothingToUndo));
}

#[test]
fn with_two_people_or_none_undo_takes_back_one_ply() {
    for humans in [Side::BOTH.to_vec(), Vec::new()] {
        assert_eq!(sit_down(BEGUN, |terms| terms.humans = humans).undo_target(), Ok(3));
    }
    assert_eq!(sit_down(BEGUN, |terms| terms.humans.clear()).resign(), Err(Refusal::NoPlayer));
}

#[test]
fn while_a_person_watches_neither_their_clock_nor_their_touch_counts() {
    let mut session = sit_down(BEGUN, |terms| terms.is_watching = true);
    touch(&mut session, 14).unwrap();
    assert!(session.is_computers_turn());
    play(&mut session, "7-10", 1000).unwrap();
}
