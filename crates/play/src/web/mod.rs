//! The board in a browser: a server on loopback, and the page that it carries.
//!
//! The server keeps no games. The page sends its scoresheet with every request, so tabs cannot
//! disturb each other and a game outlives a restart.

mod api;
mod catalog;
mod engine;
mod game_file;
mod guard;
mod house;
mod page;
mod refusal;
mod replay;
mod routes;
mod rules_text;
mod scoresheet;

use std::io::{self, Write};
use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;
use std::time::Duration;

use anyhow::Context;
use axum::{Router, middleware};
use crownhead_arena::Level;

use crate::opponent;
use house::House;

/// A browser keeps a page's choices by its address, so the port stays the same if it can.
const USUAL_PORT: u16 = 8432;
/// The most that `--time` may be.
const LONGEST_THOUGHT: Duration = Duration::from_secs(20);
/// The most requests that are worked on at once. Others wait.
const MOST_WORKERS: usize = 32;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    opponent: opponent::Arguments,
    /// The port to listen on; 0 takes any free one [default: 8432, or any if that is taken]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Only print the address, and open no browser
    #[arg(long)]
    no_open: bool,
    /// How long the top level thinks about a move, up to 20s [default: 1s]
    #[arg(long, value_parser = thinking_time)]
    time: Option<Duration>,
    /// Make the toss, the drawn openings and the weak levels' choices the same every time
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

fn thinking_time(text: &str) -> Result<Duration, &'static str> {
    let allowed = Duration::from_millis(1)..=LONGEST_THOUGHT;
    let time = humantime::parse_duration(text).ok().filter(|time| allowed.contains(time));
    time.ok_or("a time is from 1ms to 20s and needs its unit, as in 500ms")
}

/// Serves the page until the program is ended.
pub fn run(arguments: Arguments) -> anyhow::Result<()> {
    let Arguments { opponent, port, no_open, time, seed } = arguments;
    let house = House::new(opponent, time.unwrap_or(Level::THINKING_TIME), seed)?;
    let listener = listen(port)?;
    let address = format!("http://{}/", listener.local_addr()?);
    writeln!(io::stdout(), "{address}")?;
    let _ = writeln!(io::stderr(), "The board is at that address. Ctrl-C ends the program.");
    if !no_open {
        // Some launchers return only when the browser is closed.
        std::thread::spawn(move || {
            if open::that(&address).is_err() {
                let _ = writeln!(io::stderr(), "No browser could be started: open it in yours.");
            }
        });
    }

    let router = Router::new()
        .nest("/api/v1", api::router())
        .fallback(page::serve)
        .layer(middleware::from_fn(guard::admit))
        .with_state(Arc::new(house));
    let mut runtime = tokio::runtime::Builder::new_current_thread();
    runtime.enable_all().max_blocking_threads(MOST_WORKERS).build()?.block_on(async {
        listener.set_nonblocking(true)?;
        Ok(axum::serve(tokio::net::TcpListener::from_std(listener)?, router).await?)
    })
}

fn listen(port: Option<u16>) -> anyhow::Result<TcpListener> {
    let bind = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
    match port {
        Some(port) => bind(port)
            .with_context(|| format!("cannot listen on port {port} (--port 0 takes a free one)")),
        None => Ok(bind(USUAL_PORT).or_else(|_| bind(0))?),
    }
}
