//! The `crownhead-play` command: a game in the terminal or a browser, or an engine for a GUI.

mod hub;
mod opponent;
mod start;
mod table_rules;
mod terminal;
mod web;

use std::io::{self, Write};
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
    /// Be an engine that speaks the Hub protocol on standard input and output
    Hub(hub::Arguments),
}

fn main() -> ExitCode {
    let arguments = Arguments::parse();
    let outcome = match arguments.command {
        Some(Command::Web(web)) => web::run(web).map(|()| ExitCode::SUCCESS),
        Some(Command::Hub(hub)) => hub.run(),
        None => arguments.terminal.run(),
    };
    outcome.unwrap_or_else(|error| {
        // Errors about the user's files carry the file's name; a bare one is from our own streams.
        let stream = error.chain().next().and_then(|error| error.downcast_ref::<io::Error>());
        match stream.map(io::Error::kind) {
            Some(io::ErrorKind::BrokenPipe) => ExitCode::SUCCESS,
            kind => {
                complain(&error);
                ExitCode::from(if kind.is_some() { 1 } else { 2 })
            }
        }
    })
}

fn complain(error: &anyhow::Error) {
    let _ = writeln!(io::stderr(), "{} {error:#}", console::style("error:").for_stderr().red());
}
