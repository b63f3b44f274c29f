//! `crownhead-play dxp`, against peers that follow a script.

use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::ops::RangeInclusive;
use std::process::Child;
use std::thread;
use std::time::Duration;

use crate::folder::{TestFolder, assert_in_order};

/// A listening engine, which ends with the test.
struct Follower {
    child: Child,
    address: String,
}

impl Follower {
    fn start(folder: &TestFolder, options: &str) -> Follower {
        let mut child = folder.spawn(&format!("dxp --port 0 {options}"));
        let mut address = String::new();
        BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut address).unwrap();
        assert!(address.starts_with("127.0.0.1:"), "{address}");
        Follower { child, address: address.trim().to_owned() }
    }

    fn call(&self) -> Wire {
        Wire::on(TcpStream::connect(&self.address).unwrap())
    }

    /// The first error that the engine reports.
    fn first_error(&mut self) -> String {
        let mut lines =
            BufReader::new(self.child.stderr.as_mut().unwrap()).lines().map(Result::unwrap);
        lines.find(|line| line.starts_with("error")).unwrap()
    }
}

impl Drop for Follower {
    fn drop(&mut self) {
        self.child.kill().unwrap();
        self.child.wait().unwrap();
    }
}

struct Wire(BufReader<TcpStream>);

impl Wire {
    fn on(stream: TcpStream) -> Wire {
        stream.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
        Wire(BufReader::new(stream))
    }

    fn say(&mut self, text: &str) {
        self.0.get_mut().write_all(format!("{text}\0").as_bytes()).unwrap();
    }

    /// The next message; empty once the connection is closed.
    fn receive(&mut self) -> String {
        let mut bytes = Vec::new();
        self.0.read_until(0, &mut bytes).unwrap();
        String::from_utf8(bytes).unwrap().replace('\0', "")
    }

    /// Asks for a game with no clock, in which the follower has this colour. Returns the code of
    /// the answer.
    fn request(&mut self, colour: char, start: &str) -> char {
        self.say(&format!("R01{:32}{colour}000000{start}", "Ann"));
        let answer = self.receive();
        assert!(answer.starts_with("ACrownhead") && answer.len() == 34, "{answer}");
        answer.chars().last().unwrap()
    }
}

fn position(to_move: char, pieces: &[(usize, u8)]) -> String {
    let mut board = [b'e'; 50];
    pieces.iter().for_each(|&(square, piece)| board[square - 1] = piece);
    format!("B{to_move}{}", String::from_utf8_lossy(&board))
}

#[test]
fn two_engines_play_whole_games_and_keep_the_same_moves() {
    let folder = TestFolder::new();
    let follower = Follower::start(&folder, "--pdn followed.pdn");
    let output = folder.play(&format!("dxp --connect {} --pdn asked.pdn", follower.address), "");
    assert_in_order(&output, &["Game 1, Crownhead against Crownhead 0.", "Game 2, Crownhead 0."]);
    assert!(!output.contains("no result"), "{output}");
    // The follower accepts the next connection only once it has saved the last game.
    assert_eq!(follower.call().request('Z', "A"), '0');
    assert_eq!(folder.lengths("followed.pdn")[..2], folder.lengths("asked.pdn"));
}

#[test]
fn a_game_from_a_position_has_chat_a_take_back_and_an_end() {
    let folder = TestFolder::new();
    let follower = Follower::start(&folder, "--pdn games.pdn");
    let mut wire = follower.call();
    assert_eq!(wire.request('W', &position('Z', &[(19, b'z'), (28, b'w'), (50, b'w')])), '0');
    wire.say("CGood luck");
    wire.say("M0000192400");
    assert!(wire.receive().starts_with("M0000"));
    for (request, answer) in [("B009Z", "K1"), ("B001W", "K1"), ("B001Z", "K0")] {
        wire.say(request);
        assert_eq!(wire.receive(), answer);
    }
    wire.say("M0000192300");
    assert_eq!(wire.receive(), "M000028190123");
    wire.say("E11");
    assert_eq!([wire.receive(), wire.receive()], ["E01", ""]);
    assert_in_order(
        &folder.read("games.pdn"),
        &["[Black \"Ann\"]", "[Result \"2-0\"]", "19-23 2. 28x19"],
    );
}

