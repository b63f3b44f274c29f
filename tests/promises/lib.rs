//! Code that was written against each release. It is compiled against today's crates, and its doc
//! examples are run. See `tests/README.md`.

// Recorded code is never edited, so only an error in it counts.
#![allow(warnings, clippy::all)]

#[rustfmt::skip]
mod releases;
