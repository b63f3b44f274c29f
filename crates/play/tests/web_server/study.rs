//! The routes behind the board's study: trees, collections, reviews and lines.

use serde_json::{Value, json};

use crate::server::{Server, each};

impl Server {
    fn open(&self, game: &str, pdn: &str) -> Value {
        let state = self.ask("table/open", &json!({ "game": game, "pdn": pdn }));
        self.ask("table", &json!({ "state": state }))["state"].take()
    }

    fn edit(&self, state: &Value, cursor: usize, edit: Value) -> Value {
        let mut state = state.clone();
        state["cursor"] = cursor.into();
        self.ask("table", &json!({ "state": state, "edit": edit }))["state"].take()
    }

    /// The moves of the saved game, on one line.
    fn saved(&self, state: &Value) -> String {
        let written = self.ask("table/pdn", &state["tree"]);
        written["pdn"].as_str().unwrap().split_once("\n\n").unwrap().1.trim().replace('\n', " ")
    }
}

#[test]
fn a_variation_is_added_annotated_promoted_and_deleted() {
    let server = Server::start("");
    let mut state = server.open("english", "1. 11-15 22-18 1-0");
    assert_eq!((&state["play"], &state["cursor"]), (&Value::Null, &json!(0)));
    for (cursor, edit, shown, saved) in [
        (0, json!({ "add": "11-15" }), 1, "1. 11-15 22-18 *"),
        (1, json!({ "add": "23-19" }), 3, "1. 11-15 22-18 (1... 23-19) *"),
        (3, json!({ "add": "8-11" }), 4, "1. 11-15 22-18 (1... 23-19 2. 8-11) *"),
        (3, json!({ "mark": "!" }), 3, "1. 11-15 22-18 (1... 23-19! 2. 8-11) *"),
        (4, json!({ "comment": " {So} " }), 4, "1. 11-15 22-18 (1... 23-19! 2. 8-11 {｛So｝}) *"),
        (4, json!("promote"), 4, "1. 11-15 23-19! (1... 22-18) 2. 8-11 {｛So｝} *"),
        (3, json!("delete"), 1, "1. 11-15 22-18 *"),
    ] {
        state = server.edit(&state, cursor, edit);
        assert_eq!((server.saved(&state).as_str(), &state["cursor"]), (saved, &json!(shown)));
        assert_eq!(state["tree"]["result"], "black");
    }
}

#[test]
fn a_game_under_way_follows_the_edits_around_it() {
    let server = Server::start("");
    let state = server.open("english", "[Black \"Human\"] 1. 11-15 22-18 (1... 23-19) *");
    assert_eq!([&state["play"]["end"], &state["play"]["is_practice"]], [&json!(2), &json!(false)]);
    let resigned = |state| {
        server.ask("table", &json!({ "state": state, "action": "resign" }))["state"]["tree"]["result"].take()
    };
    let displaced = server.edit(&state, 3, json!("promote"));
    assert_eq!(resigned(server.edit(&displaced, 2, json!("promote"))), "white");
    assert_eq!(resigned(displaced), Value::Null);
    assert_eq!(server.edit(&state, 3, json!("delete"))["play"]["end"], 2);
    assert_eq!(server.edit(&state, 1, json!("delete"))["play"], Value::Null);
}

#[test]
fn a_problem_is_set_for_the_side_that_is_to_win() {
    let server = Server::start("");
    for (result, side) in [("1-0", "black"), ("0-1", "white"), ("1/2-1/2", "black")] {
        let state = server.open("english", &format!("[FEN \"B:WK32:BK1,K2\"] {result}"));
        assert_eq!([&state["play"]["humans"][0], &state["play"]["level"]], [side, "master"]);
        assert_eq!(state["play"]["result"], Value::Null);
    }
}

