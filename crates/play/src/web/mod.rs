//! The board in a browser: a server on loopback, and the page that it carries.

mod api;
mod error;
mod files;
mod guard;

use std::io::{self, Write};
use std::net::{Ipv4Addr, TcpListener};
use std::process::ExitCode;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Context;
use axum::{Router, middleware};
use crownhead_api::{Host, HostedGame, Routes};
use crownhead_arena::Level;
use crownhead_rules::{GAMES, with_game};
use crownhead_search::Timer;

use crate::opponent::{OpponentArgs, OpponentChoice};
use crate::time;

/// A browser keys a page's storage by its address, so the port stays the same if it can.
const DEFAULT_PORT: u16 = 8432;
/// The most requests that are worked on at once. Others wait.
const MAX_WORKERS: usize = 32;

#[derive(clap::Args)]
pub struct WebArgs {
    #[command(flatten)]
    opponent: OpponentArgs,
    #[command(flatten)]
    options: WebOptions,
}

#[derive(clap::Args)]
pub struct WebOptions {
    /// The port to listen on; 0 takes any free one [default: 8432, or any if that is taken]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Only print the address, and open no browser
    #[arg(long)]
    no_open: bool,
    /// How long the top level thinks about a move, up to 20s [default: 1s]
    #[arg(long, value_parser = time::up_to("20s"))]
    time: Option<Duration>,
    /// Make the toss, the drawn openings and the weak levels' choices the same every time
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

impl WebArgs {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let featured = self.opponent.named_or_default()?;
        self.options.serve(hosted_games(&self.opponent, &featured)?, featured.game.name())
    }
}

impl WebOptions {
    /// Serves the page until the program is ended. It opens with the game that is `featured`.
    pub fn serve(self, games: Vec<HostedGame>, featured: &str) -> anyhow::Result<ExitCode> {
        let WebOptions { port, no_open, time, seed } = self;
        let host = Host {
            timer: Timer::default(),
            thinking_time: time.unwrap_or(Level::THINKING_TIME),
            today: crownhead_pdn::today,
            seed: Box::new(move || seed.unwrap_or_else(rand::random)),
        };
        let routes = Routes::new(games, featured, host);
        let listener = listen(port)?;
        let address = format!("http://{}/", listener.local_addr()?);
        writeln!(io::stdout(), "{address}")?;
        let _ = writeln!(io::stderr(), "The board is at that address. Ctrl-C ends the program.");
        if !no_open {
            // Some launchers return only when the browser is closed.
            std::thread::spawn(move || {
                if open::that(&address).is_err() {
                    let _ =
                        writeln!(io::stderr(), "No browser could be started: open it in yours.");
                }
            });
        }

        let router = Router::new()
            .nest("/api/v1", api::router())
            .fallback(files::serve)
            .layer(middleware::from_fn(guard::admit))
            .with_state(Arc::new(routes));
        let mut runtime = tokio::runtime::Builder::new_current_thread();
        runtime.enable_all().max_blocking_threads(MAX_WORKERS).build()?.block_on(async {
            listener.set_nonblocking(true)?;
            axum::serve(tokio::net::TcpListener::from_std(listener)?, router).await?;
            Ok(ExitCode::SUCCESS)
        })
    }
}

/// The built-in games, after the user's own variant if there is one. The featured game is played by
/// the opponent that the user named.
fn hosted_games(
    arguments: &OpponentArgs,
    featured: &OpponentChoice,
) -> anyhow::Result<Vec<HostedGame>> {
    let mut games = Vec::new();
    let mut own_index = 0;
    for entry in GAMES {
        // A variant that has a built-in game's name takes its place.
        if entry.name == featured.game.name() {
            own_index = games.len();
            continue;
        }
        let any = entry.game();
        let arguments = arguments.clone();
        games.push(with_game!(&any.clone(), game => {
            HostedGame::new(game, move |game| arguments.for_game(any.clone())?.announced_opponent(game))
        }));
    }
    let own = with_game!(&featured.game, game => {
        let opponent = featured.announced_opponent(game)?;
        HostedGame::new(game, move |_| Ok(opponent.clone()))
    });
    games.insert(own_index, own);
    Ok(games)
}

fn listen(port: Option<u16>) -> anyhow::Result<TcpListener> {
    let bind = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
    match port {
        Some(port) => bind(port)
            .with_context(|| format!("cannot listen on port {port} (--port 0 takes a free one)")),
        None => Ok(bind(DEFAULT_PORT).or_else(|_| bind(0))?),
    }
}
