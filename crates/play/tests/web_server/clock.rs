//! The game's clock, as a page carries it from request to request.

use serde_json::{Value, json};

use crate::server::Server;

/// The state after an action, or after a look at the clock.
fn act(server: &Server, state: &Value, second: u64, action: Value) -> Value {
    let request = json!({ "state": state, "now": 1000 * second, "action": action });
    server.ask("table", &request)["state"].take()
}

fn begin(server: &Server, mut play: Value) -> Value {
    play["clock"] = json!({ "game_seconds": 600, "increment_seconds": 5 });
    act(server, &json!({ "sheet": { "game": "english" }, "play": play }), 0, Value::Null)
}

#[test]
fn moves_that_are_restored_earn_their_increment_but_no_time_comes_back() {
    let server = Server::start("");
    let start = begin(&server, json!({ "humans": ["black"] }));
    assert_eq!(start["play"]["times_left"], json!([600_000, 600_000]));
    let moved = act(&server, &start, 10, json!({ "play": "11-15" }));
    let mut answered = act(&server, &moved, 11, json!({ "play": "23-19" }));
    let undone = act(&server, &answered, 21, json!("undo"));
    assert_eq!(undone["play"]["times_left"], json!([580_000, 599_000]));

    for key in ["times_left", "turn_began", "clock_plies"] {
        answered["play"][key] = undone["play"][key].clone();
    }
    let restored = act(&server, &answered, 51, Value::Null);
    assert_eq!(restored["play"]["times_left"], json!([555_000, 604_000]));
}

#[test]
fn the_clock_stands_while_watching_is_paused_or_the_page_is_away() {
    let server = Server::start("");
    let mut state = begin(&server, json!({ "is_watching": true }));
    state["play"]["is_watching"] = false.into();
    state = act(&server, &state, 10, Value::Null);
    assert_eq!(state["play"]["turn_began"], Value::Null);
    state["play"]["is_watching"] = true.into();
    state = act(&server, &state, 1000, Value::Null);
    state["play"]["stopped_at"] = 1_020_000.into();
    state = act(&server, &state, 5000, Value::Null);
    assert_eq!(state["play"]["times_left"], json!([570_000, 600_000]));

    let late = server.ask("table", &json!({ "state": state, "now": 5_569_996 }));
    assert_eq!([&late["thinking_milliseconds"], &late["warning_milliseconds"]], [2, 30_000]);
    assert_eq!(act(&server, &state, 5570, Value::Null)["play"]["ending"], "time");
}