#[test]
fn a_file_has_one_answer_to_which_game_it_is() {
    let server = Server::start("giveaway");
    // The first game is Brazilian too, and the second declines the longer capture.
    let file = "1. c3-d4 f6-e5 *\n[FEN \"W:Wc3,g3:Bd4,d6,f4\"] 1. g3xe5xc7 *\n\
                [FEN \"W:Wa3,h2:Bb4,d6,g3\"] 1. h2xf4 *\n[GameType \"21\"] 1. 11-15 *\n1. what *";
    let (_, found) = server.post("collection", file.as_bytes());
    let games = Value::from_iter(each(&found["games"], "game").cloned());
    assert_eq!(games, json!(["russian", "russian", "russian", "english", null]));
    assert_eq!(found["games"][4]["pdn"], "1. what *");
    let (_, told) = server.post("collection/brazilian", file.as_bytes());
    assert!(told["games"][2]["error"].as_str().unwrap().contains("capture the most pieces"));
    assert_eq!(server.post("collection", b"1. 11-15 22-18 *").1["game"], "english");
    let problems = "[FEN \"B:W18:B15\"] *\n".repeat(9) + "[FEN \"B:W1:B15\"] *";
    assert_eq!(server.post("collection", problems.as_bytes()).1["game"], "english");

    let picture = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR*\xff\xfe(*\x01*";
    let many = "1. 9-13 *\n".repeat(10_001);
    for (file, cause) in
        [(&picture[..], "no game that can be read"), (many.as_bytes(), "more than 10000")]
    {
        let (status, refusal) = server.post("collection", file);
        assert!(status == 400 && refusal["error"].as_str().unwrap().contains(cause), "{refusal}");
    }
}

#[test]
fn a_second_review_changes_nothing_and_the_files_own_notes_stay() {
    let server = Server::start("tic-tac-toe --search alphabeta");
    let mut state = server.open("tic-tac-toe", "1. b2?? b1! {Mine} (1... a2) 2. a1 *");
    state["cursor"] = 4.into();
    let reviewed = server.ask("table/review", &state)["state"].take();
    let verdicts = Vec::from_iter(each(&reviewed["tree"]["nodes"], "verdict"));
    assert_eq!([&verdicts[1]["mark"], &verdicts[2]["mark"]], [&Value::Null, &json!("??")]);
    let better = verdicts[2]["better"].as_str().unwrap();
    let saved = server.saved(&reviewed);
    let parts =
        ["b2?? b1?? {Mine | Was marked ! | White: loses", &format!("(1... a2) (1... {better} ")];
    assert!(parts.iter().all(|part| saved.contains(part)), "{saved}");
    assert_eq!(server.ask("table/review", &reviewed)["state"]["tree"], reviewed["tree"]);

    let judged =
        |reply| server.ask("verdict", &json!({ "game": "tic-tac-toe", "moves": ["b2", reply] }));
    assert_eq!([&judged("c3")["mark"], &judged("c2")["mark"]], [&Value::Null, &json!("??")]);
}

#[test]
fn lines_come_as_the_search_deepens_each_with_its_prior() {
    let server = Server::start("");
    let question = json!({ "sheet": { "game": "english" }, "lines": 3, "nodes": 500_000 });
    let host = format!("Host: {}\r\n", server.host);
    let (_, _, body) = server.send("POST /api/v1/lines", &host, question.to_string().as_bytes());
    let answers = body.lines().filter(|line| line.starts_with('{'));
    let answers: Vec<Value> = answers.map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(answers.is_sorted_by_key(|answer| answer["nodes"].as_u64()));
    let last = answers.last().unwrap();
    assert_eq!(last["nodes"], 500_000);
    assert_eq!(each(&last["lines"], "prior").filter(|prior| prior.is_f64()).count(), 3);
}

#[test]
fn an_ending_and_a_refusal_name_their_rule() {
    let server = Server::start("");
    let turn = |game, fen, moves: &[&str]| {
        server.ask("turn", &json!({ "game": game, "fen": fen, "moves": moves }))
    };
    for (game, fen, reason) in [
        ("english", "W:W5:B1", "White is blocked"),
        ("giveaway", "B:W5:B", "Black has no piece left"),
        ("turkish", "W:Wa2:Bh7", "each side has one piece left"),
        ("breakthrough", "B:WK1:B20", "White has the first king"),
        ("fox-and-geese", "W:W9:BK29", "the fox has reached the geese's first row"),
        ("tic-tac-toe", "W:Wa2,b2:Ba1,b1,c1", "Black has 3 in a row"),
    ] {
        assert_eq!(turn(game, fen, &[])["reason"], reason);
    }
    let resting =
        turn("frisian", "W:WK46,50:B1,2", &["46-41", "1-6", "41-37", "2-7", "37-32", "6-11"]);
    assert!(resting["rules"]["32"].as_str().unwrap().contains("only three quiet moves"));
    assert_eq!(turn("russian", "W:Wb6:Bc7,f6", &[])["legal"][0]["crowned_after"], 1);
}

#[test]
fn attempts_at_a_problem_are_variations_and_never_change_its_task() {
    let server = Server::start("");
    let gem = server.open("english", "[FEN \"B:WK32,13,12:BK6,4,3\"] 1-0");
    let failed = server.ask("table", &json!({ "state": gem, "action": { "play": "6-9" } }));
    let saved = server.ask("table/pdn", &failed["state"]["tree"]);
    assert_eq!(server.saved(&failed["state"]), "({Practice, as Black against Crownhead} 1. 6-9) *");
    let again = server.open("english", saved["pdn"].as_str().unwrap());
    assert_eq!((&again["tree"]["is_problem"], &again["play"]["end"]), (&json!(true), &json!(0)));
    assert_eq!([&again["tree"]["result"], &again["play"]["humans"][0]], ["black", "black"]);

    let easy = server.open("english", "[FEN \"B:W18:B15\"] 1-0");
    let solved = server.edit(&easy, 0, json!({ "add": "15x22" }));
    assert_eq!(server.edit(&solved, 1, json!("delete"))["tree"]["result"], "black");
}
