//! The course of a game. The tests say what time it is.

use std::time::Duration;

use crownhead_pdn::Reader;
use crownhead_rules::other_games::Pyramids;
use crownhead_rules::{Game, Outcome, Side, notation};
use crownhead_search::Timer;
use crownhead_session::{
    ClockReading, Computer, Ending, Opponent, Session, SessionError, SessionOptions, Touch,
};

fn at(seconds: u64) -> Duration {
    Duration::from_secs(seconds)
}

/// A session in which a person plays Black after the moves of `pdn`, with a minute for each move
/// and ten seconds of grace.
fn new_session(pdn: &str, change: impl FnOnce(&mut SessionOptions)) -> Session<Pyramids> {
    let game = Pyramids::default();
    let tree = Reader::new(pdn.as_bytes()).next().unwrap().unwrap().replay(&game).unwrap();
    let mut options = SessionOptions {
        humans: vec![Side::Black],
        time_control: Some("1m,grace=10s".parse().unwrap()),
        touch_and_move: true,
        ..SessionOptions::default()
    };
    change(&mut options);
    let computer = Computer::new(Opponent::baseline(&game), at(3600), Timer::new(|| at(0)));
    Session::new(computer, tree, options, at(0))
}

const BEGUN: &str = "1. 10-14 {Left} (1. 11-16) 23-19 2. 11-16! (2. 8-12) 27-24 *";

fn play(session: &mut Session<Pyramids>, text: &str, seconds: u64) -> Result<(), SessionError> {
    session.play(notation::read(session.game(), session.position(), text).unwrap(), at(seconds))
}

fn touch(session: &mut Session<Pyramids>, number: usize) -> Result<Touch, SessionError> {
    session.touch(session.game().grid().numbered(number).unwrap())
}

fn pdn(session: &Session<Pyramids>) -> String {
    session.tree().to_pdn(session.game())
}

/// The seconds that the mover's clock shows.
fn shown(session: &Session<Pyramids>, seconds: u64) -> u64 {
    match session.clock(at(seconds)).unwrap() {
        ClockReading::Running { left, .. } | ClockReading::Warning(left) => left.as_secs(),
        ClockReading::Forfeit => 0,
    }
}

/// A session of two people with this time control.
fn on_clock(clock: &str) -> Session<Pyramids> {
    new_session(BEGUN, |options| {
        options.time_control = Some(clock.parse().unwrap());
        options.humans = Side::BOTH.to_vec();
    })
}

#[test]
fn a_time_for_each_move_starts_again_with_each_move() {
    let mut session = new_session(BEGUN, |_| {});
    assert_eq!(
        session.clock(at(59)),
        Some(ClockReading::Running { left: at(1), warning_in: at(1) })
    );
    assert_eq!(session.clock(at(69)), Some(ClockReading::Warning(at(1))));
    assert_eq!(session.thinking_time(), at(30));
    play(&mut session, "14-17", 69).unwrap();
    assert_eq!(shown(&session, 70), 59);
    play(&mut session, "19-12", 100).unwrap();
    assert_eq!(shown(&session, 110), 50);
    session.undo(at(110)).unwrap();
    assert_eq!(shown(&session, 110), 50);
}

#[test]
fn the_computer_forfeits_as_a_person_does() {
    for clock in ["1m,grace=10s", "70s+0s"] {
        let mut session = new_session(BEGUN, |it| it.time_control = Some(clock.parse().unwrap()));
        play(&mut session, "14-17", 10).unwrap();
        assert!(!session.check_clock(at(79)));
        assert_eq!(play(&mut session, "19-12", 80), Err(SessionError::Over));
        assert_eq!(session.result(), Some(Outcome::Win(Side::Black)));
    }
}

#[test]
fn every_clock_warns_before_a_forfeit() {
    for (clock, due, warning) in [("10m+5s", 570, 30), ("1m+0s", 48, 12), ("10s,grace=0", 8, 2)] {
        let session = on_clock(clock);
        let running = ClockReading::Running { left: at(warning + 1), warning_in: at(1) };
        assert_eq!(session.clock(at(due - 1)), Some(running));
        assert_eq!(session.clock(at(due)), Some(ClockReading::Warning(at(warning))));
    }
}

#[test]
fn undo_takes_back_what_the_move_earned_and_returns_no_time() {
    for (clock, after_one_move) in [("10m+5s", 575), ("1/10m", 1170)] {
        let mut session = on_clock(clock);
        for now in [10, 20] {
            play(&mut session, "14-17", now).unwrap();
            session.undo(at(now)).unwrap();
            assert_eq!(shown(&session, now), 600 - now);
        }
        play(&mut session, "14-17", 30).unwrap();
        play(&mut session, "19-12", 40).unwrap();
        assert_eq!(shown(&session, 40), after_one_move);
    }
}

