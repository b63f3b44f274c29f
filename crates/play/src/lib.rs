//! The `crownhead-play` command: a game in the terminal or a browser, or an engine for a GUI.
//!
//! It is also a library, which `crownhead::main` and the Python package call.

mod assets;
mod dxp;
mod errors;
mod hub;
mod opponent;
pub mod own_game;
mod page;
mod pdn_file;
mod terminal;
mod time;
mod web;

use std::ffi::OsString;
use std::process::ExitCode;

use clap::Parser;

/// Play checkers and its kin against Crownhead: in the terminal, or with `web` in a browser.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true)]
struct PlayArgs {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    terminal: terminal::TerminalArgs,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Play on a board in your browser
    Web(web::WebArgs),
    /// Write the board, the engine and the models as one file, which any browser opens
    Page(page::PageArgs),
    /// Be an engine that speaks the Hub protocol on standard input and output
    Hub(hub::HubArgs),
    /// Play other programs over TCP, by the DamExchange protocol
    Dxp(dxp::DxpArgs),
}

/// Runs the command with these command-line words, of which the first is the program's name.
pub fn run(words: Vec<OsString>) -> ExitCode {
    let arguments = PlayArgs::parse_from(words);
    errors::exit_code(match arguments.command {
        Some(Command::Web(web)) => web.run(),
        Some(Command::Page(page)) => page.run().map(|()| ExitCode::SUCCESS),
        Some(Command::Hub(hub)) => hub.run(),
        Some(Command::Dxp(dxp)) => dxp.run(),
        None => arguments.terminal.run(),
    })
}
