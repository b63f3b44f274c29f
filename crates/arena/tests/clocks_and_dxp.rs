//! Clocks for whole games, and engines that speak DXP.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::thread;

use crownhead_arena::analysis::Analyst;
use crownhead_arena::{Arena, Openings, Player};
use crownhead_rules::{AnyGame, Game, with_game};

/// Each game's `Termination`, and why the second player left, if it did.
fn terminations(players: [&str; 2], games: usize) -> (Vec<String>, Option<String>) {
    with_game!(&AnyGame::named("international").unwrap(), game => {
        let [first, second] = players.map(|text| Player::parse(text, game).unwrap());
        let arena = Arena::new(game, Openings::starts(game)).with_games(games);
        let mut tags = Vec::new();
        let tally = arena.play_watched([&first, &second.clone().named("other")], &mut |played, _| {
            tags.push(played.record(game).tags.get("Termination").unwrap_or_default().to_owned());
        });
        assert_eq!(tally.unwrap().games(), tags.len() as u64);
        (tags, second.absence())
    })
}

/// A player that takes one connection, accepts a game for each word, and says that on its turn.
fn scripted(words: &'static [&str], clock: &str) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap();
    thread::spawn(move || {
        let mut stream = listener.accept().unwrap().0;
        drop(listener);
        let heard = BufReader::new(stream.try_clone().unwrap()).split(0).map_while(Result::ok);
        let mut requests = heard.filter(|message| message[0] == b'R');
        for word in words {
            if requests.next().is_some() {
                write!(stream, "A{:32}0\0{word}\0", "Bo").unwrap();
            }
        }
        requests.next();
    });
    format!("dxp,address={address},clock={clock}")
}

#[test]
fn a_clock_leaves_other_limits_standing() {
    let (tags, _) = terminations(["alphabeta,depth=1,clock=1h", "alphabeta,depth=1"], 2);
    assert_eq!(tags, ["", ""]);
}

#[cfg(unix)]
#[test]
fn an_engine_that_runs_out_of_time_loses() {
    let script = "while read -r word _; do case $word in hub) echo wait;; init) echo ready;; \
                  go) sleep 0.1; echo done move=32-28;; esac; done";
    let (tags, _) =
        terminations(["random", &format!("hub,cmd=sh -c '{script}',clock=10ms,grace=1m")], 2);
    assert_eq!(tags[1], "other forfeits game 2: it ran out of time");
}

#[test]
fn a_clock_is_no_limit_for_analysis() {
    with_game!(&AnyGame::named("english").unwrap(), game => {
        let player = Player::parse("english,clock=1m", game).unwrap();
        assert!(Analyst::new(game, player).unwrap_err().to_string().contains("whole games"));
        assert!(Player::parse("dxp,address=a:1,clock=1m", game).unwrap_err().to_string().contains(game.name()));
    });
}

#[test]
fn a_dxp_engine_may_resign_but_not_claim_what_it_likes() {
    let (tags, absence) = terminations(["random", &scripted(&["E10", "E30"], "1m")], 2);
    assert_eq!(
        tags,
        ["Black resigns", "other forfeits game 2: it ended a game that the rules had not"]
    );
    assert_eq!(absence, None);
}

#[test]
fn a_dxp_engine_may_stop_after_the_clocks_moves() {
    let (tags, _) = terminations(["random", &scripted(&["E10", "M0000322800\0E00"], "1/1m")], 2);
    assert_eq!(tags[1], "unfinished after move 1");
}

#[test]
fn a_match_ends_with_its_games_so_far_when_a_dxp_engine_has_gone() {
    let (tags, absence) = terminations(["random", &scripted(&["E10", "oops"], "1m")], 10);
    assert_eq!(
        tags,
        ["Black resigns", "other forfeits game 2: it sent `oops`, which is no DXP message"]
    );
    assert!(absence.unwrap().contains("no DXP message, and now does not answer at 127.0.0.1:"));
    let (tags, _) = terminations(["random", &scripted(&["oops"], "1m")], 10);
    assert_eq!(tags, ["other forfeits game 1: it sent `oops`, which is no DXP message"]);
}
