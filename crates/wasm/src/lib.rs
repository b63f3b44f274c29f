//! The session's routes inside WebAssembly. `play/web/single/worker.js` is the host.
//!
//! The host copies each argument into a buffer that `reserve` gives it, and then makes a call,
//! which ends with one message: an answer or a refusal.
#![cfg(target_arch = "wasm32")]

mod host;
mod offers;

use std::cell::{OnceCell, RefCell};

use anyhow::Context;
use crownhead_api::Routes;
use crownhead_session::Stop;

use host::Message;

thread_local! {
    static ARGUMENTS: RefCell<Vec<Vec<u8>>> = RefCell::default();
    static ROUTES: OnceCell<Routes> = OnceCell::default();
}

/// Room for the next argument.
#[allow(unsafe_code)]
#[unsafe(no_mangle)]
pub extern "C" fn reserve(length: usize) -> *mut u8 {
    ARGUMENTS.with_borrow_mut(|arguments| arguments.push_mut(vec![0; length]).as_mut_ptr())
}

/// Takes the settings as JSON, and then a model file for each of their games.
#[allow(unsafe_code)]
#[unsafe(no_mangle)]
pub extern "C" fn start() {
    conclude(
        offers::routes(ARGUMENTS.take())
            .map(|routes| ROUTES.with(|kept| kept.get_or_init(|| routes).catalog())),
    );
}

/// Takes a route's path, and the body of a request to it.
#[allow(unsafe_code)]
#[unsafe(no_mangle)]
pub extern "C" fn ask() {
    conclude(ROUTES.with(|routes| {
        let [path, body] =
            ARGUMENTS.take().try_into().ok().context("a request has a path and a body")?;
        answer(
            routes.get().context("the engine has not been started")?,
            str::from_utf8(&path)?,
            &body,
        )
    }));
}

fn answer(routes: &Routes, path: &str, body: &[u8]) -> anyhow::Result<String> {
    // The host stops a search by ending the whole worker.
    let stop = Stop::default();
    match path.split_once('/').unwrap_or((path, "")) {
        ("catalog", "") => Ok(routes.catalog()),
        ("collection", game) => {
            routes.read_collection(Some(game).filter(|it| !it.is_empty()), body, &stop)
        }
        _ => routes.answer(path, body, &stop, &mut |so_far| host::tell(Message::Progress, &so_far)),
    }
}

fn conclude(outcome: anyhow::Result<String>) {
    match outcome {
        Ok(answer) => host::tell(Message::Answer, &answer),
        Err(cause) => host::tell(Message::Refusal, &format!("{cause:#}")),
    }
}
