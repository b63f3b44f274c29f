//! Clocks for whole games, and engines that speak DXP.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::thread;

use crownhead_arena::analysis::Analyst;
use crownhead_arena::{Arena, Openings, Player, Tally};
use crownhead_rules::{AnyGame, Game, History, fen, with_game};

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
        (tags, second.disconnection())
    })
}

/// Starts a fake DXP engine, and returns the text that names it as a player. It takes one
/// connection, and for each of `words` accepts a game and sends that text.
fn scripted(words: &[&str], clock: &str) -> String {
    let words: Vec<_> = words.iter().map(|&word| word.to_owned()).collect();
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
    let (tags, reason) = terminations(["random", &scripted(&["E10", "E30"], "1m")], 2);
    assert_eq!(
        tags,
        ["Black resigns", "other forfeits game 2: it ended a game that the rules had not"]
    );
    assert_eq!(reason, None);
}

/// Plays a pair of games from this position, with White to move and a limit of one move. The engine
/// makes the move given for its side, and then ends the game with `claim`.
fn cut_short(position: &str, [white, black]: [&str; 2], claim: &str) -> (Vec<String>, Tally) {
    let words = [black, white].map(|played| format!("M0000{played}00\0E{claim}0"));
    let engine = scripted(&words.each_ref().map(String::as_str), "1/1m");
    with_game!(&AnyGame::named("international").unwrap(), game => {
        let start = History::new(game, fen::read(game, position).unwrap());
        let players = ["alphabeta,depth=2", &engine].map(|text| Player::parse(text, game).unwrap());
        let mut endings = Vec::new();
        let arena = Arena::new(game, Openings::new(game, [start]).unwrap());
        let tally = arena.play_watched(players.each_ref(), &mut |played, _| {
            let termination = played.record(game).tags.get("Termination").unwrap().to_owned();
            endings.push(format!("{:?}, {termination}", played.outcome));
        });
        (endings, tally.unwrap())
    })
}

#[test]
fn at_the_move_limit_the_position_decides_whatever_the_engine_claims() {
    for claim in ["0", "1", "2", "3"] {
        let (endings, tally) = cut_short("W:W36-50:B1-7", ["3631", "0611"], claim);
        assert_eq!(endings, ["Some(Win(White)), adjudicated by a search after move 1"; 2]);
        assert_eq!((tally.score().value, tally.adjudicated()), (0.5, 2));

        let (endings, tally) = cut_short("W:W31-50:B1-20", ["3126", "1621"], claim);
        assert_eq!(endings, ["None, unfinished after move 1"; 2]);
        assert_eq!((tally.games(), tally.unfinished(), tally.results().games()), (2, 2, 0));
        assert_eq!(tally.score().margin(), 0.5);
    }
}

#[test]
fn a_game_beside_an_unfinished_one_is_still_scored() {
    with_game!(&AnyGame::named("international").unwrap(), game => {
        let engine = scripted(&["E10", "M0000312600\0E00"], "1/1m");
        let players = ["alphabeta,depth=2", &engine].map(|text| Player::parse(text, game).unwrap());
        let tally = Arena::new(game, Openings::starts(game)).play(players.each_ref()).unwrap();
        assert_eq!((tally.results().wins, tally.unfinished(), tally.score().value), (1, 1, 1.0));
    });
}

/// The tags about time of a game between the first two players, in a round robin of them all.
fn time_tags(texts: &[&str]) -> Vec<String> {
    with_game!(&AnyGame::named("international").unwrap(), game => {
        let players: Vec<_> = texts.iter().map(|text| Player::parse(text, game).unwrap()).collect();
        let start = History::new(game, fen::read(game, "W:W28:B23").unwrap());
        let arena = Arena::new(game, Openings::new(game, [start]).unwrap()).with_games(2);
        let mut records = Vec::new();
        arena.round_robin(&players, &mut |played, _| records.push(played.record(game))).unwrap();
        let tags = records[0].tags.iter().map(|(name, value)| format!("{name} {value}"));
        tags.filter(|tag| tag.contains("TimeControl") || tag.contains("Limit")).collect()
    })
}

#[test]
fn clocks_are_written_as_the_standard_has_them() {
    assert_eq!(time_tags(&["alphabeta,clock=1m+1s"; 2]), ["TimeControl 60+1"]);
    assert_eq!(
        time_tags(&["alphabeta,clock=60s+0.5s", "alphabeta,clock=40/5m"]),
        ["TimeControlWhite ?", "ExactTimeControlWhite 60+0.5", "TimeControlBlack 40/300"]
    );
    let engine = scripted(&["E10", "E10"], "5/1m");
    assert_eq!(time_tags(&[&engine, "random"]), ["TimeControlWhite 5/60"]);
}

#[test]
fn a_player_with_no_limit_takes_the_first_time_or_clock_that_is_given() {
    let timed = "alphabeta,time=20ms";
    assert_eq!(time_tags(&["international", timed]), ["WhiteLimit time=0.02s"]);
    assert_eq!(
        time_tags(&["alphabeta,clock=1m", "rollout"]),
        ["BlackLimit clock=60s", "TimeControl 60"]
    );
    assert_eq!(
        time_tags(&["international", "alphabeta", timed, "rollout,time=1ms"]),
        ["WhiteLimit time=0.02s", "BlackLimit time=0.02s"]
    );
    for own in
        ["alphabeta,depth=2", "international,level=2", "international,search=policy", "random"]
    {
        assert_eq!(time_tags(&[own, timed]), [""; 0], "{own}");
        assert_eq!(time_tags(&[own, "international"]), [""; 0], "{own}");
    }
}

#[test]
fn a_match_ends_with_its_games_so_far_when_a_dxp_engine_has_gone() {
    let (tags, reason) = terminations(["random", &scripted(&["E10", "oops"], "1m")], 10);
    assert_eq!(
        tags,
        ["Black resigns", "other forfeits game 2: it sent `oops`, which is no DXP message"]
    );
    assert!(reason.unwrap().contains("no DXP message, and now does not answer at 127.0.0.1:"));
    let (tags, _) = terminations(["random", &scripted(&["oops"], "1m")], 10);
    assert_eq!(tags, ["other forfeits game 1: it sent `oops`, which is no DXP message"]);
}
