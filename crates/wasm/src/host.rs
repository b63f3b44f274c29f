//! The functions that the host, a JavaScript worker, provides to this module.
#![allow(unsafe_code)]

use std::time::Duration;

/// What a message to the worker holds. The numbers are indices into `KINDS` in `worker.js`.
#[repr(u32)]
pub enum MessageKind {
    Progress = 0,
    Answer = 1,
    Refusal = 2,
}

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    safe fn milliseconds() -> f64;
    safe fn random() -> f64;
    /// Today's date, as the number YYYYMMDD.
    safe fn date() -> u32;
    /// Sends the host `length` bytes of text. The host copies them and keeps no pointer.
    safe fn message(kind: MessageKind, text: *const u8, length: usize);
}

pub fn send(kind: MessageKind, text: &str) {
    message(kind, text.as_ptr(), text.len());
}

pub fn now() -> Duration {
    Duration::from_secs_f64(milliseconds() / 1000.0)
}

pub fn seed() -> u64 {
    random().to_bits()
}

pub fn today() -> String {
    let date = date();
    format!("{}.{:02}.{:02}", date / 10_000, date / 100 % 100, date % 100)
}
