//! Hub 2, the text protocol that the engine Scan introduced.

mod client;
mod connection;
mod engine;
mod event_queue;
mod level;
mod line;
mod negotiation;
mod parameters;
mod pos_line;
mod process;
mod search;
mod server;

pub use client::{Client, EngineError, Timeouts};
pub use engine::Engine;
pub use level::HubLevel;
pub use line::HubLine;
pub use parameters::Parameters;
pub use server::Server;