#[test]
fn at_the_move_limit_the_position_decides_whatever_the_peer_claims() {
    let men = |squares: RangeInclusive<usize>, man| squares.map(move |square| (square, man));
    let lopsided: Vec<_> = men(36..=50, b'w').chain(men(1..=7, b'z')).collect();
    let folder = TestFolder::new();
    let follower = Follower::start(&folder, "--pdn games.pdn --time 5ms");
    let mut wire = follower.call();
    for start in [position('W', &lopsided), "A".to_owned()] {
        for claim in 0..4 {
            // The request is for half a minute for one move.
            wire.say(&format!("R01{:32}Z0.5001{start}", "Ann"));
            assert!(wire.receive().ends_with('0'));
            wire.say(if start == "A" { "M0000312600" } else { "M00.1363100" });
            wire.receive();
            wire.say(&format!("E{claim}0"));
            assert_eq!(wire.receive(), "E00");
        }
    }
    assert_eq!(wire.request('Z', "A"), '0');
    let won = ["[Result \"2-0\"]", "after move 1: adjudicated"].repeat(4);
    let open = ["[Result \"*\"]", "after move 1: unfinished"].repeat(4);
    assert_in_order(&folder.read("games.pdn"), &[won, open].concat());
}

#[test]
fn a_follower_with_no_move_gives_the_game_up() {
    let folder = TestFolder::new();
    let follower = Follower::start(&folder, "");
    let mut wire = follower.call();
    wire.request('Z', &position('W', &[(23, b'z'), (28, b'w')]));
    wire.say("M000028190123");
    assert_eq!(wire.receive(), "E10");
    wire.say("E00");
    assert_eq!(wire.request('Z', "A"), '0');
}

#[test]
fn a_faulty_initiator_is_named_and_its_game_kept_and_the_next_is_served() {
    let endless = "x".repeat(1500);
    for (last_word, first_error) in [
        (Some("hello"), "Ann sent `hello`, which is no DXP message"),
        (Some("M0000465000"), "Ann moved illegally in W:"),
        (Some("K0"), "Ann sent `K0`, which is out of turn"),
        (Some(&endless), "has no end in 1024 bytes"),
        (Some("CThinking"), "Ann stalled: it sent no move within 3.0s"),
        (None, "Ann closed the connection"),
    ] {
        let folder = TestFolder::new();
        let mut follower = Follower::start(&folder, "--pdn games.pdn --grace 3s");
        let mut wire = follower.call();
        wire.request('Z', "A");
        wire.say("M0000322800");
        wire.receive();
        match last_word {
            Some(text) => wire.say(text),
            None => drop(wire),
        }
        assert_in_order(&follower.first_error(), &[first_error]);
        assert_eq!(folder.lengths("games.pdn"), [2]);
        assert_eq!(follower.call().request('Z', "A"), '0');
    }
}

#[test]
fn a_position_that_is_none_is_refused() {
    let mut follower = Follower::start(&TestFolder::new(), "");
    assert_eq!(follower.call().request('W', &position('W', &[(1, b'w'), (20, b'z')])), '2');
    assert_in_order(&follower.first_error(), &["Ann sent", "no position of international"]);
}

#[test]
fn an_initiator_that_is_refused_or_left_fails() {
    for (answer, first_error) in [('2', "refused the game"), ('0', "Bo closed the connection")] {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let address = listener.local_addr().unwrap();
        let follower = thread::spawn(move || {
            let mut wire = Wire::on(listener.accept().unwrap().0);
            assert!(wire.receive().ends_with("Z0.5040A"));
            wire.say(&format!("A{:32}{answer}", "Bo"));
            wire.receive();
        });
        let (status, _, errors) =
            TestFolder::new().run(&format!("dxp --connect {address} --clock 40/30s"), "");
        follower.join().unwrap();
        assert!(status == 1 && errors.contains(first_error), "{errors}");
    }
}

#[test]
fn what_the_protocol_cannot_say_is_refused() {
    for (arguments, cause) in [
        ("dxp english", "10×10"),
        ("dxp --connect localhost:1 --clock 10s", "try 9.6s"),
        ("dxp --games 4", "--connect"),
    ] {
        let (status, _, errors) = TestFolder::new().run(arguments, "");
        assert!(status == 2 && errors.contains(cause), "{errors}");
    }
}
