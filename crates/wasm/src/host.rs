//! What the worker does for the module.
#![allow(unsafe_code)]

use std::time::Duration;

/// The worker knows them by these numbers.
#[repr(u32)]
pub enum Message {
    Progress = 0,
    Answer = 1,
    Refusal = 2,
}

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    safe fn milliseconds() -> f64;
    safe fn random() -> f64;
    /// As the number YYYYMMDD.
    safe fn date() -> u32;
    /// The host reads so many bytes of text, and keeps no pointer.
    safe fn message(kind: Message, text: *const u8, length: usize);
}

pub fn tell(kind: Message, text: &str) {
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
