//! A server's input and output, and the commands that it can answer without its engine.

use std::io::{self, Write};
use std::time::Duration;

use super::event_queue::{Command, EventQueue};
use crate::{HubLevel, HubLine, ProtocolError};

/// The part of a server that stays usable while its engine searches.
pub(crate) struct Connection<'a> {
    pub events: EventQueue,
    pub level: HubLevel,
    output: &'a mut dyn Write,
}

impl Connection<'_> {
    pub fn new(events: EventQueue, output: &mut dyn Write) -> Connection<'_> {
        Connection { events, level: default_level(), output }
    }

    /// Carries out a command that needs no engine, and ignores an unknown one.
    pub fn handle(&mut self, command: &Command) -> io::Result<()> {
        match command.word.as_str() {
            "ping" => self.send(&HubLine::new("pong")),
            "level" => {
                let level = command.line.clone().and_then(|line| HubLevel::from_line(&line));
                // A client that meant to set a limit sends no `stop`, so the search must end.
                if level.is_err() && self.level.is_infinite() {
                    self.level = default_level();
                }
                level.map(|level| self.level = level).or_else(|error| self.send_error(&error))
            }
            _ => Ok(()),
        }
    }

    pub fn send(&mut self, line: &HubLine) -> io::Result<()> {
        self.output.write_all(format!("{line}\n").as_bytes())?;
        self.output.flush()
    }

    pub fn send_error(&mut self, error: &ProtocolError) -> io::Result<()> {
        self.send(&HubLine::new("error").with("message", error))
    }
}

fn default_level() -> HubLevel {
    HubLevel { move_time: Some(Duration::from_secs(1)), ..HubLevel::default() }
}
