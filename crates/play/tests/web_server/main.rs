//! `crownhead-play web` as a client meets it, over HTTP. The page's own tests are in
//! `tests/browser`.

mod clock;
mod server;
mod study;

use std::collections::BTreeSet;
use std::fs;

use crownhead_rules::GAMES;
use serde::Deserialize;
use serde_json::{Value, json};

use server::{REPOSITORY, Server, command, each};

fn on_the_table(server: &Server, sheet: &Value) -> Value {
    server.ask("table", &json!({ "state": { "sheet": sheet } }))
}

fn as_pdn(server: &Server, sheet: &Value) -> String {
    let written = server.ask("table/pdn", &on_the_table(server, sheet)["state"]["tree"]);
    written["pdn"].as_str().unwrap().to_owned()
}

#[test]
fn every_file_of_the_page_is_served_under_a_policy() {
    let server = Server::start("");
    let page = server.get("/").2;
    let files = fs::read_dir(format!("{REPOSITORY}/crates/play/web")).unwrap().map(Result::unwrap);
    for file in files.filter(|file| file.file_name() != "single") {
        let (status, head, body) = server.get(&format!("/{}", file.file_name().display()));
        assert_eq!((status, body), (200, fs::read_to_string(file.path()).unwrap()), "{file:?}");
        assert!(head.contains("content-security-policy: default-src 'none'"), "{head}");
        let link = format!("=\"{}\"", file.file_name().display());
        assert!(file.file_name() == "index.html" || page.contains(&link), "{file:?} is not linked");
    }
    assert!(server.get("/").1.contains("content-type: text/html"));
    for path in ["/../Cargo.toml", "/api/v1/nothing"] {
        assert_eq!(server.get(path).0, 404, "{path}");
    }
}

#[test]
fn a_foreign_host_or_origin_is_refused() {
    let server = Server::start("");
    let own = &server.host;
    for (headers, expected) in [
        (format!("Host: {own}\r\nOrigin: http://{own}\r\n"), 200),
        ("Host: localhost:9\r\nOrigin: http://localhost:9\r\n".to_owned(), 200),
        ("Host: board.example\r\n".to_owned(), 403),
        ("Host: 127.0.0.1.board.example:80\r\n".to_owned(), 403),
        (format!("Host: {own}\r\nOrigin: http://board.example\r\n"), 403),
        (format!("Host: {own}\r\nOrigin: http://127.0.0.1:9\r\n"), 403),
        (format!("Host: {own}\r\nOrigin: null\r\n"), 403),
        (String::new(), 403),
    ] {
        assert_eq!(server.send("GET /", &headers, b"").0, expected, "{headers}");
        let question = br#"{"game": "english"}"#;
        assert_eq!(server.send("POST /api/v1/turn", &headers, question).0, expected, "{headers}");
    }
}

#[test]
fn bad_requests_are_refused_with_their_cause() {
    let server = Server::start("");
    let moves = |moves: &[&str]| json!({ "game": "english", "moves": moves });
    let over = json!({ "game": "english", "fen": "B:WK1:B" });
    let table =
        |action| json!({ "state": { "sheet": moves(&["11-15"]), "play": {} }, "action": action });
    let tree = |nodes| json!({ "state": { "tree": { "game": "english", "nodes": nodes } } });
    for (route, question, cause) in [
        ("turn", json!({ "game": "englsh" }), "did you mean `english`"),
        ("turn", json!({ "game": "english", "move": [] }), "unknown field `move`"),
        ("turn", moves(&["11-15", "22-18", "9-13"]), "you must capture: 15x22"),
        ("turn", moves(&["11-15", "11-15", "9-13"]), "ply 2: there is no piece on 11"),
        ("turn", moves(&["11-15"; 2001]), "up to 2000 plies"),
        ("start", json!({ "game": "english", "fen": "B:W33:B1" }), "square 33 is off the board"),
        ("start", json!({ "game": "fox", "fox": 5 }), "not on 5"),
        ("move", json!({ "sheet": moves(&[]), "level": "wizard" }), "from 1 to 6"),
        ("move", json!({ "sheet": over }), "the game is over"),
        (
            "table",
            json!({ "state": { "sheet": moves(&[]), "cursor": 2 } }),
            "the tree has no node 2",
        ),
        ("table", tree(json!([])), "a tree has a start"),
        ("table", tree(json!([{ "branches": [0] }])), "node 0 cannot lead to 0"),
        ("table", tree(json!([{}, { "move": "11-15" }])), "node 1 follows no earlier one"),
        ("table", tree(json!([{ "branches": [1] }, { "move": "1-5" }])), "node 1: the piece on 1"),
        (
            "lines",
            json!({ "sheet": moves(&[]), "lines": 1, "milliseconds": 60_000 }),
            "at most 25 seconds",
        ),
        (
            "position",
            json!({ "game": "english", "pieces": "b", "to_move": "black" }),
            "each of 32 squares",
        ),
        ("table", table(json!({ "play": "22-13" })), "22-17"),
        ("table", table(json!("resign")), "nobody is playing"),
        ("table", table(json!("draw")), "unknown variant `draw`"),
        (
            "table",
            json!({ "state": { "sheet": { "game": "english", "notes": { "0": {} } } } }),
            "note 0 is on no move",
        ),
    ] {
        let (status, answer) = server.post(route, question.to_string().as_bytes());
        assert!(status == 400 && answer["error"].as_str().unwrap().contains(cause), "{answer}");
    }
    assert_eq!(server.post("turn", "[".repeat(100_000).as_bytes()).0, 400);

    let limit = server.catalog()["largest_request"].as_u64().unwrap() as usize;
    let mut file = b"1. 11-15 *".to_vec();
    file.resize(limit, b' ');
    assert_eq!(server.post("collection", &file).0, 200);
    let refusal = json!({ "error": format!("a request has at most {limit} bytes") });
    assert_eq!(server.post("collection", &vec![b' '; limit + 1]), (413, refusal));
}

