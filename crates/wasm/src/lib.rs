//! The web board's routes as a WebAssembly module. Its host is `play/web/single/worker.js`.
//!
//! The host copies each argument into a buffer that `reserve` gives it, and then makes a call,
//! which ends with one message: an answer or a refusal.
#![cfg(target_arch = "wasm32")]

mod host;
mod settings;

use std::cell::{OnceCell, RefCell};

use anyhow::Context;
use crownhead_api::Routes;
use crownhead_session::StopFlag;

use host::MessageKind;

thread_local! {
    static ARGUMENTS: RefCell<Vec<Vec<u8>>> = RefCell::default();
    static ROUTES: OnceCell<Routes> = OnceCell::default();
}

/// Allocates `length` bytes for the next argument, which the host then fills.
#[allow(unsafe_code)]
#[unsafe(no_mangle)]
pub extern "C" fn reserve(length: usize) -> *mut u8 {
    ARGUMENTS.with_borrow_mut(|arguments| arguments.push_mut(vec![0; length]).as_mut_ptr())
}

/// Starts the engine. The arguments are the settings as JSON, and then a model file for each game.
#[allow(unsafe_code)]
#[unsafe(no_mangle)]
pub extern "C" fn start() {
    let routes = settings::routes(ARGUMENTS.take());
    respond(routes.map(|routes| ROUTES.with(|cell| cell.get_or_init(|| routes).catalog())));
}

/// Answers a request. The arguments are the route's path and the request's body.
#[allow(unsafe_code)]
#[unsafe(no_mangle)]
pub extern "C" fn ask() {
    respond(ROUTES.with(|routes| {
        let [path, body] =
            ARGUMENTS.take().try_into().ok().context("a request has a path and a body")?;
        let routes = routes.get().context("the engine has not been started")?;
        answer(routes, str::from_utf8(&path)?, &body)
    }));
}

fn answer(routes: &Routes, path: &str, body: &[u8]) -> anyhow::Result<String> {
    // The host stops a search by ending the whole worker.
    let stop = StopFlag::default();
    match path.split_once('/').unwrap_or((path, "")) {
        ("catalog", "") => Ok(routes.catalog()),
        ("collection", game) => {
            routes.read_collection(Some(game).filter(|it| !it.is_empty()), body, &stop)
        }
        _ => routes
            .answer(path, body, &stop, &mut |so_far| host::send(MessageKind::Progress, &so_far)),
    }
}

fn respond(outcome: anyhow::Result<String>) {
    match outcome {
        Ok(answer) => host::send(MessageKind::Answer, &answer),
        Err(cause) => host::send(MessageKind::Refusal, &format!("{cause:#}")),
    }
}
