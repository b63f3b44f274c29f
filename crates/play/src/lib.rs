//! The `crownhead-play` command: a game in the terminal or a browser, or an engine for a GUI.
//!
//! As a library it serves `crownhead::main` and the Python package, and may change in any release.

mod dxp;
mod errors;
mod game_file;
mod hub;
mod opponent;
pub mod own_game;
mod page;
mod sources;
mod terminal;
mod time;
mod web;

use std::ffi::OsString;
use std::process::ExitCode;

use clap::Parser;

/// Play checkers and its kin against Crownhead: in the terminal, or with `web` in a browser.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    terminal: terminal::Arguments,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Play on a board in your browser
    Web(web::Arguments),
    /// Write the board, the engine and the models as one file, which any browser opens
    Page(page::Arguments),
    /// Be an engine that speaks the Hub protocol on standard input and output
    Hub(hub::Arguments),
    /// Play other programs over TCP, by the DamExchange protocol
    Dxp(dxp::Arguments),
}

/// The whole command. The first word is the program's name.
pub fn run(words: Vec<OsString>) -> ExitCode {
    let arguments = Arguments::parse_from(words);
    errors::status(match arguments.command {
        Some(Command::Web(web)) => web.run(),
        Some(Command::Page(page)) => page.run().map(|()| ExitCode::SUCCESS),
        Some(Command::Hub(hub)) => hub.run(),
        Some(Command::Dxp(dxp)) => dxp.run(),
        None => arguments.terminal.run(),
    })
}