#[test]
fn wrong_options_are_named() {
    let server = Server::start("");
    let taken = server.host.replace("127.0.0.1:", "--port ");
    for (arguments, cause) in
        [(&*taken, "cannot listen on port"), ("--time 1h", "1ms to 20s"), ("chess", "no game")]
    {
        let output = command(arguments).output().unwrap();
        let errors = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.code() == Some(2) && errors.contains(cause), "{errors}");
    }
}

#[test]
fn the_computer_plays_every_game_at_every_level() {
    let server = Server::start("--seed 1");
    let catalog = server.catalog();
    assert!(each(&catalog["games"], "name").eq(GAMES.iter().map(|entry| entry.name)));
    for game in catalog["games"].as_array().unwrap() {
        assert!(game["rules"].as_array().unwrap().len() >= 2, "{}", game["name"]);
        let mut sheet = server.ask("start", &json!({ "game": game["name"] }))["sheet"].take();
        for level in each(&catalog["levels"], "name") {
            let turn = server.ask("turn", &sheet);
            if !turn["result"].is_null() {
                break;
            }
            let played = server.ask("move", &json!({ "sheet": sheet, "level": level }));
            assert!(turn["legal"].as_array().unwrap().contains(&played), "{sheet} {played}");
            sheet["moves"].as_array_mut().unwrap().push(played["name"].clone());
        }
    }
}

#[test]
fn a_page_carries_its_session_from_request_to_request() {
    let server = Server::start("");
    let act = |state: &Value, now: u64, action: Value| {
        server.ask("table", &json!({ "state": state, "now": now, "action": action }))
    };
    let clock = json!({ "move_seconds": 5, "grace_seconds": 1 });
    let state =
        json!({ "sheet": { "game": "english" }, "play": { "humans": ["white"], "clock": clock } });
    let named = act(&state, 0, json!("name_players"));
    assert_eq!(named["state"]["tree"]["tags"], json!([["Black", "Crownhead"], ["White", "Human"]]));

    let opened = act(&named["state"], 4000, json!({ "play": "11-15" }));
    assert_eq!(opened["can_undo"], false);
    let in_time = act(&opened["state"], 9999, json!({ "play": "22-18" }));
    assert_eq!(in_time["turn"]["legal"][0]["name"], "15x22");
    assert_eq!(
        act(&in_time["state"], 12_000, json!("undo"))["state"]["tree"],
        opened["state"]["tree"]
    );

    let late = act(&opened["state"], 10_000, json!({ "play": "22-18" }))["state"].take();
    assert_eq!([&late["play"]["ending"], &late["tree"]["result"]], ["time", "black"]);
    assert_eq!(late["tree"]["nodes"], opened["state"]["tree"]["nodes"]);
}

#[test]
fn every_route_of_a_move_is_listed() {
    let server = Server::start("");
    for (game, fen, routes) in [
        ("english", "B:W10,11,18,19:BK7", &["7 14 23 16 7", "7 16 23 14 7"][..]),
        ("brazilian", "W:WKa1:Bb2,g7", &["a1 c3 h8", "a1 d4 h8", "a1 e5 h8", "a1 f6 h8"]),
        ("pyramids", "B:W10,11,18,19:B7", &["7 14", "7 14 23", "7 16", "7 16 23"]),
        ("pyramids", "B:W21:B29", &[""]),
    ] {
        let turn = server.ask("turn", &json!({ "game": game, "fen": fen }));
        let spell = |squares: &Value| Vec::<String>::deserialize(squares).unwrap().join(" ");
        let mut listed: Vec<_> = each(&turn["legal"], "squares").map(spell).collect();
        listed.sort();
        assert_eq!(listed, routes, "{fen}");
    }
    let maze = json!({ "game": "frisian", "fen": "B:W6,13,19,K21,23,30,32,33,36,38:B7,K35,K48" });
    let turn = server.ask("turn", &maze);
    let start = ["48", "25", "22", "39", "9"].map(Value::from);
    assert!(each(&turn["legal"], "squares").any(|it| it.as_array().unwrap().starts_with(&start)));
}