#[test]
fn undo_is_refused_where_it_would_forfeit_the_game() {
    let mut session = new_session(BEGUN, |it| it.time_control = Some("10s+20s".parse().unwrap()));
    play(&mut session, "14-17", 5).unwrap();
    play(&mut session, "19-12", 6).unwrap();
    assert_eq!(session.undo(at(12)), Err(SessionError::TooLittleTime));
    assert_eq!((shown(&session, 12), session.history().moves().len()), (19, 6));
}

#[test]
fn a_game_that_nobody_plays_or_watches_has_its_clock_stopped() {
    let mut session = new_session(BEGUN, |it| it.humans.clear());
    assert!(!session.check_clock(at(1000)));
    assert_eq!(shown(&session, 1000), 60);
}

#[test]
fn a_late_move_forfeits_the_game_for_good() {
    let mut session = new_session(BEGUN, |_| {});
    assert_eq!(play(&mut session, "14-17", 70), Err(SessionError::Over));
    assert_eq!(session.result(), Some(Outcome::Win(Side::White)));
    assert_eq!(session.ending(), Some(Ending::Time));
    assert_eq!(session.history().moves().len(), 4);
    assert!(pdn(&session).contains("[Termination \"time forfeit\"]"));
    assert_eq!(session.undo(at(71)), Err(SessionError::Forfeit));
}

#[test]
fn a_time_for_the_game_is_shared_by_its_moves() {
    let mut session = on_clock("1m+2s");
    assert_eq!(shown(&session, 0), 60);
    play(&mut session, "14-17", 50).unwrap();
    assert_eq!(shown(&session, 50), 60);
    play(&mut session, "19-12", 51).unwrap();
    assert_eq!(shown(&session, 51), 12);
    assert!(session.thinking_time() < at(5));
    assert_eq!(play(&mut session, "7-10", 63), Err(SessionError::Over));
    assert_eq!(session.ending(), Some(Ending::Time));
}

#[test]
fn practice_leaves_the_games_moves_and_result_alone_and_says_who_played() {
    let mut session = new_session("1. 10-14 23-19 1-0", |it| it.is_practice = true);
    assert_eq!(session.result(), None);
    play(&mut session, "14-17", 1).unwrap();
    session.undo(at(2)).unwrap();
    session.resign(at(2)).unwrap();
    let saved = pdn(&session);
    assert!(saved.contains("[Result \"1-0\"]"), "{saved}");
    assert!(
        saved.contains("23-19 ({Practice, as Black against Crownhead} 1... 23-19 2. 14-17) *"),
        "{saved}"
    );
}

#[test]
fn two_people_agree_a_draw_and_may_take_it_back() {
    let mut session = new_session(BEGUN, |it| it.humans = Side::BOTH.to_vec());
    assert_eq!(session.offer_draw(at(0)), Ok(true));
    assert_eq!(
        (session.result(), session.ending()),
        (Some(Outcome::Draw), Some(Ending::Agreement))
    );
    session.undo(at(1)).unwrap();
    assert_eq!((session.result(), session.history().moves().len()), (None, 4));
}

#[test]
fn a_resignation_that_is_taken_back_leaves_the_clock_as_it_stood_and_the_touched_piece() {
    let mut session = new_session(BEGUN, |_| {});
    assert!(matches!(touch(&mut session, 14), Ok(Touch::Bound(_))));
    assert_eq!(session.resign(at(40)), Ok(Side::Black));
    assert_eq!(session.hint(), Err(SessionError::Over));
    session.undo(at(200)).unwrap();
    assert_eq!(shown(&session, 200), 20);
    assert!(matches!(play(&mut session, "7-10", 201), Err(SessionError::Touched(_))));
    assert!(matches!(session.arrange(), Err(SessionError::Touched(_))));
    play(&mut session, "14-17", 202).unwrap();
    assert_eq!(session.bound(), None);
}

#[test]
fn undo_keeps_the_notes_on_earlier_moves_and_stops_at_a_drawn_opening() {
    let mut session = new_session(BEGUN, |it| it.drawn_plies = 1);
    session.undo(at(1)).unwrap();
    let left = pdn(&session);
    assert!(left.contains("1. 10-14 {Left} (1. 11-16) 1... 23-19 *"), "{left}");
    assert_eq!(session.undo(at(2)), Err(SessionError::NothingToUndo));
}

#[test]
fn with_two_people_or_none_undo_takes_back_one_ply() {
    for humans in [Side::BOTH.to_vec(), Vec::new()] {
        assert_eq!(new_session(BEGUN, |it| it.humans = humans).undo_target(), Ok(3));
    }
    assert_eq!(
        new_session(BEGUN, |it| it.humans.clear()).resign(at(0)),
        Err(SessionError::NoPlayer)
    );
}

#[test]
fn while_a_person_watches_the_computer_has_their_clock_but_not_their_touch() {
    let mut session = new_session(BEGUN, |it| it.is_watching = true);
    touch(&mut session, 14).unwrap();
    assert!(session.is_computers_turn());
    assert_eq!(shown(&session, 10), 50);
    play(&mut session, "7-10", 10).unwrap();
}