#[test]
fn the_toss_and_the_opening_are_drawn_afresh_unless_seeded() {
    let question = json!({ "game": "english", "seat": "toss", "opening": true });
    let draws = |server: Server| Vec::from_iter((0..64).map(|_| server.ask("start", &question)));
    let fresh = draws(Server::start(""));
    let tosses = fresh.iter().map(|start| format!("{} {}", start["wins_toss"], start["side"]));
    assert_eq!(
        Vec::from_iter(BTreeSet::from_iter(tosses)),
        [r#"false "white""#, r#"true "black""#]
    );
    assert!(fresh.iter().all(|start| start["sheet"]["moves"].as_array().unwrap().len() == 3));
    let seeded = draws(Server::start("--seed 7"));
    assert!(seeded.iter().all(|start| start["sheet"]["moves"] == seeded[0]["sheet"]["moves"]));
}

#[test]
fn a_given_model_analyses_its_game_and_the_bundled_ones_play_the_others() {
    let server = Server::start("tests/fixtures/v1/english.safetensors");
    let sheet = json!({ "game": "english", "fen": "B:W10,11,18:B7" });
    let table = on_the_table(&server, &sheet);
    assert_eq!(table["opponent"], "the model tests/fixtures/v1/english.safetensors");
    assert!(table["training_command"].is_null());
    let lines =
        server.ask("lines", &json!({ "sheet": sheet, "lines": 5, "nodes": 50 }))["lines"].take();
    assert_eq!(lines.as_array().unwrap().len(), 2);
    assert!(lines[0]["value"].as_f64() >= lines[1]["value"].as_f64());
    assert!(lines[0]["wdl"]["draw"].is_number());

    assert_eq!(on_the_table(&server, &json!({ "game": "goban" }))["opponent"], "the bundled model");
}

#[test]
fn a_review_marks_the_losing_move() {
    let sheet = json!({ "game": "tic-tac-toe", "moves": ["b2", "b1", "a1"] });
    let server = Server::start("tic-tac-toe --search alphabeta");
    let review = server.ask("table/review", &json!({ "sheet": sheet, "cursor": 3 }));
    let nodes = &review["state"]["tree"]["nodes"];
    assert_eq!(nodes[2]["mark"], "??");
    assert_eq!([&nodes[2]["verdict"]["value"], &nodes[3]["verdict"]["value"]], [-1.0, -1.0]);
}

#[test]
fn a_scoresheets_notes_reach_the_file() {
    let notes = json!({ "0": { "mark": "!", "comment": "Old", "variation": ["9-13", "22-18"] } });
    let sheet = json!({
        "game": "english", "moves": ["11-15", "22-18"], "result": "black",
        "tags": [["Black", "René <b>"]], "comment": "First", "notes": notes,
    });
    let pdn = as_pdn(&Server::start(""), &sheet);
    assert!(pdn.contains("[Black \"René <b>\"]\n[Result \"1-0\"]"), "{pdn}");
    assert!(pdn.contains("{First} 1. 11-15! {Old} (1. 9-13 22-18) 1... 22-18 *"), "{pdn}");
}

#[test]
fn a_variant_of_the_users_own_is_offered_first() {
    let server = Server::start("configs/checkers-6x6.toml");
    let catalog = server.catalog();
    let own = &catalog["games"][0];
    assert_eq!([&catalog["game"], &own["name"]], ["checkers-6x6"; 2]);
    assert_eq!(own["squares"].as_array().unwrap().len(), 18);
    assert_eq!(own["rules"], catalog["games"][1]["rules"]);
    let sheet = json!({ "game": "checkers-6x6", "moves": ["4-7"] });
    let table = on_the_table(&server, &sheet);
    assert_eq!(table["training_command"], "crownhead train configs/checkers-6x6.toml");
    let pdn = as_pdn(&server, &sheet);
    let (_, contents) = server.post("collection", pdn.as_bytes());
    assert_eq!(contents["games"][0]["game"], "checkers-6x6");

    let (_, contents) = Server::start("").post("collection", pdn.as_bytes());
    let error = contents["games"][0]["error"].as_str().unwrap();
    assert!(error.ends_with("built-in game: start crownhead-play web with its config"), "{error}");
}
